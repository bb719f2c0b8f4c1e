// All the test framework there is. A failed check throws; run_tests names it and exits non-zero.
#pragma once

#include <cmath>
#include <cstdio>
#include <initializer_list>
#include <stdexcept>
#include <string>

struct CheckFailed {
    std::string message;
};

inline void check(bool holds, const std::string& what) {
    if (!holds) throw CheckFailed{what};
}

#define CHECK(condition) \
    check(static_cast<bool>(condition), "line " + std::to_string(__LINE__) + ": " #condition)

inline void check_near(double actual, double expected, double tolerance, const std::string& what) {
    if (std::abs(actual - expected) <= tolerance) return;
    char numbers[80];
    std::snprintf(numbers, sizeof numbers, ": got %.17g, expected %.17g", actual, expected);
    throw CheckFailed{what + numbers};
}

inline void check_contains(const std::string& text, const std::string& part) {
    check(text.find(part) != std::string::npos, "no '" + part + "' in: " + text.substr(0, 2000));
}

// The action must throw, with every one of `parts` in its message.
template <class Action>
void check_throws(const Action& action, std::initializer_list<std::string> parts) {
    try {
        action();
    } catch (const std::exception& error) {
        for (const std::string& part : parts) check_contains(error.what(), part);
        return;
    }
    throw CheckFailed{"no error, where one about '" + *parts.begin() + "' was due"};
}

struct Test {
    const char* name;
    void (*body)();
};

#define TEST(function) (Test{#function, function})

inline int run_tests(std::initializer_list<Test> tests) {
    int failures = 0;
    for (const Test& test : tests) {
        try {
            test.body();
            std::printf("ok    %s\n", test.name);
            continue;
        } catch (const CheckFailed& failure) {
            std::printf("FAIL  %s: %s\n", test.name, failure.message.c_str());
        } catch (const std::exception& error) {
            std::printf("FAIL  %s threw: %s\n", test.name, error.what());
        }
        ++failures;
    }
    return failures == 0 ? 0 : 1;
}
