// mnist train: one network with any settings, or several that then vote.
#include "cli/commands/commands.h"
#include "cli/networks.h"
#include "cli/output/results.h"
#include "nn/inspect/evaluation.h"
#include "nn/run/saved.h"

namespace cli {

namespace {

Scorecard train_one(Runner& runner, Model& model, const std::string& name,
                    const std::string& title) {
    const Digits& digits = runner.data().training;
    const Settings settings = model.as_built();
    say_settings(runner, settings, describe_training(settings, digits.size()));
    Progress progress(title);
    Scorecard scorecard = runner.run(runner.add_series(name, title), model, digits, progress);
    progress.erase();
    note_timing(runner);
    if (const std::string& path = runner.page.options.save; !path.empty()) {
        save(model, path);
        note("Saved as " + printable(path));
    }
    say_score(runner);
    return scorecard;
}

}  // namespace

void train_command(const Options& options) {
    const bool several = options.seeds > 1;
    std::unique_ptr<Model> model = start_model(options);
    if (several) require_randomness(options, {model->settings});
    if (!options.save.empty()) require_savable(*model, options.save);
    Runner runner(options, read_data(options));
    if (!model->source.empty()) runner.page.say(describe_source(*model));
    if (!several) {
        const std::string& optimizer = model->settings.optimizer;
        return finish_with_evaluation(
            runner, train_one(runner, *model, optimizer, optimizer_kind(optimizer).title));
    }

    Matrix votes = 0;
    std::vector<double> accuracies;
    for (std::size_t repeat = 0; repeat < options.seeds; ++repeat) {
        if (repeat > 0) model = start_model(options, repeat);
        const std::string seed = std::to_string(model->settings.seed);
        const Scorecard scorecard = train_one(runner, *model, "seed" + seed, "Seed " + seed);
        accuracies.push_back(scorecard.accuracy);
        votes = votes + scorecard.outputs;
    }

    // Networks from different seeds go wrong on different digits, and outvote one another.
    runner.page.say("The vote takes the mean of their ten outputs.");
    const Scorecard vote = score(votes / options.seeds, runner.data().test);
    runner.add_score(runner.add_series("vote", "Their vote"), vote, running_accuracy(vote), {});
    say_score(runner);
    const Spread spread = spread_of(accuracies);
    finish_with_evaluation(runner, vote,
                           format("Mean of the %d networks: %.3f%% +- %.3f (standard deviation)",
                                  {options.seeds, spread.mean, spread.deviation}));
}

}  // namespace cli
