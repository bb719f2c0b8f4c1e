// The comparisons that plot something other than learning curves.
#include <algorithm>

#include "cli/commands/commands.h"
#include "cli/commands/contest.h"
#include "cli/networks.h"
#include "nn/inspect/evaluation.h"
#include "nn/inspect/gradient_check.h"
#include "nn/layers/layers.h"
#include "nn/run/recipes.h"

namespace cli {

namespace {

// A row for each x and a column for each curve.
Table table_of(const Plot& plot, const std::string& field, const std::string& remark = "") {
    Table table{plot.name + "_table", format("%s (%s)%s", {plot.title, plot.y.label, remark})};
    table.rows = {{plot.x.label}};
    std::map<double, Lines> rows;
    for (std::size_t c = 0; c < plot.curves.size(); ++c) {
        table.rows[0].push_back(split(plot.curves[c].legend, ':')[0]);
        for (const auto [x, y] : plot.curves[c].points) {
            rows[x].resize(plot.curves.size() + 1, "-");
            rows[x][0] = format("%g", {x});
            rows[x][c + 1] = format(field, {y});
        }
    }
    for (const auto& [x, row] : rows) table.rows.push_back(row);
    return table;
}

// A curve for each optimizer, with a point for each rate at which all its seeds have finished.
Plot rates_plot(const Contest& contest, std::size_t seeds) {
    Plot plot{"rates", "Accuracy on the " + contest.data().test_name + " set"};
    plot.x = {"learning rate", Range{1e-5, 10}, true};
    plot.y = {"% right", Range{0, 100}};
    for (const OptimizerKind* kind : optimizer_kinds()) {
        std::vector<std::vector<Point>> points(seeds);
        for (std::size_t c = 0; c < contest.learners.size(); ++c) {
            const std::vector<History>& runs = contest.learners[c].runs;
            const Settings& settings = contest.entries[c].settings;
            if (settings.optimizer == kind->name && runs.size() == seeds &&
                !runs.back().test_accuracy.empty())
                for (std::size_t seed = 0; seed < seeds; ++seed)
                    points[seed].push_back(
                        {learning_rate(settings), runs[seed].test_accuracy.back().y});
        }
        if (points[0].empty()) continue;
        const Learner learner{kind->name, kind->title, colour_of(kind->name), Stroke::dotted};
        Curve& curve = plot.curves.emplace_back(mean_curve(learner, "_rates", points));
        const auto best = std::max_element(curve.points.begin(), curve.points.end(),
                                           [](Point a, Point b) { return a.y < b.y; });
        curve.legend += format(": best at rate %g", {best->x});
    }
    return plot;
}

}  // namespace

// How much each optimizer depends on being given the right learning rate.
void compare_rates(const Options& options) {
    const Lines rates = split("1e-5 3e-5 1e-4 3e-4 0.001 0.003 0.01 0.03 0.1 0.3 1 3 10", ' ');
    Contest contest(options);
    for (const OptimizerKind* kind : optimizer_kinds())
        for (const std::string& rate : rates)
            contest.enter({kind->name, kind->title},
                          {"--optimizer", kind->name, "--learning-rate", rate});
    contest.page.live_plots = [&] { return std::vector{rates_plot(contest, options.seeds)}; };
    contest.begin("Each optimizer at each rate");
    contest.run(Scoring::at_the_end);

    const Plot plot = rates_plot(contest, options.seeds);
    contest.page.show(plot);
    contest.finish(table_of(plot, "%.2f", ", or - where training diverged"));
}

// How much of the gradient reaches each layer of a deep network at first, and how it then learns.
void compare_gradients(const Options& options) {
    require_effect({{"--activation", ""}}, options);
    Contest contest(options);
    for (const std::string& name : activation_names())
        contest.enter({"activation_" + name, name, colour_of(name)}, {"--activation", name});
    contest.begin("Vanishing gradients");

    const Digits digits = even_sample(contest.data().training, 100);
    Plot plot{"gradients", "The gradient at the start"};
    plot.y = {"root mean square", {}, true};
    for (std::size_t c = 0; c < contest.learners.size(); ++c) {
        std::vector<std::vector<Point>> sizes(options.seeds);
        for (std::size_t repeat = 0; repeat < options.seeds; ++repeat)
            sizes[repeat] = gradient_sizes(*start_model(contest.entries[c], repeat), digits);
        plot.curves.push_back(mean_curve(contest.learners[c], "_gradients", sizes));
        plot.x = {"layer, from the pixels", Range{0.5, sizes[0].size() + 0.5}};
    }
    contest.run();
    contest.page.show(plot);
    contest.page.show(table_of(plot, "%.1e"));
    contest.page.write("\n");
    contest.page.file(loss_plot(contest.learners));
    contest.page.show(accuracy_plot(contest.learners, contest.data().test_name));
    contest.finish(contest.scores());
}

// Two networks, trained alike on centred digits, and scored on digits that have been moved.
void compare_shifts(const Options& options) {
    constexpr int farthest = 4;
    Contest contest(options);
    contest.enter({"dense", "dense", 0}, {});
    contest.enter({"conv", "convolutional", 1}, {"--layers", recipe("conv").layers});
    contest.begin("Scored on digits moved right, down, left or up, a quarter each way");

    const Data& data = contest.data();
    std::vector<std::vector<Point>> scores[2];  // for each contender and seed
    contest.run(Scoring::at_the_end, [&](std::size_t contender, Model& model) {
        std::vector<Point>& points = scores[contender].emplace_back();
        for (int pixels = 0; pixels <= farthest; ++pixels)
            points.push_back({1.0 * pixels, test(model, shifted(data.test, pixels)).accuracy});
    });

    Plot plot{"shifts", "Accuracy on moved " + data.test_name + " digits"};
    plot.x = {"pixels moved", Range{0, farthest}};
    plot.y = {"% right", Range{0, 100}};
    for (std::size_t c = 0; c < std::size(scores); ++c) {
        const Learner& learner = contest.learners[c];
        if (learner.runs.empty()) {
            contest.page.say(format("The %s network diverged.", {learner.title}));
        } else {
            plot.curves.push_back(mean_curve(learner, "_shifts", scores[c]));
        }
    }
    contest.page.show(plot);
    contest.finish(table_of(plot, "%.2f"));
}

}  // namespace cli
