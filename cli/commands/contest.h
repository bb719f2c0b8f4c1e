// What every `mnist compare` is made of: runs that differ in a few options. With the same seed they
// start from the same random numbers, and see the same digits and dropout draws.
#pragma once

#include "cli/output/results.h"

namespace cli {

class Contest {
public:
    explicit Contest(const Options& options);

    // A contender has the user's options and these, such as {"--optimizer", "sgd"}. Gives them all.
    const Options& enter(Learner learner, const Lines& changes);

    // Refuses a network that cannot work before any is trained, reads the digits, and says what
    // the contenders have in common.
    void begin(const std::string& subject);

    // Trains each contender with each seed. One that diverges is left with no runs.
    using AfterRun = std::function<void(std::size_t contender, Model& trained)>;
    void run(Scoring scoring = Scoring::usual, const AfterRun& after_run = nullptr);

    const Data& data(std::size_t contender = 0) const { return sets[contender % sets.size()]; }
    Table scores() const;
    void finish(Table table);  // under a line on the seeds

    Page page;
    std::vector<Learner> learners;
    std::vector<Options> entries;  // one for each learner

private:
    void read_digits();
    void describe(const std::string& subject, const std::vector<Settings>& settings);
    std::size_t training_size(std::size_t contender) const;

    const std::size_t seeds;
    std::vector<Data> sets;  // one for all, or one each
    Lines diagnoses;         // for each set, if even its best run was near guessing
};

}  // namespace cli
