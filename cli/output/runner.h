// Runs networks and records how each did, with a progress bar and any live plots on the way.
// What is then said and drawn about them is in results.h and commands/compare/comparison.h.
#pragma once

#include "cli/inputs.h"
#include "cli/output/curves.h"
#include "cli/output/page.h"

namespace cli {

class Runner {
public:
    explicit Runner(const Options& options);      // the caller then fills `sets`
    Runner(const Options& options, Data digits);  // says which digits these are
    Runner(const Runner&) = delete;

    // Gives its index. The name and the colour are made to differ from those before.
    std::size_t add_series(std::string name, std::string title);

    // Trains the network as one more run of that series, and scores it.
    Scorecard run(std::size_t index, Model& model, const Digits& training, Progress& progress,
                  Scoring scoring = Scoring::usual);

    // The parts of run(), for a caller with a training loop of its own, or with none.
    void begin_run(std::size_t index, Model& model, const Digits& training,
                   Scoring scoring = Scoring::usual);
    void after_step(double loss, std::size_t digits, Progress& progress);
    const History& end_run();
    void add_score(std::size_t index, const Scorecard& scorecard,
                   const std::vector<double>& running_curve,
                   const std::optional<Settings>& settings);

    const Data& data(std::size_t index = 0) const { return sets[index % sets.size()]; }

    Page page;
    std::vector<Series> series;
    std::vector<Data> sets;  // one for all the series, or one each
    std::size_t sample = 0;  // the test digit to draw

private:
    std::unique_ptr<Recorder> recorder;
    std::size_t current = 0;  // the series that it records
};

}  // namespace cli
