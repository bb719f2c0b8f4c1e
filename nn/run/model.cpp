#include "nn/run/model.h"

#include <cmath>
#include <stdexcept>

#include "matrix/groups.h"
#include "nn/run/layered_model.h"
#include "nn/run/report_model.h"

Matrix Model::inputs_for(const Digits& digits) const {
    if (!unusual_scale) return usual_inputs(digits);
    return to_matrix(digits.pixels, image_pixels, 255) * unusual_scale->scale +
           unusual_scale->offset;
}

// Label smoothing: part of each target is spread evenly over all ten digits. The network is then
// no longer pushed to grow ever surer of the digits that it already gets right.
Matrix Model::targets_for(const Digits& digits) const {
    if (settings.smoothing == 0) return usual_targets(digits);
    return usual_targets(digits) * (1 - settings.smoothing) + settings.smoothing / digit_classes;
}

std::unique_ptr<Model> make_model(const Settings& settings) {
    if (settings.layered) return std::make_unique<LayeredModel>(settings);
    return std::make_unique<ReportModel>(settings);
}

Parameter find_parameter(Model& model, const std::string& name) {
    for (const Parameter& parameter : model.parameters())
        if (parameter.name == name) return parameter;
    throw std::logic_error("the network's weights() does not list " + name);
}

Parameter first_weights(Model& model) {
    for (const Parameter& parameter : model.parameters())
        if (parameter.window.size() > 0) return parameter;
    throw std::logic_error("the network's weights() lists none");
}

const Gradient& gradient_of(const Trace& trace, const Parameter& parameter) {
    const auto found = trace.gradients.find(parameter.name);
    if (found != trace.gradients.end()) return found->second;
    throw std::logic_error("train() in nn/network.cpp returns no gradient for " + parameter.name +
                           "; add it to .gradients in that function's last statement");
}

double train_step(Model& model, const Batch& batch) {
    return model.train(model.inputs_for(batch.digits), model.targets_for(batch.digits),
                       batch.learning_rate);
}

void train(Model& model, const Digits& digits, const AfterStep& after_step) {
    for (BatchLoader loader(digits, model.settings); loader.has_more();) {
        const Batch& batch = loader.next();
        const double loss = train_step(model, batch);
        if (after_step) after_step(loss, batch.digits.size());
    }
}

Matrix query(const Model& model, const Digits& digits) {
    const auto ask = [&](const Digits& some) { return model.query(model.inputs_for(some)); };
    Matrix outputs = ask_in_groups(digits, digit_classes, ask);
    if (!std::isfinite(sum(outputs)))
        throw std::runtime_error(
            "the network's outputs overflow, because its weights are far too large; train it "
            "again");
    return outputs;
}

Scorecard test(const Model& model, const Digits& digits) {
    return score(query(model, digits), digits);
}
