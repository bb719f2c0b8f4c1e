#include "cli/output/results.h"

#include <algorithm>

#include "cli/networks.h"
#include "nn/inspect/evaluation.h"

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

std::string rate_or_dash(std::optional<double> rate) {
    return rate ? format("%.1f", {*rate}) : "-";
}

Table confusion_table(const Confusion& confusion) {
    Table table{"confusion_matrix",
                "Confusion matrix: a column for each answer, with precision and recall in %",
                {{"true"}}};
    Lines precisions{"precision"};
    for (std::size_t digit = 0; digit < digit_classes; ++digit) {
        table.rows[0].push_back(format("as %d", {digit}));
        precisions.push_back(rate_or_dash(confusion.precision(digit)));
        Lines row{std::to_string(digit)};
        for (const std::size_t count : confusion.counts[digit])
            row.push_back(std::to_string(count));
        row.push_back(rate_or_dash(confusion.recall(digit)));
        table.rows.push_back(row);
    }
    table.rows[0].emplace_back("recall");
    precisions.emplace_back();
    table.rows.push_back(precisions);
    return table;
}

}  // namespace

Results::Results(const Options& options, Data digits)
    : data(std::move(digits)),
      page(options),
      running{"running", "Running " + data.test_name + " accuracy"},
      sample_index(choose_sample(options, data.test)),
      score_table{"scores", "Scores, with their 95% intervals"} {
    running.x = {data.test_name + " digits scored", Range{0, 1.0 * data.test.size()}};
    running.y = {"% right"};
    score_table.rows = {{"network", "right", "out of", data.test_name + " %", "from %", "to %"}};
    page.live_plots = [this] { return learning_curves(learners, data.test_name); };
    for (const std::string& sentence : data.notes) page.say(sentence);
}

void Results::begin(std::string name, std::string title) {
    std::size_t colour = colour_of(name, learners.size());
    // The same optimizer twice, perhaps at two rates, still needs blocks of its own.
    const auto is_same = [&](const Learner& other) { return other.name == name; };
    if (std::any_of(learners.begin(), learners.end(), is_same)) {
        name = format("run%d_%s", {learners.size() + 1, name});
        title += format(" (run %d)", {learners.size() + 1});
        colour = optimizer_kinds().size() + learners.size() - 1;
    }
    learners.push_back({name, title, colour});
}

Monitor Results::begin_training(const std::string& name, const std::string& title, Model& model) {
    const Settings settings = model.as_built();
    page.say(format("%s, dropout %g, seed %d: %s.",
                    {describe_optimizer(settings), settings.dropout_rate, settings.seed,
                     join(describe_training(settings, data.training.size()), ", ")}));
    begin(name, title);
    return {Recorder(model, data.training, data.test), learners.back().runs.emplace_back(),
            progress.emplace(title), page};
}

void Results::add(const Scorecard& scorecard, const std::vector<double>& running_curve,
                  const Model* to_diagnose) {
    const Learner& learner = learners.back();
    const std::string& title = learner.title;
    running.curves.push_back({learner.name + "_running",
                              format("%s: %.2f%% right", {title, scorecard.accuracy}),
                              thinned(running_curve), learner.colour});

    const std::size_t count = data.test.size();
    const Interval interval = accuracy_interval(scorecard.accuracy, count);
    page.say(format("It reads %s of %s right, or %.2f%%. The 95%% interval is %.2f%% to %.2f%%.",
                    {with_commas(scorecard.right), counted(count, data.test_name + " digit"),
                     scorecard.accuracy, interval.low, interval.high}));
    score_table.rows.push_back({title, std::to_string(scorecard.right), std::to_string(count)});
    for (const double percent : {scorecard.accuracy, interval.low, interval.high})
        score_table.rows.back().push_back(format("%.2f", {percent}));
    scores.push_back(format("%s %s accuracy: %.2f%%", {title, data.test_name, scorecard.accuracy}));
    brief_scores.push_back(
        format("%s: %.2f%% of the %s digits right", {title, scorecard.accuracy, data.test_name}));

    const std::string diagnosis = to_diagnose ? diagnose(scorecard, data, *to_diagnose) : "";
    page.say(diagnosis);
    if (!diagnosis.empty()) brief_scores.push_back(diagnosis);
}

void Results::add_summary(const std::string& line) {
    scores.push_back(line);
    brief_scores.push_back(line);
    score_table.title += ". " + line;
}

Gallery Results::show_sample(const Scorecard& scorecard) {
    const std::size_t index = sample_index;
    const Image image = image_of(data.test.image(index));
    const std::size_t answer = argmax(scorecard.outputs, index);
    const std::string picture =
        format("%s picture %d: true label %d",
               {data.test_name == "test" ? "Test" : "Validation", index, data.test.labels[index]});
    const std::string title = format("%s, predicted label %d", {picture, answer});
    page.write("\n" + title + "\n" + draw_with_outputs(image, scorecard.outputs, index) + "\n");
    predictions.push_back(format("%s says %d", {learners.back().title, answer}));
    sample = {"sample_digit", picture, {{image, join(predictions, ", ")}}};
    return {learners.back().name + "_sample", title, {{image, learners.back().title}}};
}

void Results::plot_curves() {
    page.plot(running);
    page.plot(loss_plot(learners));
    const Plot accuracy = accuracy_plot(learners, data.test_name);
    if (!accuracy.curves.empty()) page.show(accuracy);
    page.plot(sample);
}

void Results::evaluate(const Scorecard& scorecard) {
    show_sample(scorecard);
    plot_curves();
    const Confusion confusion(scorecard, data.test);
    page.plot(confusion);
    page.show(confusion_table(confusion));

    Gallery mistakes{"mistakes", "The most confident mistakes", {}, 3};
    Gallery briefly = mistakes;
    for (const std::size_t index : confident_mistakes(scorecard, 6)) {
        const std::size_t truth = data.test.labels[index],
                          answer = argmax(scorecard.outputs, index);
        const Image image = image_of(data.test.image(index));
        mistakes.tiles.push_back(
            {image, format("#%d: %d as %d (%.3f)",
                           {index, truth, answer, scorecard.outputs(index, answer)})});
        briefly.tiles.push_back({image, format("%d as %d", {truth, answer})});
    }
    page.plot(briefly);
    page.write("\n" + draw(mistakes));
    finish();
}

void Results::finish() {
    page.write(to_text(scores));
    page.file(score_table);
    page.finish(to_text(brief_scores));
}

}  // namespace cli
