// A step is the report's, for any list of layers: forward, backward, update. The layers before the
// first dense one work on pictures, and are quicker on a few digits at a time.
#include "nn/layers/layered_network.h"

#include <stdexcept>

#include "nn/layers/grouped_pass.h"
#include "nn/layers/softmax.h"

LayeredNetwork::LayeredNetwork(const Architecture& architecture, double learning_rate,
                               const NetworkOptions& options, std::size_t largest_batch)
    : lr(learning_rate),
      random(options.seed),
      layers(make_layers(architecture, random, largest_batch)) {
    std::size_t number = 0;
    for (const auto& layer : layers) {
        for (const NamedWeights& weights : layer->weights())
            parameters.push_back({weights.name + ("_" + std::to_string(number)), *layer, weights,
                                  make_optimizer(weights.values, options.optimizer)});
        if (!layer->weights().empty()) ++number;
    }
    while (layers[first_dense]->role != Role::fully_connected) ++first_dense;
}

LayeredNetwork::Step LayeredNetwork::backpropagate(const Matrix& inputs, const Matrix& targets) {
    GroupedPass pictures(picture_layers(), inputs.rows());
    while (group_randoms.size() < pictures.groups())
        group_randoms.emplace_back(random.below(1 << 30));
    Pass rest(dense_layers(), &random);

    // Forward.
    const Matrix outputs = softmax(rest.forward(pictures.forward(inputs, group_randoms)));

    // Backward. The slopes of softmax and of cross-entropy cancel, leaving the plain difference.
    const Matrix errors = rest.backward(targets - outputs, first_dense > 0);
    Step step{cross_entropy(outputs, targets), pictures.backward(errors)};
    step.gradients.insert(step.gradients.end(), rest.gradients.begin(), rest.gradients.end());
    return step;
}

void LayeredNetwork::require_one_each(const std::vector<Gradient>& gradients) const {
    if (gradients.size() != parameters.size())
        throw std::logic_error("a layer's gradients() must give one for each of its weights()");
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const Matrix& values = parameters[i].weights.values;
        if (gradients[i].rows() != values.rows() || gradients[i].columns() != values.columns())
            throw std::logic_error("the layer " + parameters[i].layer.name + " gave a " +
                                   Matrix(gradients[i]).shape() + " gradient for " +
                                   parameters[i].name + ", which is " + values.shape());
    }
}

void LayeredNetwork::update(const std::vector<Gradient>& gradients) {
    require_one_each(gradients);
    for (std::size_t i = 0; i < parameters.size(); ++i)
        parameters[i].optimizer->update(parameters[i].weights.values, gradients[i], lr);
}

double LayeredNetwork::train(const Matrix& inputs, const Matrix& targets) {
    const Step step = backpropagate(inputs, targets);
    update(step.gradients);
    return step.loss;
}

Matrix LayeredNetwork::query(const Matrix& inputs) const {
    const Matrix features = GroupedPass(picture_layers(), inputs.rows()).forward(inputs);
    return softmax(Pass(dense_layers(), nullptr).forward(features));
}
