// The learning curves of any number of runs, side by side.
#pragma once

#include "cli/output/figures/figure.h"
#include "nn/inspect/history.h"

namespace cli {

struct Learner {
    std::string name;   // begins the names of its data blocks
    std::string title;  // for legends and tables
    std::size_t colour = 0;
    Stroke stroke = Stroke::line;
    std::vector<History> runs = {};  // one for each seed
    std::string short_title = {};    // for legends, if the title is too long for them
};

// The mean and the spread over the seeds, which each give the same x's.
Curve mean_curve(const Learner& learner, const std::string& suffix,
                 const std::vector<std::vector<Point>>& seeds);

Plot loss_plot(const std::vector<Learner>& learners);
// With the accuracy on the training set too, where that was measured.
Plot accuracy_plot(const std::vector<Learner>& learners, const std::string& set_name);
std::vector<Plot> learning_curves(const std::vector<Learner>& learners,
                                  const std::string& set_name);

}  // namespace cli
