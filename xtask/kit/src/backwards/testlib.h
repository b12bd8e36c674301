// Stands in for testlib.h while a validator runs backwards. Each read of `inf` asks the engine for a value.
// That is linked in, or else is the shared library that KIT_ENGINE names. See exports.rs for the other side.
#pragma once

// Validators count on what the real header includes.
#include <algorithm>
#include <cassert>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#ifdef _WIN32
// windows.h would take names that validators use.
extern "C" __declspec(dllimport) void* __stdcall LoadLibraryW(const wchar_t*);
extern "C" __declspec(dllimport) void* __stdcall GetProcAddress(void*, const char*);
#define KIT_FIND(name) GetProcAddress(LoadLibraryW(L"" KIT_ENGINE), name)
#else
#include <dlfcn.h>
#define KIT_FIND(name) dlsym(dlopen(KIT_ENGINE, RTLD_NOW), name)
#endif

namespace kit_engine {
#ifdef KIT_ENGINE
template <class Function>
Function found(Function function) {
    if (!function) {
        std::fprintf(stderr, "cannot load %s: the C++ compiler and rustc must build for one system\n", KIT_ENGINE);
        std::_Exit(3);
    }
    return function;
}

#define KIT_IMPORT(name, result, ...) \
    static const auto name = found(reinterpret_cast<result (*)(__VA_ARGS__)>(KIT_FIND(#name)));
#else
#define KIT_IMPORT(name, result, ...) extern "C" result name(__VA_ARGS__);
#endif
KIT_IMPORT(kit_push, void, uint8_t)
KIT_IMPORT(kit_byte, uint8_t, uint64_t)
KIT_IMPORT(kit_name, void, uint64_t)
KIT_IMPORT(kit_int, int64_t, uint64_t, int64_t, int64_t)
KIT_IMPORT(kit_unsigned, uint64_t, uint64_t, uint64_t, uint64_t)
KIT_IMPORT(kit_decimal, int64_t, uint64_t, int64_t, int64_t, uint32_t)
KIT_IMPORT(kit_list, void, uint64_t)
KIT_IMPORT(kit_text, uint64_t, uint64_t, bool)
KIT_IMPORT(kit_matches, bool, uint64_t)
KIT_IMPORT(kit_character, uint8_t, uint64_t)
KIT_IMPORT(kit_take_back, void, uint8_t)
KIT_IMPORT(kit_put, void, uint8_t)
KIT_IMPORT(kit_skip_blanks, void, void)
KIT_IMPORT(kit_has_more, bool, uint64_t)
KIT_IMPORT(kit_refuse, void, uint32_t)
KIT_IMPORT(kit_finish, void, bool)

using Text = const std::string&;

inline void push(Text text) {
    for (char letter : text) kit_push(letter);
}

// A function and not a macro's argument, since a condition may hold `array<int, 3>`.
struct Check {
    uint32_t line;

    template <class Condition, class... Message>
    void operator()(const Condition& holds, const Message&...) const {
        if (!holds) kit_refuse(line);
    }
};

[[noreturn]] inline void stop(uint32_t line) {
    kit_refuse(line);
    std::exit(0);
}

class Pattern {
  public:
    Pattern(Text text) : text_(text) {}
    Pattern(const char* text) : text_(text) {}
    Text src() const { return text_; }
    bool matches(Text text) const {
        push(text_);
        push(text);
        return kit_matches(text_.size());
    }

  private:
    std::string text_;
};

// One mention of `inf` in the validator.
struct Call {
    uint64_t code;

    void readSpace() { kit_put(' '); }
    void readEoln() { kit_put('\n'); }
    char readChar(char wanted) { return kit_put(wanted), wanted; }
    char readChar() { return kit_character(named("")); }
    char nextChar() { return readChar(); }
    void unreadChar(char letter) { kit_take_back(letter); }
    char curChar() {
        char letter = readChar();
        return unreadChar(letter), letter;
    }
    bool eoln() { return curChar() == '\n' && (readEoln(), true); }
    void setTestCase(int) {}
    void skipBlanks() { kit_skip_blanks(); }
    void readEof() { has_read_all() = true; }
    bool eof() { return !kit_has_more(code); }
    bool seekEof() { return skipBlanks(), eof(); }

    int readInt(int low = INT_MIN, int high = INT_MAX, Text name = "") {
        return static_cast<int>(readLong(low, high, name));
    }
    long long readLong(long long low = LLONG_MIN, long long high = LLONG_MAX, Text name = "") {
        return kit_int(named(name), low, high);
    }
    unsigned long long readUnsignedLong(uint64_t low = 0, uint64_t high = UINT64_MAX, Text name = "") {
        return kit_unsigned(named(name), low, high);
    }
    double readStrictDouble(double low, double high, int, int decimals, Text name = "") {
        double scale = 1;
        for (int done = 0; done < decimals; done++) scale *= 10;
        auto units = [](double value) { return static_cast<int64_t>(std::max(-1e18, std::min(value, 1e18))); };
        return kit_decimal(named(name), units(std::ceil(low * scale)), units(std::floor(high * scale)), decimals) / scale;
    }
    double readDouble(double low = -1e9, double high = 1e9, Text name = "") {
        return readStrictDouble(low, high, 0, 2, name);
    }
    double readReal(double low, double high, Text name = "") { return readDouble(low, high, name); }

    std::string readToken(const Pattern& pattern = "[^]+", Text name = "") { return text(pattern, name, false); }
    std::string readWord(const Pattern& pattern = "[^]+", Text name = "") { return readToken(pattern, name); }
    std::string readString(const Pattern& pattern = "[^]*", Text name = "") { return readLine(pattern, name); }
    std::string readLine(const Pattern& pattern = "[^]*", Text name = "") {
        std::string line = text(pattern, name, true);
        return readEoln(), line;
    }

    std::vector<int> readInts(int count, int low = INT_MIN, int high = INT_MAX, Text name = "", int = 1) {
        return list<int>(count, low, high, name);
    }
    std::vector<long long> readLongs(int count, long long low, long long high, Text name = "", int = 1) {
        return list<long long>(count, low, high, name);
    }
    std::vector<std::string> readTokens(int count, const Pattern& pattern, Text name = "", int = 1) {
        std::vector<std::string> tokens;
        for (int nth = 0; nth < count; nth++) {
            if (nth > 0) readSpace();
            tokens.push_back(readToken(pattern, name));
        }
        return tokens;
    }

    static bool& has_read_all() {
        static bool flag = false;
        return flag;
    }

  private:
    uint64_t named(Text name) {
        static bool is_named[4096];
        if (!is_named[code % 4096]) {
            is_named[code % 4096] = true;
            push(name);
            kit_name(code);
        }
        return code;
    }

    std::string text(const Pattern& pattern, Text name, bool is_line) {
        named(name);
        push(pattern.src());
        std::string result(kit_text(code, is_line), ' ');
        for (size_t index = 0; index < result.size(); index++) result[index] = kit_byte(index);
        return result;
    }

    template <class T>
    std::vector<T> list(int count, T low, T high, Text name) {
        if (count < 0) stop(code >> 32);
        kit_list(count);
        std::vector<T> values;
        for (int nth = 0; nth < count; nth++) {
            if (nth > 0) readSpace();
            values.push_back(static_cast<T>(readLong(low, high, name)));
        }
        return values;
    }
};

// Checks may follow `readEof`, so the run is over only when `main` returns.
static struct AtExit {
    AtExit() { kit_list(0); }
    ~AtExit() { kit_finish(Call::has_read_all()); }
} at_exit;
}  // namespace kit_engine

using pattern = kit_engine::Pattern;

inline void registerValidation(int = 0, char** = nullptr) {}
inline void setTestCase(int) {}
inline void unsetTestCase() {}

// Where the library has `std::format`, only a template of this form is the better match.
template <class... Values>
std::string format(const char* form, Values&&... values) {
    char text[4096];
    int (*print)(char*, size_t, const char*, ...) = std::snprintf;
    print(text, sizeof text, form, values...);
    return text;
}

inline long long stringToLongLong(kit_engine::Call call, const std::string& text) {
    long long value = std::strtoll(text.c_str(), nullptr, 10);
    kit_engine::Check{static_cast<uint32_t>(call.code >> 32)}(std::to_string(value) == text);
    return value;
}

template <class T>
std::string vtos(const T& value) {
    std::ostringstream text;
    text << value;
    return text.str();
}

template <class T>
std::string toString(const T& value) {
    return vtos(value);
}

#define inf kit_engine::Call{static_cast<uint64_t>(__LINE__) << 32 | __COUNTER__}
#define ensure(...) kit_engine::Check{__LINE__}(__VA_ARGS__)
#define ensuref(...) ensure(__VA_ARGS__)
#define quitf(...) kit_engine::stop(__LINE__)
