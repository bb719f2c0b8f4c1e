// mnist show layers N: what each layer of a saved network makes of a test digit.
#include <algorithm>
#include <utility>

#include "cli/commands/commands.h"
#include "cli/commands/show/digit.h"
#include "cli/networks.h"
#include "nn/layers/layers.h"

namespace cli {

namespace {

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

}  // namespace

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

}  // namespace cli
