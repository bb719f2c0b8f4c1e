// mnist train: one network with any settings, or several that then vote. mnist test: a saved one.
#include "cli/commands/commands.h"
#include "cli/networks.h"
#include "cli/output/results.h"
#include "data/load.h"
#include "nn/inspect/evaluation.h"
#include "nn/run/saved.h"

namespace cli {

void train_command(const Options& options) {
    const bool several = options.seeds > 1;
    std::unique_ptr<Model> model = start_model(options);
    if (several) require_randomness(options, {model->settings});
    if (!options.save.empty()) require_savable(*model, options.save);
    Results results(options, read_data(options));
    if (!model->source.empty()) results.page.say(describe_source(*model));

    Matrix votes = 0;
    std::vector<double> accuracies;
    for (std::size_t repeat = 0; repeat < options.seeds; ++repeat) {
        if (repeat > 0) model = start_model(options, repeat);
        const Settings& settings = model->settings;
        Monitor monitor = results.begin_training(
            several ? format("seed%d", {settings.seed}) : settings.optimizer,
            several ? format("Seed %d", {settings.seed}) : optimizer_kind(settings.optimizer).title,
            *model);
        train(*model, results.data.training, std::ref(monitor));
        if (!options.save.empty()) {
            save(*model, options.save);
            note("Saved as " + printable(options.save));
        }

        const Scorecard& scorecard = monitor.recorder.scorecard();
        results.add(scorecard, running_accuracy(scorecard), model.get());
        if (!several) return results.evaluate(scorecard);
        accuracies.push_back(scorecard.accuracy);
        votes = votes + scorecard.outputs;
    }

    // Networks from different seeds go wrong on different digits, and outvote one another.
    const Spread spread = spread_of(accuracies);
    results.add_summary(format("Mean of the %d networks: %.3f%% +- %.3f (standard deviation)",
                               {options.seeds, spread.mean, spread.deviation}));
    results.page.say("The vote takes the mean of their ten outputs.");
    const Scorecard vote = score(votes / options.seeds, results.data.test);
    results.begin("vote", "Their vote");
    results.add(vote, running_accuracy(vote), nullptr);
    results.evaluate(vote);
}

void test_command(const Options& options) {
    if (is_given(options.given, "--seed") && is_given(options.given, "--sample"))
        throw UsageError("--seed only picks the digit to draw here, so it cannot go with --sample");
    const std::unique_ptr<Model> model = read_model(options);
    Data data = read_test_data(options);
    require_labels(data.test);
    const Scorecard scorecard = test(*model, data.test);

    Results results(options, std::move(data));
    results.page.say(describe_source(*model));
    results.begin("saved", "Saved network");
    results.add(scorecard, running_accuracy(scorecard), model.get());
    results.evaluate(scorecard);
}

}  // namespace cli
