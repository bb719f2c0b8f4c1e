// The learning curves of any number of runs, side by side.
#pragma once

#include "cli/output/figures/figure.h"
#include "nn/inspect/history.h"

namespace cli {

struct Score {
    std::size_t right;
    double accuracy;
    std::vector<Point> running;        // the accuracy so far, digit by digit
    std::optional<Settings> settings;  // of the network, unless several voted
};

// One line of a figure, and one row of a table.
struct Series {
    std::string name;   // begins the names of its data blocks
    std::string title;  // for legends and tables
    std::size_t colour = 0;
    Stroke stroke = Stroke::line;
    std::vector<History> runs = {};   // one for each seed
    std::string short_title = {};     // for legends, if the title is too long for them
    std::optional<Score> score = {};  // of its best run
};

// The mean and the spread over the seeds, which each give the same x's.
Curve mean_curve(const Series& series, const std::string& suffix,
                 const std::vector<std::vector<Point>>& seeds);

// A row for each x and a column for each curve.
Table table_of(const Plot& plot, const std::string& field, const std::string& remark = "");

Plot loss_plot(const std::vector<Series>& all_series);
// With the accuracy on the training set too, where that was measured.
Plot accuracy_plot(const std::vector<Series>& all_series, const std::string& set_name);
std::vector<Plot> learning_curves(const std::vector<Series>& all_series,
                                  const std::string& set_name);

}  // namespace cli
