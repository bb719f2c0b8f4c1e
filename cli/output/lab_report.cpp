#include "cli/output/lab_report.h"

#include "cli/networks.h"
#include "cli/output/results.h"

namespace cli {

namespace {

// The report's loop goes in file order, so --shuffle has to change that order beforehand.
Data in_training_order(Data data, Settings settings) {
    if (!settings.shuffle) return data;
    settings.batch = data.training.size();
    data.training = Digits(BatchLoader(data.training, settings).next().digits);
    return data;
}

}  // namespace

LabReport::LabReport(const Options& options)
    : runner(options, in_training_order(read_data(options), options.settings)) {}

AfterStep LabReport::watch(NeuralNetwork& n, const NetworkOptions& options) {
    if (n.inodes != image_pixels || n.onodes != digit_classes)
        throw std::invalid_argument(
            "main.cpp needs 784 input nodes and 10 output nodes for these digits; "
            "docs/library.md shows networks of other sizes");
    const auto callback = [this](double loss, std::size_t digits) { after_step(loss, digits); };
    if (model && &model->n == &n) return callback;  // main.cpp trains it again: the run goes on

    Settings settings = runner.page.options.settings;
    settings.layers = "dense" + std::to_string(n.hnodes);
    settings.dropout_rate = n.dropout;
    settings.learning_rate = n.lr;
    settings.optimizer = options.optimizer.name;
    settings.seed = options.seed;
    settings.fix = n.fix;

    model = std::make_unique<ReportModel>(n, settings);
    const std::string title = optimizer_kind(settings.optimizer).title;
    runner.begin_run(runner.add_series(settings.optimizer, title), *model, training_digits());
    epoch = digits_seen = 0;
    return callback;
}

// The reader may have given the loop any number of epochs, so each has a bar of its own.
void LabReport::after_step(double loss, std::size_t digits) {
    if (digits_seen >= epoch * training_digits().size()) {
        epoch = digits_seen / training_digits().size() + 1;
        progress =
            std::make_unique<Progress>(format("%s, epoch %d", {runner.series.back().title, epoch}));
    }
    digits_seen += digits;
    runner.after_step(loss, digits, *progress);
}

// For the same reason, the run is described only when it is over.
Settings LabReport::end_training() {
    progress.reset();
    const History& run = runner.end_run();
    Settings settings = model->as_built();
    model.reset();
    if (run.steps == 0) {  // the loop no longer reports its steps
        say_settings(runner, settings, {describe_network(settings)});
        return settings;
    }
    settings.epochs = run.epochs;
    settings.batch = run.largest_batch;
    Lines training = describe_training(settings, run.digits_per_epoch);
    if (run.digits_seen != run.epochs * run.digits_per_epoch)
        training[1] = counted(run.digits_seen, "digit") + " in all";  // in place of the epochs
    say_settings(runner, settings, training);
    note_timing(runner);
    return settings;
}

void LabReport::add_accuracy(const Scorecard& scorecard, const std::vector<double>& running_curve) {
    std::optional<Settings> settings;
    if (model) {
        settings = end_training();
    } else {
        runner.add_series("network", "Network");  // nobody watched it train
    }
    runner.add_score(runner.series.size() - 1, scorecard, running_curve, settings);
    say_score(runner);
}

// For --out, each experiment also has the report's three figures to itself.
void LabReport::show_random_digit(const Scorecard& scorecard) {
    const Series& latest = runner.series.back();
    for (Plot own : {running_plot({latest}, runner.data()), loss_plot({latest})}) {
        own.name = latest.name + "_" + own.name;
        runner.page.file(own);
    }
    runner.page.file(write_sample(runner, scorecard));
    predictions.push_back(prediction(runner, scorecard));
}

void LabReport::plot() {
    show_curves(runner, predictions);
    finish_with_scores(runner);
}

}  // namespace cli
