// Presents one or more scored networks: the report's plot and sample digit, and what we add.
#pragma once

#include "cli/output/runner.h"

namespace cli {

std::string diagnosis_of(const Score& score, const Data& data);  // if it is near guessing

// These are about the latest series. `training` is as describe_training() gives it.
void say_settings(Runner& runner, const Settings& settings, const Lines& training);
void note_timing(const Runner& runner);
void say_score(Runner& runner);
Gallery write_sample(Runner& runner, const Scorecard& scorecard);  // also gives it as a figure
std::string prediction(const Runner& runner, const Scorecard& scorecard);  // "Adam says 7"

Plot running_plot(const std::vector<Series>& all_series, const Data& data);
void show_curves(Runner& runner, const Lines& predictions);  // and the sample digit, over those

// The output ends with one of these. A `summary` of the other scores goes before the last.
void finish_with_scores(Runner& runner, const std::string& summary = "");
// First the sample digit, the curves, the confusion matrix and the worst mistakes.
void finish_with_evaluation(Runner& runner, const Scorecard& scorecard,
                            const std::string& summary = "");

}  // namespace cli
