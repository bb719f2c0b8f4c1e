// mnist show digit, layers, weights and ideal: four ways to look at a saved network.
#include <algorithm>
#include <numeric>
#include <utility>

#include "cli/commands/commands.h"
#include "cli/inputs.h"
#include "cli/networks.h"
#include "cli/output/page.h"
#include "nn/inspect/ideal.h"
#include "nn/layers/layers.h"

namespace cli {

namespace {

// Shows test digit N beside the network's outputs, and gives it. Its picture takes this width.
Digits show_test_digit(Page& page, Model& model, double width) {
    Options options = page.options;
    try {
        options.sample = whole_number(options.operands[0], 0, 1'000'000'000);
    } catch (const UsageError& error) {
        throw UsageError(format("N %s", {error.what()}));
    }
    const Data data = read_test_data(options);
    const std::size_t index = choose_sample(options, data.test);
    Digits digit = slice(data.test, index, index + 1);
    const Image image = image_of(digit.image(0));
    const Matrix outputs = query(model, digit);
    const std::string title = format(
        "Test picture %d: %s, predicted label %d",
        {index, digit.labels.empty() ? "no label" : format("true label %d", {digit.labels[0]}),
         argmax(outputs, 0)});

    page.say(join(data.notes, " ") + " " + describe_source(model));
    page.say(title);
    page.write(draw_with_outputs(image, outputs, 0));
    page.plot(Gallery{.name = "digit", .title = title, .tiles = {{image}}, .width = width});
    return digit;
}

// One depth of a row of this shape, scaled so that its largest number is 1 or -1. A row of
// plain units is folded into a strip.
Image map_of(const Matrix& row, Volume shape, std::size_t depth) {
    const bool folded = shape.places() == 1;
    const std::size_t count = folded ? shape.depth : shape.places();
    const std::size_t height = folded ? std::ceil(std::sqrt(count / 8.0)) : shape.height;
    Image image{(count + height - 1) / height, height, {}};
    image.values.resize(image.width * height);
    double largest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        image.values[i] = row(0, folded ? i : i * shape.depth + depth);
        largest = std::max(largest, std::abs(image.values[i]));
    }
    for (double& value : image.values) value /= largest > 0 ? largest : 1;
    return image;
}

Gallery gallery_of(const Stage& stage, const std::string& name, const std::string& title) {
    constexpr std::size_t maps_across = 16, most_maps = 64;
    Gallery gallery{name, title + ": " + to_string(stage.shape)};
    if (sum(minimum(stage.outputs, 0)) < 0) gallery.look = Look::weights;
    const bool has_maps = stage.shape.places() > 1;
    const std::size_t count = has_maps ? std::min(stage.shape.depth, most_maps) : 1;
    for (std::size_t depth = 0; depth < count; ++depth)
        gallery.tiles.push_back({map_of(stage.outputs, stage.shape, depth)});
    gallery.columns = std::min(count, maps_across);
    gallery.width = has_maps ? 1.0 * gallery.columns / maps_across : 0.4;
    return gallery;
}

// The first layer's units, those with the most say in the next weights first.
std::vector<std::size_t> units_by_influence(Model& model, const Parameter& first) {
    std::vector<std::size_t> units(first.by_unit().rows());
    std::iota(units.begin(), units.end(), 0);
    for (const Parameter& next : model.parameters()) {
        if (first.slides || next.name == first.name || next.window.size() != units.size()) continue;
        const Matrix squares = sum(pow(next.by_unit(), 2), 0);
        std::stable_sort(units.begin(), units.end(),
                         [&](auto a, auto b) { return squares(0, a) > squares(0, b); });
        break;
    }
    return units;
}

}  // namespace

void show_digit(const Options& options) {
    Page page(options);
    show_test_digit(page, *read_model(options), 1);
    page.finish();
}

void show_layers(const Options& options) {
    const std::unique_ptr<Model> model = read_model(options, "conv");
    Page page(options);
    const Digits digit = show_test_digit(page, *model, 0.1);
    const std::vector<Stage> stages =
        model->trace(model->inputs_for(digit), Matrix(1, digit_classes), 0).stages;
    page.say(describe_untraced(*model, stages));
    page.write("\n");

    // A layer is shown together with the activation that follows it.
    std::string title;
    for (std::size_t i = 1, shown = 0; i + 2 < stages.size(); ++i) {
        title += (title.empty() ? "" : ", then ") + stages[i].name;
        if (stages[i + 1].slopes.rows() > 0) continue;
        page.show(gallery_of(stages[i], format("layer%03d", {++shown}), std::exchange(title, "")));
    }
    page.plot(OutputBars{query(*model, digit)});
    page.say(
        "Each picture is scaled to its own largest number. Where there are numbers below zero, "
        "they are - and =, or blue, and those above are + and #, or red.");
    page.finish();
}

void show_weights(const Options& options) {
    const std::unique_ptr<Model> model = read_model(options);
    const Parameter first = first_weights(*model);
    const Matrix weights = first.by_unit();
    const std::string noun = first.slides ? "filter" : "unit";
    Gallery gallery{"weights", first.slides ? "What the first layer's filters look for"
                                            : "What the most influential hidden units look for"};
    for (const std::size_t unit : units_by_influence(*model, first))
        if (gallery.tiles.size() < (first.slides ? 64 : 60))
            gallery.tiles.push_back({map_of(slice(weights, unit, unit + 1), first.window, 0),
                                     format("%s %d", {noun, unit})});
    const std::size_t count = gallery.tiles.size();
    gallery.columns = std::min<std::size_t>(count, count <= 16 ? 4 : first.slides ? 8 : 10);
    gallery.look = Look::weights;

    Page page(options);
    page.say(describe_source(*model));
    page.write(draw(gallery, first.slides ? count : 2) +
               format("Ink on + or # excites the %s. Ink on - or = holds it back.\n", {noun}));
    gallery.title += " (red excites, blue holds back)";
    page.plot(gallery);
    page.finish();
}

void show_ideal(const Options& options) {
    const std::unique_ptr<Model> model = read_model(options);
    const Digits ideals = ideal_digits(*model);
    const Matrix outputs = query(*model, ideals);
    Gallery gallery{"ideal", "The picture that the network finds most like each digit", {}, 5};
    for (std::size_t digit = 0; digit < digit_classes; ++digit)
        gallery.tiles.push_back({image_of(ideals.image(digit)),
                                 format("%d: output %.3f", {digit, outputs(digit, digit)})});

    Page page(options);
    page.say(describe_source(*model));
    page.write(draw(gallery, digit_classes));
    page.plot(gallery);
    page.finish();
}

}  // namespace cli
