#include "nn/run/layered_model.h"

#include <cmath>
#include <stdexcept>

#include "nn/layers/activation.h"
#include "nn/layers/pass.h"
#include "nn/layers/softmax.h"

LayeredModel::LayeredModel(const Settings& chosen)
    : Model(chosen),
      network({{image_side, image_side, 1},
               chosen.layers,
               digit_classes,
               chosen.activation,
               chosen.dropout_rate},
              learning_rate(chosen), network_options(chosen), chosen.batch) {
    if (chosen.fix.gradient || chosen.fix.dropout || chosen.fix.init)
        throw std::invalid_argument(
            "the modern network already has the textbook's gradient, dropout and init; only --fix "
            "adam applies to it");
}

// Pixels run from 0 to 1. Four in five are then exactly 0, and the product skips them.
Matrix LayeredModel::usual_inputs(const Digits& digits) const {
    return to_matrix(digits.pixels, image_pixels, 255);
}

// The targets are probabilities: 1 for the right digit.
Matrix LayeredModel::usual_targets(const Digits& digits) const {
    Matrix targets(digits.size(), digit_classes);
    for (std::size_t d = 0; d < digits.size(); ++d) targets(d, digits.labels[d]) = 1;
    return targets;
}

double LayeredModel::train(const Matrix& inputs, const Matrix& targets, double rate) {
    network.lr = rate;
    return network.train(inputs, targets);
}

Trace LayeredModel::trace(const Matrix& inputs, const Matrix& targets, double rate) {
    Pass pass(network.layers, &network.random);
    pass.recording = true;
    const Matrix outputs = softmax(pass.forward(inputs));
    const Matrix pixel_errors = pass.backward(targets - outputs, true);

    Trace trace{cross_entropy(outputs, targets), {}, {}};
    trace.stages.push_back({"inputs", network.layers[0]->input, inputs, pixel_errors});
    for (std::size_t i = 0; i < network.layers.size(); ++i) {
        const Layer& layer = *network.layers[i];
        const Cache& cache = pass.caches[i];
        Stage stage{layer.name, layer.output, pass.outputs[i], pass.output_errors[i]};
        stage.mask = cache.mask;
        if (const auto* activation = dynamic_cast<const Activation*>(&layer))
            stage.slopes = activation->slope(cache.inputs, cache.outputs);
        for (const LayeredNetwork::Parameter& parameter : network.parameters)
            if (&parameter.layer == &layer)
                (parameter.weights.window.size() > 0 ? stage.weights : stage.bias) = parameter.name;
        trace.stages.push_back(stage);
    }
    trace.stages.push_back({"softmax", {1, 1, digit_classes}, outputs, targets - outputs});

    network.require_one_each(pass.gradients);
    for (std::size_t i = 0; i < pass.gradients.size(); ++i)
        trace.gradients[network.parameters[i].name] = pass.gradients[i];
    network.lr = rate;
    if (rate != 0) network.update(pass.gradients);
    return trace;
}

std::vector<Parameter> LayeredModel::parameters() {
    std::vector<Parameter> all;
    all.reserve(network.parameters.size());
    for (const auto& [name, layer, weights, optimizer] : network.parameters)
        all.push_back({name, weights.values, *optimizer, weights.window, weights.slides});
    return all;
}

Settings LayeredModel::as_built() {
    Settings built = settings;
    if (!has_dropout(settings)) built.dropout_rate = 0;
    return built;
}

void LayeredModel::set_hidden_scale(double scale) {
    find_parameter(*this, "weight_1").values *= scale;
}

double LayeredModel::loss_of_guessing() const {
    return std::log(digit_classes);
}

void LayeredModel::describe_in(ModelFile& file) const {
    file.add("format_version", SavedArray::whole_number(2));
    file.add("layers", SavedArray::of_text(settings.layers));
    file.add("activation", SavedArray::of_text(settings.activation));
}

std::vector<double> LayeredModel::activation_samples(const std::vector<double>& inputs) const {
    Random unused(0);
    const Layers smallest = make_layers({{}, "dense1", 1, settings.activation}, unused);
    std::vector<double> samples = inputs;
    Cache cache;
    for (double& x : samples) x = smallest[1]->forward(x, cache)(0, 0);
    return samples;
}
