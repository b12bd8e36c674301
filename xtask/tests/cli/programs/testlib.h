// Just enough of testlib's interface to run the tests' validators forwards, and their generators.
#pragma once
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

struct random_t {
    int next(int low, int high) { return low + std::rand() % (high - low + 1); }
    int wnext(int, int);
    int any(int, int);
    int wany(int, int);
    int perm(int, int);
    int distinct(int, int);
    int partition(int, int);
};
static random_t rnd;

inline void registerGen(int, char** arguments, int) { std::srand(std::atoi(arguments[1])); }
