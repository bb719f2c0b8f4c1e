// The list of layers and activations. `--layers`, `--activation` and saved networks all read it.
#include "nn/layers/layers.h"

#include <charconv>
#include <cmath>
#include <optional>
#include <stdexcept>

#include "nn/layers/dropout.h"
#include "nn/layers/pass.h"

// Declares the LayerKind that a file in this folder defines, and lists it.
#define LIST(name)               \
    extern const LayerKind name; \
    kinds.push_back(&(name))

std::vector<const LayerKind*> layer_kinds() {
    std::vector<const LayerKind*> kinds;
    LIST(dense);
    LIST(convolution);
    LIST(pooling);
    LIST(relu_layer);
    LIST(sigmoid_layer);
    LIST(tanh_layer);
    return kinds;
}

#undef LIST

namespace {

bool is_activation(const LayerKind& kind) {
    return kind.role == Role::activation;
}

std::vector<std::string> patterns_of(bool activations) {
    std::vector<std::string> patterns;
    for (const LayerKind* kind : layer_kinds())
        if (is_activation(*kind) == activations) patterns.emplace_back(kind->pattern);
    return patterns;
}

// The numbers that the word has in place of the pattern's capitals, if it fits the pattern.
std::optional<std::vector<std::size_t>> numbers_in(const std::string& word,
                                                   std::string_view pattern) {
    std::vector<std::size_t> numbers;
    const char *at = word.data(), *end = at + word.size();
    for (const char letter : pattern) {
        if (letter >= 'A' && letter <= 'Z') {
            std::uint32_t number = 0;
            at = std::from_chars(at, end, number).ptr;
            if (number == 0) return std::nullopt;
            numbers.push_back(number);
        } else if (at == end || *at++ != letter) {
            return std::nullopt;
        }
    }
    if (at != end) return std::nullopt;
    return numbers;
}

// Training holds about six numbers for each weight, and three for each output of each digit.
// At worst, each digit also has its own gradient for the filters.
constexpr double bytes_per_weight = 6 * sizeof(Real), bytes_per_output = 3 * sizeof(Real);

void require_memory(double bytes) {
    if (bytes <= most_network_bytes) return;
    throw std::invalid_argument(
        "with it, training would need over " +
        std::to_string(static_cast<std::uint64_t>(std::min(bytes, 1e18)) >> 30) +
        " GiB, and the limit is " + std::to_string(most_network_bytes >> 30) +
        ". Make it smaller, pool before it, or use a smaller batch");
}

class Stacker {
public:
    Stacker(Volume input, Random& its_random, std::size_t digits)
        : shape(input), random(its_random), batch(digits) {}

    Role add(const std::string& word, bool activation) {
        std::string known;
        for (const LayerKind* kind : layer_kinds()) {
            if (is_activation(*kind) != activation) continue;
            known += (known.empty() ? "" : ", ") + std::string(kind->pattern);
            // An activation's name is only a name, capitals and all.
            const auto numbers = activation && word == kind->pattern
                                     ? std::vector<std::size_t>()
                                     : numbers_in(word, kind->pattern);
            if (!numbers) continue;
            layers.push_back(kind->make({shape, *numbers, random}));
            Layer& layer = *layers.back();
            layer.name = word;
            layer.role = kind->role;
            shape = layer.output;
            if (shape.size() == 0) throw std::invalid_argument("it would have no outputs");
            bytes += bytes_per_output * batch * shape.size();
            for (const NamedWeights& weights : layer.weights())
                bytes += (bytes_per_weight + (weights.slides ? batch * sizeof(Real) : 0)) *
                         weights.values.rows() * weights.values.columns();
            require_memory(bytes);
            return layer.role;
        }
        throw std::invalid_argument(activation
                                        ? "its activation '" + word + "' is none of " + known
                                        : "it is none of " + known + ", with numbers from 1 up");
    }

    // Max pooling gives the same before a ReLU as after it, and leaves it a quarter of the work.
    void move_ahead_of_activation() {
        if (layers.size() < 2 || shape.size() >= layers.back()->input.size()) return;
        Layer& before = *layers[layers.size() - 2];
        if (before.role != Role::activation || !before.weights().empty()) return;
        add(before.name, true);
        layers.erase(layers.end() - (commute(LayerSpan(layers).last(3)) ? 3 : 1));
    }

    Layers layers;
    Volume shape;

private:
    Random& random;
    const std::size_t batch;
    double bytes = 0;
};

std::vector<std::string> words_of(const std::string& list) {
    std::vector<std::string> words(list.empty() ? 0 : 1);
    for (const char letter : list) {
        if (letter == ',') words.emplace_back();
        if (letter != ',' && letter != ' ') words.back() += letter;
    }
    if (words.size() > most_layers)
        throw std::invalid_argument("there are more than " + std::to_string(most_layers) +
                                    " layers");
    return words;
}

}  // namespace

// It is tried and not declared, so that it stays true when either layer is edited.
bool commute(LayerSpan three) {
    Random random(0);
    const std::size_t size = three[0]->input.size();
    const Matrix normal = random.normal(0, 1, 1 + 4096 / size, size);
    const Matrix x = normal * normal * normal;  // some tiny, some large
    const auto through = [&](LayerSpan two) {
        Random same(0);
        return Pass(two, &same).forward(x);
    };
    return through(three.first(2)) == through(three.last(2));
}

Matrix LayerSetup::starting_weights(std::size_t inputs, std::size_t units) const {
    require_memory(bytes_per_weight * inputs * units);
    return random.normal(0, std::pow(inputs, -0.5), inputs, units);
}

Layers make_layers(const Architecture& architecture, Random& random, std::size_t batch) {
    std::vector<std::string> words = words_of(architecture.hidden_layers);
    words.push_back("dense" + std::to_string(architecture.outputs));
    Stacker stack(architecture.input, random, batch);
    Layers& layers = stack.layers;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Volume input = stack.shape;
        const bool hidden = i + 1 < words.size();
        try {
            const Role role = stack.add(words[i], false);
            if (role == Role::plain) stack.move_ahead_of_activation();
            if (hidden && role != Role::plain) stack.add(architecture.activation, true);
            if (hidden && role == Role::fully_connected && architecture.dropout_rate > 0)
                layers.push_back(std::make_unique<Dropout>(stack.shape, architecture.dropout_rate));
        } catch (const std::invalid_argument& error) {
            throw std::invalid_argument(
                (hidden ? "layer " + std::to_string(i + 1) + ", '" + words[i] + "',"
                        : "the output layer") +
                " cannot work on an input of " + to_string(input) + ": " + error.what());
        }
    }
    return std::move(layers);
}

bool lists_role(const std::string& hidden_layers, Role role) {
    for (const std::string& word : words_of(hidden_layers)) {
        Role found = role;  // a word that is no layer's is for make_layers to refuse
        for (const LayerKind* kind : layer_kinds())
            if (numbers_in(word, kind->pattern)) found = kind->role;
        if (found == role) return true;
    }
    return false;
}

std::vector<std::string> activation_names() {
    return patterns_of(true);
}

std::vector<std::string> layer_patterns() {
    return patterns_of(false);
}

std::string to_string(Volume shape) {
    std::string depth = std::to_string(shape.depth);
    if (shape.places() == 1) return depth;
    return std::to_string(shape.height) + " x " + std::to_string(shape.width) + " x " + depth;
}
