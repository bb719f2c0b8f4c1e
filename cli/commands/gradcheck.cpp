// mnist gradcheck: is each gradient really the downhill slope of the loss?
#include <algorithm>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/networks.h"
#include "nn/inspect/gradient_check.h"
#include "nn/run/saved.h"

namespace cli {

namespace {

std::string verdict_in_words(const GradientCheck& check, const std::string& name) {
    if (check.verdict == Verdict::unmeasurable)
        return name +
               " is zero or too small to measure, which proves nothing. Try another --seed, a "
               "larger --batch, or fewer layers" +
               (single_precision ? ", or build in double." : ".");
    if (check.verdict == Verdict::right) return name + " is the downhill gradient of the loss.";
    const std::string direction =
        check.angle < 0.5
            ? "It points the right way, but its size is wrong."
            : format(
                  "It points %.0f degrees away from it, %s.",
                  {check.angle, check.angle < 90 ? "so a small step along it still lowers the loss"
                                                 : "so it leads uphill"});
    return name + " is NOT the downhill gradient of the loss. " + direction +
           (check.verdict == Verdict::shortcut
                ? " That is the report's known shortcut (docs/errata.md), and no failure."
                : "");
}

// The forward pass is written twice in the report, and an edit may reach only one of the two.
bool query_agrees_with_train(Settings settings, const Digits& digits) {
    settings.dropout_rate = 0;
    const std::unique_ptr<Model> model = make_model(settings);
    const Matrix inputs = model->inputs_for(digits), outputs = model->query(inputs);
    const Trace trace = model->trace(inputs, model->targets_for(digits), 0);
    return mean(abs(trace.stages.back().outputs - outputs)) < 1e-4;
}

}  // namespace

void gradcheck_command(const Options& options) {
    if (is_given(options.given, "--fix", "adam"))
        throw UsageError("--fix adam has no effect unless Adam takes a step");
    if (is_given(options.given, "--fix", "dropout"))
        throw UsageError("--fix dropout has no effect on a gradient: it changes only the testing");
    const std::unique_ptr<Model> model = start_model(options);
    const Digits digits = read_training_data(options).training;
    BatchLoader loader(digits, model->settings);
    constexpr std::size_t most_digits = 4;  // more would only take longer
    const Digits& first = loader.next().digits;
    const Digits batch = slice(first, 0, std::min(first.size(), most_digits));

    std::string table, verdicts;
    bool failed = false;
    const auto add = [&](const GradientCheck& check, const std::string& suffix) {
        const std::string name = check.name + "_grad" + suffix;
        table += format("%-29s%7d%14.8f%14.8f%12.1e\n",
                        {name, check.weights_checked, check.example_backprop,
                         check.example_measured, check.relative_error});
        verdicts += wrapped(verdict_in_words(check, name));
        failed = failed || check.verdict == Verdict::wrong;
    };
    for (const GradientCheck& check : check_gradients(*model, batch)) add(check, "");
    Options fixed = options;
    fixed.settings.fix.gradient = true;
    for (const Parameter& one : model->parameters())
        if (one.takes_shortcut)
            add(check_gradients(*start_model(fixed), batch, one.name)[0], " with --fix gradient");
    if (!lists_all_its_weights(*model))
        verdicts += wrapped(
            "The network has more weights, which were not checked, because its weights() does not "
            "list them. Add them there, in nn/network.h or in the new layer.");
    if (!query_agrees_with_train(model->settings, batch))
        verdicts += wrapped(
            "With no dropout, query() does NOT give the outputs that train() gives, so the network "
            "is not tested as it was trained. Make the same edit in both.");

    print(wrapped(format(
        "Each weight w is nudged by h = %g each way, on %s of the first step, with the dropout "
        "mask held fixed. The downhill slope is measured as (loss(w - h) - loss(w + h)) / 2h, "
        "where the loss is %s. Back-propagation should agree, to a relative error under %g.",
        {gradient_nudge, counted(batch.size(), "digit"), model->loss_name(), gradient_tolerance})));
    print(format("\n%36s%28s%12s\n%36s%14s%14s%12s\n",
                 {"weights", "at the steepest weight", "relative", "checked", "backprop",
                  "measured", "error"}) +
          table + "\n" + verdicts);
    if (failed)
        throw std::runtime_error(
            "a gradient is wrong. Look at the backward pass of the last one that fails, and at the "
            "slopes that it uses.");
}

}  // namespace cli
