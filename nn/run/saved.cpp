#include "nn/run/saved.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "data/formats/streams/file.h"
#include "data/formats/streams/replace_file.h"

namespace {

constexpr int newest_format = 2;

// A unit's weights as PyTorch has them: depth first, where we have the depth last.
Shape saved_shape(const Parameter& parameter) {
    const Matrix rows = parameter.by_unit();
    const Volume window = parameter.window;
    if (parameter.slides) return {rows.rows(), window.depth, window.height, window.width};
    if (window.size() > 0) return {rows.rows(), rows.columns()};
    if (parameter.values.rows() == 1) return {parameter.values.columns()};
    return {parameter.values.rows(), parameter.values.columns()};
}

// Where element (r, c) of the parameter lies in its saved array.
std::size_t saved_place(const Parameter& parameter, std::size_t r, std::size_t c) {
    const Volume window = parameter.window;
    if (window.size() == 0 || parameter.unit_to_a_row) return r * parameter.values.columns() + c;
    return c * window.size() + r % window.depth * window.places() + r / window.depth;
}

SavedArray array_of(const Parameter& parameter) {
    const Matrix& values = parameter.values;
    SavedArray array{saved_shape(parameter), std::vector<double>(values.rows() * values.columns())};
    array.width = sizeof(Real);
    for (std::size_t r = 0; r < values.rows(); ++r)
        for (std::size_t c = 0; c < values.columns(); ++c)
            array.values[saved_place(parameter, r, c)] = values(r, c);
    return array;
}

void fill_from(ModelFile& file, const std::string& name, const Parameter& parameter) {
    const std::vector<double>& numbers = file.numbers(name, saved_shape(parameter));
    Matrix values(parameter.values.rows(), parameter.values.columns());
    for (std::size_t r = 0; r < values.rows(); ++r)
        for (std::size_t c = 0; c < values.columns(); ++c)
            values(r, c) = numbers[saved_place(parameter, r, c)];
    parameter.values = values;
}

Digits one_picture(int (*pixel)(int index)) {
    Digits picture;
    for (int i = 0; i < static_cast<int>(image_pixels); ++i) picture.pixels.push_back(pixel(i));
    return picture;
}

// Measured, so that it stays true when the reader edits the scaling line.
InputScale usual_scale(const Model& model) {
    const Matrix ends = model.usual_inputs(one_picture([](int i) { return i == 0 ? 0 : 255; }));
    const auto tidy = [](double x) { return std::round(x * 1e6) / 1e6; };
    return {tidy(ends(0, 1) - ends(0, 0)), tidy(ends(0, 0))};
}

// The reader may edit an activation, and weights mean nothing under another one. So a file's names
// stand for the usual functions, and a file made with any other carries samples of it.
std::vector<double> sample_points() {
    return {-8, -2, -0.5, 0.5, 2, 8};
}

std::vector<double> usual_samples(const Settings& settings) {
    const auto logistic = [](double x) { return 1 / (1 + std::exp(-x)); };
    const std::string name = settings.layered ? settings.activation : "report";
    if (name != "report" && name != "sigmoid" && name != "tanh" && name != "relu") return {};
    std::vector<double> samples = sample_points();
    for (double& x : samples)
        x = name == "report"    ? logistic(logistic(x))
            : name == "sigmoid" ? logistic(x)
            : name == "tanh"    ? std::tanh(x)
                                : std::max(x, 0.0);
    return samples;
}

bool samples_agree(const std::vector<double>& a, const std::vector<double>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](double x, double y) { return std::abs(x - y) < 1e-5; });
}

void require_same_activation(ModelFile& file, const Model& model) {
    const std::vector<double> expected =
        file.has("activation_samples")
            ? file.numbers("activation_samples", {sample_points().size()})
            : usual_samples(model.settings);
    if (expected.empty() || samples_agree(expected, model.activation_samples(sample_points())))
        return;
    throw OtherActivation(
        file.name + ": it was trained with another " +
        (model.settings.layered ? model.settings.activation + " than nn/layers/"
                                : "forward pass or activation than nn/") +
        " now has, and would give wrong answers. Undo that edit, or train a network with "
        "this program: mnist train --save FILE, and then --model FILE.");
}

// Arrays such as predictions or a loss curve may come along. Weights may not be left behind.
void require_no_spare_weights(const ModelFile& file, const std::vector<Parameter>& parameters) {
    std::string names;
    for (const auto& [name, array, used] : file.entries()) {
        const auto named = [](const std::string& text, const char* part) {
            return text.find(part) != std::string::npos;
        };
        // One number for each unit of a layer, or one for all of it. Whole numbers for each of the
        // ten outputs are counts.
        bool fits_a_layer = array.type == 'f' && array.shape == Shape{1};
        for (const Parameter& parameter : parameters)
            fits_a_layer |= !array.shape.empty() && array.shape[0] == parameter.by_unit().rows() &&
                            (array.type == 'f' || array.shape[0] != digit_classes);
        const bool is_curve =
            array.shape.size() == 1 && (named(name, "loss") || named(name, "acc"));
        const bool is_weights = array.type == 'O' || named(name, "bias") ||
                                name == "hidden_scale" ||
                                (array.type == 'f' && array.shape.size() > 1) ||
                                (fits_a_layer && !is_curve && array.type != 'U');
        if (is_weights && !used) names += (names.empty() ? "" : ", ") + excerpt(name);
    }
    if (!names.empty())
        file.fail("it has weights that its network would not use: " + names +
                  ". For biases or more layers, save it with the arrays layers, activation, "
                  "weight_0, bias_0 and so on, as docs/models.md shows. If they are not weights, "
                  "leave them out.");
}

