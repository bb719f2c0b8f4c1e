#include "cli/output/lab_report.h"

#include "nn/run/report_model.h"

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
    : Results(options, in_training_order(read_data(options), options.settings)) {}

std::function<void(double)> LabReport::watch(NeuralNetwork& n, const NetworkOptions& options) {
    if (n.inodes != image_pixels || n.onodes != digit_classes)
        throw std::invalid_argument(
            "main.cpp needs 784 input nodes and 10 output nodes for these digits; "
            "docs/library.md shows networks of other sizes");
    Settings settings = page.options.settings;
    settings.layers = "dense" + std::to_string(n.hnodes);
    settings.dropout_rate = n.dropout;
    settings.learning_rate = n.lr;
    settings.optimizer = options.optimizer.name;
    settings.seed = options.seed;
    settings.fix = n.fix;

    model = std::make_unique<ReportModel>(n, settings);
    const std::string title = optimizer_kind(settings.optimizer).title;
    return [monitor = begin_training(settings.optimizer, title, *model)](double loss) mutable {
        monitor(loss, 1);
    };
}

void LabReport::add_accuracy(const Scorecard& scorecard, const std::vector<double>& running_curve) {
    if (!model) begin("network", "Network");  // nobody watched it train
    add(scorecard, running_curve, model.get());
    model.reset();
}

// For --out, each experiment also has the report's three figures to itself.
void LabReport::show_random_digit(const Scorecard& scorecard) {
    const Learner& learner = learners.back();
    Plot its_running = running;
    its_running.curves = {running.curves.back()};
    for (Plot own : {its_running, loss_plot({learner})}) {
        own.name = learner.name + "_" + own.name;
        page.file(own);
    }
    page.file(show_sample(scorecard));
}

void LabReport::plot() {
    plot_curves();
    finish();
}

}  // namespace cli
