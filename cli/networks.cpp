#include "cli/networks.h"

#include "cli/inputs.h"
#include "data/formats/streams/file.h"
#include "nn/run/saved.h"

namespace cli {

namespace {

// A file of the user's goes before a shipped network of the same name.
ModelFile named_file(const std::string& name) {
    const std::string shipped = bundled("models/" + name + ".npz");
    const bool is_word = name.find_first_of("/\\.") == std::string::npos;
    return ModelFile::read(is_word && !is_file(name) && is_file(shipped) ? shipped : name);
}

}  // namespace

std::unique_ptr<Model> read_model(const Options& options, const std::string& shipped) {
    if (!options.model.empty()) return from_file(named_file(options.model));
    return from_file(ModelFile::read(bundled("models/" + shipped + ".npz")));
}

std::unique_ptr<Model> start_model(const Options& options, std::size_t repeat) {
    Settings settings = options.settings;
    settings.seed += repeat;
    if (!options.model.empty()) return from_file(named_file(options.model), settings);
    try {
        return make_model(settings);
    } catch (const std::invalid_argument& error) {
        throw UsageError(error.what());
    }
}

void require_randomness(const Options& options, const std::vector<Settings>& runs) {
    if (options.model.empty()) return;  // the starting weights are random
    for (const Settings& settings : runs)
        if (settings.shuffle || settings.affine > 0 || settings.elastic > 0 ||
            has_dropout(settings))
            return;
    throw UsageError(
        "every seed would give the same run: a saved network has its weights, and there is no "
        "dropout, shuffling or distortion. Add --shuffle");
}

std::string describe_optimizer(const Settings& settings) {
    return format("%s at rate %g",
                  {optimizer_kind(settings.optimizer).title, learning_rate(settings)});
}

Lines describe_training(const Settings& settings, std::size_t digits) {
    Lines parts{describe_network(settings),
                counted(settings.epochs, "epoch") + " of " + counted(digits, "digit")};
    const auto mention = [&](bool used, const std::string& part) {
        if (used) parts.push_back(part);
    };
    mention(settings.batch > 1, format("batch %d", {std::min(settings.batch, digits)}));
    mention(settings.shuffle, "shuffled");
    mention(settings.schedule == Schedule::linear, "linear schedule");
    mention(settings.weight_decay > 0, format("weight decay %g", {settings.weight_decay}));
    mention(settings.smoothing > 0, format("smoothing %g", {settings.smoothing}));
    mention(settings.affine > 0, format("affine %g", {settings.affine}));
    mention(settings.elastic > 0, format("elastic %g", {settings.elastic}));
    mention(settings.fix.gradient, "fix gradient");
    mention(settings.fix.dropout, "fix dropout");
    mention(settings.fix_adam && settings.optimizer == "adam", "fix adam");
    mention(settings.fix.init, "fix init");
    return parts;
}

std::string describe_source(Model& model) {
    return format("Saved network: %s (%s).",
                  {printable(model.source), describe_network(model.as_built())});
}

std::string describe_untraced(Model& model, const std::vector<Stage>& stages) {
    Lines names;
    for (const Parameter& parameter : model.parameters())
        if (parameter.window.size() > 0) names.push_back(parameter.name);
    for (const Stage& stage : stages) std::erase(names, stage.weights);
    if (names.empty()) return "";
    return "The workings of " + join(names, " and ") +
           " are not shown, but they are in all the numbers here.";
}

}  // namespace cli
