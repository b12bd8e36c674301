// Included before a program that is built with checks.

#include <stdio.h>

// A sanitizer that cannot start dies before this, and that says nothing of the program.
__attribute__((constructor(101))) static void judge_say_started(void) { fputs("checks are on\n", stderr); }

#ifdef __cplusplus
#include <cstdlib>
#include <iostream>

// A number that does not fit its variable stops `cin` for good, and no sanitizer reports it.
static struct JudgeReadCheck {
    ~JudgeReadCheck() {
        if (std::cin.fail() && !std::cin.eof()) {
            fputs("runtime error: cin met a value that it could not read\n", stderr);
            std::_Exit(1);
        }
    }
} judge_read_check;

extern "C"
#endif
const char* __asan_default_options(void) { return "detect_leaks=0:symbolize=0:alloc_dealloc_mismatch=0"; }
