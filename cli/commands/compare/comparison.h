// What every `mnist compare` is made of: runs that differ in a few options. With the same seed they
// start from the same random numbers, and see the same digits and dropout draws.
#pragma once

#include "cli/output/runner.h"

namespace cli {

class Comparison {
public:
    explicit Comparison(const Options& options) : runner(options), seeds(options.seeds) {}

    // A contender has the user's options and these, such as {"--optimizer", "sgd"}. Gives them all.
    const Options& enter(Series series, const Lines& changes);

    // Refuses a network that cannot work before any is trained, reads the digits, and says what
    // the contenders have in common.
    void begin(const std::string& subject);

    // Trains each contender with each seed. One that diverges is left with no runs.
    using AfterRun = std::function<void(std::size_t contender, Model& trained)>;
    void run(Scoring scoring = Scoring::usual, const AfterRun& after_run = nullptr);

    Runner runner;                 // which has a series for each contender
    std::vector<Options> entries;  // likewise
    const std::size_t seeds;

private:
    void read_digits();
    void describe(const std::string& subject, const std::vector<Settings>& settings);
    std::size_t training_size(std::size_t contender) const;
};

// The contender that has this value for an option, and is in this place among the others.
Series series_for(const std::string& option, const std::string& value, std::size_t place);

Table final_scores(const Runner& runner);

// The output ends with one of these. The table stands under a line on the seeds.
void finish_with_table(Comparison& comparison, Table table);
void finish_with_curves(Comparison& comparison);  // and the final scores

}  // namespace cli
