#include "cli/output/curves.h"

#include <algorithm>
#include <map>

#include "nn/inspect/evaluation.h"

namespace cli {

namespace {

// The axis is as long as the longest run will be. It counts epochs if any run has several.
PlotAxis training_axis(const std::vector<Series>& all_series) {
    double epochs = 1, digits = 1;
    for (const Series& series : all_series) {
        for (const History& run : series.runs) {
            epochs = std::max<double>(epochs, run.epochs);
            digits = std::max<double>(digits, run.digits_per_epoch);
        }
    }
    return {epochs > 1 ? "epochs" : "digits trained on", Range{0, epochs > 1 ? epochs : digits}};
}

// Gives the new curve, or nothing if there is not yet a point to draw.
Curve* add_curve(Plot& plot, const Series& series, std::vector<Point> History::*measure,
                 const std::string& suffix) {
    std::vector<std::vector<Point>> seeds;
    for (const History& run : series.runs)
        if (!(run.*measure).empty()) seeds.push_back(run.*measure);
    if (seeds.empty()) return nullptr;
    Curve& curve = plot.curves.emplace_back(mean_curve(series, suffix, seeds));
    if (plot.x.label != "epochs") return &curve;
    curve.digits_per_epoch = series.runs[0].digits_per_epoch;
    for (Point& point : curve.points) point.x /= curve.digits_per_epoch;
    return &curve;
}

}  // namespace

Curve mean_curve(const Series& series, const std::string& suffix,
                 const std::vector<std::vector<Point>>& seeds) {
    Curve curve{series.name + suffix, series.title, seeds[0], series.colour, series.stroke};
    if (!series.short_title.empty()) curve.legend = series.short_title;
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

Table table_of(const Plot& plot, const std::string& field, const std::string& remark) {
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

Plot loss_plot(const std::vector<Series>& all_series) {
    Plot plot{"loss", "Training loss", training_axis(all_series), {"mean loss", {}, true}};
    for (const Series& series : all_series)
        if (Curve* curve = add_curve(plot, series, &History::loss, "_loss"))
            curve->legend += format(": last loss %.3g", {curve->points.back().y});
    return plot;
}

Plot accuracy_plot(const std::vector<Series>& all_series, const std::string& set_name) {
    Plot plot{
        "accuracy", "Accuracy on the " + set_name + " set", training_axis(all_series), {"% right"}};
    for (const Series& series : all_series) {
        if (Curve* curve = add_curve(plot, series, &History::test_accuracy, "_accuracy"))
            curve->legend += format(": %.2f%% right", {curve->points.back().y});
        Curve* training = add_curve(plot, series, &History::training_accuracy, "_training");
        if (training == nullptr) continue;
        training->legend = "";
        training->stroke = Stroke::dashed;
        plot.title = "Training and " + set_name + " accuracy";
        plot.footnote =
            format("on %s", {counted(series.runs[0].training_digits_scored, "training digit")});
    }
    return plot;
}

std::vector<Plot> learning_curves(const std::vector<Series>& all_series,
                                  const std::string& set_name) {
    return {loss_plot(all_series), accuracy_plot(all_series, set_name)};
}

}  // namespace cli
