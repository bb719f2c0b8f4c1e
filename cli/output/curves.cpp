#include "cli/output/curves.h"

#include <algorithm>

#include "nn/inspect/evaluation.h"

namespace cli {

namespace {

// The axis is as long as the longest run will be. It counts epochs if any run has several.
PlotAxis training_axis(const std::vector<Learner>& learners) {
    double epochs = 1, digits = 1;
    for (const Learner& learner : learners) {
        for (const History& run : learner.runs) {
            epochs = std::max<double>(epochs, run.epochs);
            digits = std::max<double>(digits, run.digits_per_epoch);
        }
    }
    return {epochs > 1 ? "epochs" : "digits trained on", Range{0, epochs > 1 ? epochs : digits}};
}

// Gives the new curve, or nothing if there is not yet a point to draw.
Curve* add_curve(Plot& plot, const Learner& learner, std::vector<Point> History::*series,
                 const std::string& suffix) {
    std::vector<std::vector<Point>> seeds;
    for (const History& run : learner.runs)
        if (!(run.*series).empty()) seeds.push_back(run.*series);
    if (seeds.empty()) return nullptr;
    Curve& curve = plot.curves.emplace_back(mean_curve(learner, suffix, seeds));
    if (plot.x.label != "epochs") return &curve;
    curve.digits_per_epoch = learner.runs[0].digits_per_epoch;
    for (Point& point : curve.points) point.x /= curve.digits_per_epoch;
    return &curve;
}

}  // namespace

Curve mean_curve(const Learner& learner, const std::string& suffix,
                 const std::vector<std::vector<Point>>& seeds) {
    Curve curve{learner.name + suffix, learner.title, seeds[0], learner.colour, learner.stroke};
    if (!learner.short_title.empty()) curve.legend = learner.short_title;
    for (std::size_t i = 0; i < curve.points.size() && seeds.size() > 1; ++i) {
        std::vector<double> values;
        for (const std::vector<Point>& points : seeds)
            if (i < points.size()) values.push_back(points[i].y);
        const Spread spread = spread_of(values);
        curve.points[i].y = spread.mean;
        curve.spread.push_back(spread.deviation);
    }
    return curve;
}

Plot loss_plot(const std::vector<Learner>& learners) {
    Plot plot{"loss", "Training loss", training_axis(learners), {"mean loss", {}, true}};
    for (const Learner& learner : learners)
        if (Curve* curve = add_curve(plot, learner, &History::loss, "_loss"))
            curve->legend += format(": last loss %.3g", {curve->points.back().y});
    return plot;
}

Plot accuracy_plot(const std::vector<Learner>& learners, const std::string& set_name) {
    Plot plot{
        "accuracy", "Accuracy on the " + set_name + " set", training_axis(learners), {"% right"}};
    for (const Learner& learner : learners) {
        if (Curve* curve = add_curve(plot, learner, &History::test_accuracy, "_accuracy"))
            curve->legend += format(": %.2f%% right", {curve->points.back().y});
        Curve* training = add_curve(plot, learner, &History::training_accuracy, "_training");
        if (training == nullptr) continue;
        training->legend = "";
        training->stroke = Stroke::dashed;
        plot.title = "Training and " + set_name + " accuracy";
        plot.footnote =
            format("on %s", {counted(learner.runs[0].training_digits_scored, "training digit")});
    }
    return plot;
}

std::vector<Plot> learning_curves(const std::vector<Learner>& learners,
                                  const std::string& set_name) {
    return {loss_plot(learners), accuracy_plot(learners, set_name)};
}

}  // namespace cli
