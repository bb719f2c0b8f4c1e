#include "nn/layers/pass.h"

#include <stdexcept>

namespace {

// A slip in a new layer is named where it happens, not two layers later.
void require_shape(const Layer& layer, const char* method, const Matrix& result, std::size_t digits,
                   Volume shape) {
    if (result.rows() == digits && result.columns() == shape.size()) return;
    throw std::logic_error("the layer " + layer.name + " gave a " + result.shape() +
                           " matrix going " + method + ", but its shapes call for " +
                           std::to_string(digits) + " x " + std::to_string(shape.size()));
}

}  // namespace

Matrix Pass::forward(Matrix values) {
    const std::size_t digits = values.rows();
    for (std::size_t i = 0; i < layers.size(); ++i) {
        values = layers[i]->forward(std::move(values), caches[i]);
        require_shape(*layers[i], "forward", values, digits, layers[i]->output);
        if (recording) outputs.push_back(values);
    }
    return values;
}

Matrix Pass::backward(Matrix errors, bool input_errors_wanted) {
    const std::size_t digits = errors.rows();
    for (std::size_t i = layers.size(); i-- > 0;) {
        if (recording) output_errors.insert(output_errors.begin(), errors);
        std::vector<Gradient> own = layers[i]->gradients(errors, caches[i]);
        for (Gradient& gradient : own)
            gradient = gradient.reweighted(digits);  // to join other groups'
        gradients.insert(gradients.begin(), own.begin(), own.end());
        if (i == 0 && !input_errors_wanted) break;
        errors = layers[i]->backward(std::move(errors), caches[i]);
        require_shape(*layers[i], "backward", errors, digits, layers[i]->input);
    }
    if (!recording) caches.clear();
    return errors;
}
