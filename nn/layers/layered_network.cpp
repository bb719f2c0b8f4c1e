// The layers that work on pictures make far more numbers than the cache holds for a whole batch. So
// the digits go through those in small groups, each group on one core, and meet again at the first
// dense layer. A gradient is a mean over the digits, so it comes out the same.
#include "nn/layers/layered_network.h"

#include <stdexcept>

#include "matrix/groups.h"
#include "nn/layers/pass.h"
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
    const std::size_t digits = inputs.rows(), size = group_size(digits);
    std::vector<Pass> groups;
    while (first_dense > 0 && group_randoms.size() * size < digits)
        group_randoms.emplace_back(random.below(1 << 30));
    while (first_dense > 0 && groups.size() * size < digits)
        groups.emplace_back(picture_layers(), &group_randoms[groups.size()]);
    Pass rest(dense_layers(), &random);

    // Forward.
    Matrix features = inputs;
    if (!groups.empty())
        features = by_groups(digits, size, rest.layers[0]->input.size(), [&](auto first, auto end) {
            return groups[first / size].forward(slice(inputs, first, end));
        });
    const Matrix outputs = softmax(rest.forward(features));

    // Backward. The slopes of softmax and of cross-entropy cancel, leaving the plain difference.
    const Matrix errors = rest.backward(targets - outputs, !groups.empty());
    Step step{cross_entropy(outputs, targets), {}};
    if (!groups.empty()) {
        by_groups(digits, size, 0, [&](auto first, auto end) {
            groups[first / size].backward(slice(errors, first, end), false);
            return Matrix();
        });
        step.gradients = std::move(groups[0].gradients);
        for (std::size_t group = 1; group < groups.size(); ++group)
            for (std::size_t i = 0; i < step.gradients.size(); ++i)
                step.gradients[i].merge(groups[group].gradients[i]);
        // Each core gets its own memory back, ready for the next step.
        by_groups(digits, size, 0, [&](auto first, auto /*end*/) {
            groups[first / size].gradients.clear();
            return Matrix();
        });
    }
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
    Pass rest(dense_layers(), nullptr);
    const auto through_pictures = [&](std::size_t first, std::size_t end) {
        return Pass(picture_layers(), nullptr).forward(slice(inputs, first, end));
    };
    return softmax(rest.forward(first_dense == 0
                                    ? inputs
                                    : by_groups(inputs.rows(), group_size(inputs.rows()),
                                                rest.layers[0]->input.size(), through_pictures)));
}

// As many digits as keep every layer's outputs in the cache, but enough groups for a few cores.
std::size_t LayeredNetwork::group_size(std::size_t digits) const {
    constexpr std::size_t room = 300'000 / sizeof(Real);
    std::size_t size = std::max<std::size_t>(digits / 4, 1);
    for (std::size_t i = 0; i < first_dense; ++i)
        size = std::clamp<std::size_t>(room / layers[i]->output.size(), 1, size);
    return size;
}
