#include "cli/output/runner.h"

#include <algorithm>

namespace cli {

namespace {

std::vector<Point> thinned(const std::vector<double>& values) {
    constexpr std::size_t most_points = 250;
    const std::size_t gap = (values.size() + most_points - 1) / most_points;
    std::vector<Point> points;
    for (std::size_t seen = 1; seen <= values.size(); ++seen)
        if (seen % gap == 0 || seen == values.size())
            points.push_back({1.0 * seen, values[seen - 1]});
    return points;
}

}  // namespace

Runner::Runner(const Options& options) : page(options) {
    page.live_plots = [this] { return learning_curves(series, data().test_name); };
}

Runner::Runner(const Options& options, Data digits) : Runner(options) {
    sets.push_back(std::move(digits));
    sample = choose_sample(options, data().test);
    for (const std::string& sentence : data().notes) page.say(sentence);
}

std::size_t Runner::add_series(std::string name, std::string title) {
    std::size_t colour = colour_of(name, series.size());
    // The same optimizer twice, perhaps at two rates, still needs blocks of its own.
    const auto is_same = [&](const Series& other) { return other.name == name; };
    if (std::any_of(series.begin(), series.end(), is_same)) {
        name = format("run%d_%s", {series.size() + 1, name});
        title += format(" (run %d)", {series.size() + 1});
        colour = optimizer_kinds().size() + series.size() - 1;
    }
    series.push_back({name, title, colour});
    return series.size() - 1;
}

Scorecard Runner::run(std::size_t index, Model& model, const Digits& training, Progress& progress,
                      Scoring scoring) {
    begin_run(index, model, training, scoring);
    train(model, training,
          [&](double loss, std::size_t digits) { after_step(loss, digits, progress); });
    end_run();
    const Scorecard& scorecard = recorder->scorecard();
    add_score(index, scorecard, running_accuracy(scorecard), model.settings);
    return scorecard;
}

void Runner::begin_run(std::size_t index, Model& model, const Digits& training, Scoring scoring) {
    current = index;
    series[current].runs.emplace_back();
    recorder = std::make_unique<Recorder>(model, training, data(index).test, scoring);
}

void Runner::after_step(double loss, std::size_t digits, Progress& progress) {
    recorder->after_step(loss, digits);
    const History& now = recorder->history();
    const std::vector<Point>& scores = now.test_accuracy;
    if (progress.advance_to(recorder->fraction_done()))
        progress.show(format("loss %.4f", {recorder->recent_loss()}) +
                      (scores.empty() ? "" : format(", %.2f%% right", {scores.back().y})));

    History& shown = series[current].runs.back();
    if (now.loss.size() > shown.loss.size() || scores.size() > shown.test_accuracy.size()) {
        shown = now;
        page.preview();
    }
}

const History& Runner::end_run() {
    recorder->finish();
    return series[current].runs.back() = recorder->history();
}

void Runner::add_score(std::size_t index, const Scorecard& scorecard,
                       const std::vector<double>& running_curve,
                       const std::optional<Settings>& settings) {
    std::optional<Score>& best = series[index].score;
    if (!best || scorecard.accuracy > best->accuracy)
        best = Score{scorecard.right, scorecard.accuracy, thinned(running_curve), settings};
}

}  // namespace cli
