#include "cli/output/results.h"

#include "cli/networks.h"
#include "cli/output/diagnosis.h"
#include "nn/inspect/evaluation.h"

namespace cli {

namespace {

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

void show_mistakes(Page& page, const Scorecard& scorecard, const Digits& digits) {
    Gallery mistakes{"mistakes", "The most confident mistakes", {}, 3};
    Gallery briefly = mistakes;
    for (const std::size_t index : confident_mistakes(scorecard, 6)) {
        const std::size_t truth = digits.labels[index], answer = argmax(scorecard.outputs, index);
        const Image image = image_of(digits.image(index));
        mistakes.tiles.push_back(
            {image, format("#%d: %d as %d (%.3f)",
                           {index, truth, answer, scorecard.outputs(index, answer)})});
        briefly.tiles.push_back({image, format("%d as %d", {truth, answer})});
    }
    page.plot(briefly);
    page.write("\n" + draw(mistakes));
}

std::string sample_title(const Runner& runner) {
    const Data& data = runner.data();
    return format("%s picture %d: true label %d", {data.test_name == "test" ? "Test" : "Validation",
                                                   runner.sample, data.test.labels[runner.sample]});
}

Lines score_row(const std::string& title, const Score& score, std::size_t digits) {
    const Interval interval = accuracy_interval(score.accuracy, digits);
    Lines row{title, std::to_string(score.right), std::to_string(digits)};
    for (const double percent : {score.accuracy, interval.low, interval.high})
        row.push_back(format("%.2f", {percent}));
    return row;
}

}  // namespace

std::string diagnosis_of(const Score& score, const Data& data) {
    return score.settings ? diagnose(score.accuracy, data, *score.settings) : "";
}

void say_settings(Runner& runner, const Settings& settings, const Lines& training) {
    runner.page.say(
        format("%s, dropout %g, seed %d: %s.", {describe_optimizer(settings), settings.dropout_rate,
                                                settings.seed, join(training, ", ")}));
}

void note_timing(const Runner& runner) {
    const History& run = runner.series.back().runs.back();
    note(format("%s: %s in %.3f s, and %.3f s of measuring",
                {runner.series.back().title, counted(run.steps, "step"), run.seconds_training,
                 run.seconds_measuring}));
}

void say_score(Runner& runner) {
    const std::optional<Score>& score = runner.series.back().score;
    if (!score) return;
    const Data& data = runner.data();
    const Interval interval = accuracy_interval(score->accuracy, data.test.size());
    runner.page.say(
        format("It reads %s of %s right, or %.2f%%. The 95%% interval is %.2f%% to %.2f%%.",
               {with_commas(score->right), counted(data.test.size(), data.test_name + " digit"),
                score->accuracy, interval.low, interval.high}));
    runner.page.say(diagnosis_of(*score, data));
}

Gallery write_sample(Runner& runner, const Scorecard& scorecard) {
    const Series& latest = runner.series.back();
    const Image image = image_of(runner.data().test.image(runner.sample));
    const std::string title = format(
        "%s, predicted label %d", {sample_title(runner), argmax(scorecard.outputs, runner.sample)});
    runner.page.write("\n" + title + "\n" +
                      draw_with_outputs(image, scorecard.outputs, runner.sample) + "\n");
    return {latest.name + "_sample", title, {{image, latest.title}}};
}

std::string prediction(const Runner& runner, const Scorecard& scorecard) {
    return format("%s says %d",
                  {runner.series.back().title, argmax(scorecard.outputs, runner.sample)});
}

Plot running_plot(const std::vector<Series>& all_series, const Data& data) {
    Plot plot{"running", "Running " + data.test_name + " accuracy"};
    plot.x = {data.test_name + " digits scored", Range{0, 1.0 * data.test.size()}};
    plot.y = {"% right"};
    for (const Series& series : all_series)
        if (const std::optional<Score>& score = series.score)
            plot.curves.push_back({series.name + "_running",
                                   format("%s: %.2f%% right", {series.title, score->accuracy}),
                                   score->running, series.colour});
    return plot;
}

void show_curves(Runner& runner, const Lines& predictions) {
    Page& page = runner.page;
    const Data& data = runner.data();
    page.plot(running_plot(runner.series, data));
    page.plot(loss_plot(runner.series));
    const Plot accuracy = accuracy_plot(runner.series, data.test_name);
    if (!accuracy.curves.empty()) page.show(accuracy);
    if (predictions.empty()) return;
    page.plot(Gallery{"sample_digit",
                      sample_title(runner),
                      {{image_of(data.test.image(runner.sample)), join(predictions, ", ")}}});
}

void finish_with_scores(Runner& runner, const std::string& summary) {
    const Data& data = runner.data();
    Table table{"scores", "Scores, with their 95% intervals"};
    table.rows = {{"network", "right", "out of", data.test_name + " %", "from %", "to %"}};
    Lines scores, brief_scores;  // for stdout and stderr
    for (const Series& series : runner.series) {
        if (!summary.empty() && &series == &runner.series.back()) {
            scores.push_back(summary);
            brief_scores.push_back(summary);
            table.title += ". " + summary;
        }
        if (!series.score) continue;
        const Score& score = *series.score;
        table.rows.push_back(score_row(series.title, score, data.test.size()));
        scores.push_back(
            format("%s %s accuracy: %.2f%%", {series.title, data.test_name, score.accuracy}));
        brief_scores.push_back(format("%s: %.2f%% of the %s digits right",
                                      {series.title, score.accuracy, data.test_name}));
        brief_scores.push_back(diagnosis_of(score, data));
    }
    std::erase(brief_scores, "");
    runner.page.write(to_text(scores));
    runner.page.file(table);
    runner.page.finish(to_text(brief_scores));
}

void finish_with_evaluation(Runner& runner, const Scorecard& scorecard,
                            const std::string& summary) {
    write_sample(runner, scorecard);
    show_curves(runner, {prediction(runner, scorecard)});
    const Confusion confusion(scorecard, runner.data().test);
    runner.page.plot(confusion);
    runner.page.show(confusion_table(confusion));
    show_mistakes(runner.page, scorecard, runner.data().test);
    finish_with_scores(runner, summary);
}

}  // namespace cli