// Fills in the network's side of the settings. Gives the names that differ from the parameters'.
std::map<std::string, std::string> read_architecture(ModelFile& file, Settings& settings) {
    if (file.has("format_version")) {
        const double version = file.number("format_version");
        if (version != 1 && version != newest_format)
            file.fail("it is in format version " + std::to_string(std::lround(version)) +
                      ", and this program reads versions 1 and 2. Use a newer version of it.");
    }
    settings.layered = !file.has("wih");
    if (settings.layered) {
        settings.layers = file.text("layers");
        settings.activation = file.text("activation");
        return {};
    }

    // Version 1: the report's network, or one of the same shape with biases.
    const std::string activation = file.has("activation") ? file.text("activation") : "";
    settings.activation = activation.empty() ? "relu" : activation;
    const std::string kind = file.has("kind") ? file.text("kind") : "report";
    if (kind != "report" && kind != "modern")
        file.fail("its kind is " + excerpt(kind) +
                  ", not 'report' or 'modern'. See docs/models.md.");
    const Shape shape = file.shape("wih");
    if (shape.size() != 2 || shape[1] != image_pixels || shape[0] == 0)
        file.fail("wih has shape " + shape_text(shape) +
                  ", but must have (hidden, 784). See docs/models.md.");
    settings.layers = "dense" + std::to_string(shape[0]);
    settings.layered = kind == "modern";
    if (settings.layered)
        return {{"weight_0", "wih"},
                {"bias_0", "hidden_bias"},
                {"weight_1", "who"},
                {"bias_1", "output_bias"}};
    if (!activation.empty() && activation != "sigmoid")
        file.fail("its activation is " + excerpt(activation) +
                  ", but the report's network has sigmoids. Save it with the arrays layers, "
                  "weight_0, bias_0 and so on, as docs/models.md shows.");
    return {};
}

// From another seed, so that any weights that the file lacks come out different.
bool comes_back(const Model& model, ModelFile file) {
    const auto copy = from_file(std::move(file), {.seed = model.settings.seed + 1});
    const Digits picture = one_picture([](int i) { return i * 37 % 256; });
    return query(*copy, picture) == query(model, picture);
}

// The file's bytes, once they are seen to give the same network back.
std::string checked_bytes(Model& model, const std::string& path) {
    std::vector<std::string> names;
    for (const Parameter& parameter : model.parameters()) names.push_back(parameter.name);
    require_fit_to_save(path, names);
    std::string bytes = to_file(model, path).bytes();
    Input trial(path + " cannot be saved", bytes_of(bytes));
    if (comes_back(model, ModelFile::read(trial))) return bytes;
    trial.fail(
        "the network has weights that its weights() does not list. Add them there, in "
        "nn/network.h or in the new layer.");
}

}  // namespace

ModelFile to_file(Model& model, const std::string& name) {
    ModelFile file(name);
    model.describe_in(file);
    const InputScale scale = model.unusual_scale.value_or(usual_scale(model));
    if (scale.scale != 1 || scale.offset != 0 || file.has("kind")) {
        file.add("input_scale", SavedArray::number(scale.scale));
        file.add("input_offset", SavedArray::number(scale.offset));
    }
    const std::vector<double> samples = model.activation_samples(sample_points());
    if (!samples_agree(samples, usual_samples(model.settings)))
        file.add("activation_samples", {{samples.size()}, samples});
    for (const Parameter& parameter : model.parameters())
        file.add(parameter.name, array_of(parameter));
    return file;
}

std::unique_ptr<Model> from_file(ModelFile file, Settings training) {
    const std::map<std::string, std::string> old_names = read_architecture(file, training);
    std::unique_ptr<Model> model;
    try {
        model = make_model(training);
    } catch (const std::invalid_argument& error) {
        file.fail(std::string(error.what()) + ".");
    }
    model->source = file.name;
    require_same_activation(file, *model);

    const std::vector<Parameter> parameters = model->parameters();
    for (const Parameter& parameter : parameters) {
        const auto old = old_names.find(parameter.name);
        fill_from(file, old == old_names.end() ? parameter.name : old->second, parameter);
    }
    if (file.has("wih") && file.has("hidden_scale"))
        model->set_hidden_scale(file.number("hidden_scale"));
    require_no_spare_weights(file, parameters);

    InputScale scale = training.layered ? InputScale{1, 0} : InputScale{0.99, 0.01};
    if (file.has("input_scale")) scale.scale = file.number("input_scale");
    if (file.has("input_offset")) scale.offset = file.number("input_offset");
    const InputScale usual = usual_scale(*model);
    if (scale.scale != usual.scale || scale.offset != usual.offset) model->unusual_scale = scale;
    return model;
}

bool lists_all_its_weights(Model& model) {
    return comes_back(model, to_file(model, "the network"));
}

void require_savable(Model& model, const std::string& path) {
    checked_bytes(model, path);
}

void save(Model& model, const std::string& path) {
    replace_file(path, checked_bytes(model, path));
}
