#include "nn/run/report_model.h"

#include <cmath>
#include <stdexcept>

namespace {

std::unique_ptr<NeuralNetwork> report_network(const Settings& settings) {
    const std::string& layers = settings.layers;
    if (!layers.starts_with("dense") || layers.find_first_not_of("0123456789", 5) != layers.npos)
        throw std::invalid_argument(
            "the report's network has one dense hidden layer; for others, use --network modern");
    return std::make_unique<NeuralNetwork>(image_pixels, std::stoul(layers.substr(5)),
                                           digit_classes, learning_rate(settings),
                                           settings.dropout_rate, network_options(settings));
}

// From the report's columns to rows.
Stage stage_of(const char* name, const Matrix& outputs, const Matrix& errors) {
    return {name, {1, 1, outputs.rows()}, transpose(outputs), transpose(errors)};
}

}  // namespace

ReportModel::ReportModel(const Settings& chosen)
    : Model(chosen), owned(report_network(chosen)), n(*owned) {}

double ReportModel::train(const Matrix& inputs, const Matrix& targets, double rate) {
    n.lr = rate;
    return n.train(inputs, targets).loss;
}

// A gradient made with dot() no longer shows its slopes. So a twin takes the step twice more, with
// every hidden sum a little smaller and a little larger.
Matrix ReportModel::measured_slopes(const Matrix& inputs, const Matrix& targets, const Matrix& wih,
                                    const Random& dropping) {
    if (!twin) twin = std::make_unique<NeuralNetwork>(n.inodes, n.hnodes, n.onodes, 0, n.dropout);
    const auto step_with = [&](Real factor) {
        twin->wih = wih * factor;
        twin->random = dropping;
        return twin->train(inputs, targets);
    };
    const Real nudge = single_precision ? 1e-2 : 1e-5;
    const NeuralNetwork::Step low = step_with(1 - nudge), high = step_with(1 + nudge);
    return elementwise(
        (high.hidden_outputs - low.hidden_outputs) / (high.hidden_inputs - low.hidden_inputs),
        [](Real slope) { return std::isfinite(slope) ? slope : 0; });
}

Trace ReportModel::trace(const Matrix& inputs, const Matrix& targets, double rate) {
    const Matrix wih = n.wih;
    const Random dropping = n.random;
    n.lr = rate;
    const NeuralNetwork::Step step = n.train(inputs, targets);
    Trace trace{step.loss, {}, step.gradients};

    // Error times slope, as the step itself had it, whatever function the reader has put there.
    Matrix deltas = gradient_of(trace, find_parameter(*this, "wih")).left_factor();
    if (deltas.rows() == 0)
        deltas = step.hidden_errors * measured_slopes(inputs, targets, wih, dropping);

    Stage pixels = stage_of("inputs", transpose(inputs), dot(transpose(wih), deltas));
    pixels.shape = {image_side, image_side, 1};
    Stage sums = stage_of("hidden_inputs", step.hidden_inputs, deltas);
    sums.weights = "wih";
    Stage hidden = stage_of("hidden_outputs", step.hidden_outputs, step.hidden_errors);
    if (deltas.rows() == step.hidden_errors.rows()) hidden.slopes = sums.errors / hidden.errors;
    hidden.mask = transpose(step.dropout_mask);
    const Matrix output_errors = transpose(targets) - step.final_outputs;
    Stage final_sums = stage_of("final_inputs", step.final_inputs, output_errors);
    final_sums.weights = "who";
    trace.stages = {pixels, sums, hidden, final_sums,
                    stage_of("final_outputs", step.final_outputs, output_errors)};
    return trace;
}

std::vector<Parameter> ReportModel::parameters() {
    std::vector<Parameter> all;
    for (const auto& [name, values, optimizer] : n.weights()) {
        const Volume window =
            &values == &n.wih ? Volume{image_side, image_side, 1} : Volume{1, 1, values.columns()};
        all.push_back(
            {name, values, optimizer, window, false, true, &values != &n.who && !n.fix.gradient});
    }
    return all;
}

// With any hidden layers that the reader has added to nn/network.cpp.
Settings ReportModel::as_built() {
    Settings built = settings;
    for (const Parameter& one : parameters())
        if (&one.values != &n.wih && &one.values != &n.who && one.values.columns() > 1)
            built.layers += ",dense" + std::to_string(one.values.rows());
    return built;
}

void ReportModel::set_hidden_scale(double scale) {
    if (!settings.fix.dropout) n.hidden_scale = scale;
}

void ReportModel::describe_in(ModelFile& file) const {
    file.add("format_version", SavedArray::whole_number(1));
    file.add("kind", SavedArray::of_text("report"));
    file.add("hidden_scale", SavedArray::number(n.hidden_scale));
}

// Through the real query(), so that any change to it shows: one unit a layer, and every weight 1.
std::vector<double> ReportModel::activation_samples(const std::vector<double>& inputs) const {
    NeuralNetwork smallest(1, 1, 1, 0);
    for (const auto& weights : smallest.weights()) weights.values = 0 * weights.values + 1;
    std::vector<double> samples = inputs;
    for (double& x : samples) x = smallest.query(x)(0, 0);
    return samples;
}
