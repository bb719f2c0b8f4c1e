#include "nn/layers/grouped_pass.h"

#include <algorithm>

#include "matrix/groups.h"

// A group has as many digits as keep every layer's outputs in the cache, but there are enough
// groups for a few cores.
GroupedPass::GroupedPass(LayerSpan some_layers, std::size_t digit_count)
    : layers(some_layers), digits(digit_count), size(std::max<std::size_t>(digits / 4, 1)) {
    constexpr std::size_t room = 300'000 / sizeof(Real);
    for (const auto& layer : layers)
        size = std::clamp<std::size_t>(room / layer->output.size(), 1, size);
}

Matrix GroupedPass::forward(const Matrix& inputs, std::span<Random> randoms) {
    if (layers.empty()) return inputs;
    for (std::size_t group = 0; !randoms.empty() && group < groups(); ++group)
        passes.emplace_back(layers, &randoms[group]);
    return by_groups(digits, size, layers.back()->output.size(), [&](auto first, auto end) {
        if (passes.empty()) return Pass(layers, nullptr).forward(slice(inputs, first, end));
        return passes[first / size].forward(slice(inputs, first, end));
    });
}

std::vector<Gradient> GroupedPass::backward(const Matrix& errors) {
    if (passes.empty()) return {};
    for_each_group(digits, size, [&](auto first, auto end) {
        passes[first / size].backward(slice(errors, first, end), false);
    });
    std::vector<Gradient> gradients = std::move(passes[0].gradients);
    for (std::size_t group = 1; group < passes.size(); ++group)
        for (std::size_t i = 0; i < gradients.size(); ++i)
            gradients[i].merge(passes[group].gradients[i]);

    // Each core gets its own memory back, ready for the next step.
    for_each_group(digits, size, [&](auto first, auto) { passes[first / size].gradients.clear(); });
    return gradients;
}
