// What the tests of the arithmetic share: reference numbers, digits, and a silent training run.
#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "data/load.h"
#include "nn/training.h"
#include "tests/check.h"

constexpr bool in_double = sizeof(Real) == sizeof(double);

// Opens a file of tests/reference just after the word `name`.
inline std::ifstream reference_at(const std::string& file, const std::string& name) {
    std::ifstream in(SOURCE_DIR "/tests/reference/" + file + ".txt");
    for (std::string word; in >> word && word != name;) {
    }
    check(in.good(), "no " + name + " in " + file);
    return in;
}

inline std::vector<double> reference(const std::string& file, const std::string& name) {
    std::ifstream in = reference_at(file, name);
    std::size_t count = 0;
    in >> count;
    std::vector<double> values(count);
    for (double& value : values) in >> value;
    check(count > 0 && in.good(), name + " is cut short in " + file);
    return values;
}

inline std::vector<double> flat(const Matrix& matrix) {
    std::vector<double> values;
    for (std::size_t r = 0; r < matrix.rows(); ++r)
        values.insert(values.end(), matrix.row(r), matrix.row(r) + matrix.columns());
    return values;
}

inline void check_all_near(const std::vector<double>& actual, const std::vector<double>& expected,
                           double tolerance, const std::string& what) {
    check(actual.size() == expected.size(), what + ": the sizes differ");
    for (std::size_t i = 0; i < actual.size(); ++i)
        if (!(std::abs(actual[i] - expected[i]) <= tolerance))
            check_near(actual[i], expected[i], tolerance, what + " " + std::to_string(i));
}

inline const Digits& test_digits() {
    static const Digits digits = load_digits(SOURCE_DIR "/data/mnist", Part::test);
    return digits;
}

struct LossLog : Watcher {
    void after_step(const Batch&, const Step& step) override { losses.push_back(step.loss); }
    std::vector<double> losses;
};

// Returns the loss of each step.
inline std::vector<double> train_on(Network& network, const Digits& digits) {
    Feed feed(digits, network.settings);
    LossLog log;
    train(network, feed, log);
    return log.losses;
}
