// Presents one or more scored networks: the report's plot and sample digit, and what we add.
#pragma once

#include "cli/inputs.h"
#include "cli/output/curves.h"
#include "cli/output/monitor.h"

namespace cli {

class Results {
public:
    Results(const Options& options, Data digits);

    // Each network begins with one of these, and ends with its score.
    void begin(std::string name, std::string title);
    Monitor begin_training(const std::string& name, const std::string& title, Model& model);
    void add(const Scorecard& scorecard, const std::vector<double>& running_curve,
             const Model* to_diagnose);
    void add_summary(const std::string& line);  // among the scores

    // Finishes with the sample digit, the curves, the confusion matrix and the worst mistakes.
    void evaluate(const Scorecard& scorecard);

    const Data data;
    Page page;

protected:
    Gallery show_sample(const Scorecard& scorecard);  // also gives it, as a figure of its own
    void plot_curves();
    void finish();  // with the scores

    std::vector<Learner> learners;
    Plot running;

private:
    const std::size_t sample_index;
    std::optional<Progress> progress;
    Gallery sample;
    Table score_table;
    Lines predictions, scores, brief_scores;
};

// If the score is little better than guessing, a sentence or two on the likely cause.
std::string diagnose(const Scorecard& scorecard, const Data& data, const Model& model);

}  // namespace cli
