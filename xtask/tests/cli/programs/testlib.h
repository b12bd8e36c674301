// Just enough of testlib's interface to run the tests' validators forwards.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define ensuref(condition, ...) \
    if (!(condition)) std::exit(3)

inline void registerValidation(int, char**) {}

static struct {
    void readSpace() { ensuref(std::getchar() == ' '); }
    void readEoln() { ensuref(std::getchar() == '\n'); }
    void skipBlanks() { std::scanf(" "); }
    void readEof() { ensuref(std::getchar() == EOF); }
    bool eof() { return std::ungetc(std::getchar(), stdin) == EOF; }
    int readInt(int low, int high, const char*) {
        int value;
        ensuref(std::scanf("%d", &value) == 1 && low <= value && value <= high);
        return value;
    }
    std::string readLine(const char*, const char*) {
        std::string line;
        for (int next; (next = std::getchar()) != '\n'; line += static_cast<char>(next)) ensuref(next != EOF);
        return line;
    }
} inf;
