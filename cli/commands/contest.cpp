#include "cli/commands/contest.h"

#include <algorithm>

#include "cli/networks.h"
#include "data/overlap.h"
#include "nn/inspect/evaluation.h"

namespace cli {

namespace {

// Each set lacks the test digits that it trains on. To be compared, all must lack them all.
void share_test_digits(std::vector<Data>& sets) {
    const auto is_cut_otherwise = [&](const Data& set) {
        return set.test_name == "test" && set.test.source == sets[0].test.source &&
               set.test.pixels != sets[0].test.pixels;
    };
    if (std::any_of(sets.begin(), sets.end(), is_cut_otherwise)) {
        for (Data& set : sets)
            for (const Data& other : sets)
                leave_out(set.test, repeated_from(set.test, other.training, other.training.size()));
        sets.back().notes.push_back(format("All are scored on the %s that none is trained on.",
                                           {counted(sets[0].test.size(), "test digit")}));
    }
    for (const Data& set : sets)
        if (set.test.labels != sets[0].test.labels || set.test.size() == 0)
            throw UsageError(
                "these would be scored on different digits; with --test, name one set that none "
                "of them is trained on");
}

// One for each seed.
std::vector<double> last_values(const Learner& learner, std::vector<Point> History::*series) {
    std::vector<double> values;
    for (const History& run : learner.runs)
        if (!(run.*series).empty()) values.push_back((run.*series).back().y);
    return values;
}

std::string mean_and_spread(const std::vector<double>& values, const std::string& field = "%.2f") {
    if (values.empty()) return "";
    const Spread spread = spread_of(values);
    return format(field, {spread.mean}) +
           (values.size() > 1 ? format(" +- %.2f", {spread.deviation}) : "");
}

}  // namespace

Contest::Contest(const Options& options) : page(options), seeds(options.seeds) {
    page.live_plots = [this] { return learning_curves(learners, data().test_name); };
}

const Options& Contest::enter(Learner learner, const Lines& changes) {
    learners.push_back(std::move(learner));
    return entries.emplace_back(read_options(changes, page.options.given));
}

void Contest::begin(const std::string& subject) {
    Lines losses;
    std::vector<Settings> settings;
    for (const Options& entry : entries) {
        const std::unique_ptr<Model> model = start_model(entry);
        settings.push_back(model->as_built());
        losses.push_back(model->loss_name() + format("%g", {model->settings.smoothing}));
    }
    if (seeds > 1 || settings[0].seed != settings.back().seed)
        require_randomness(entries[0], settings);
    read_digits();
    describe(subject, settings);
    if (losses != Lines(losses.size(), losses[0]))
        page.say("They do not all measure the loss alike, so judge them by their accuracy.");
    page.write("\n");
}

// Once, unless each has a file of its own, as a pipe cannot be read twice.
void Contest::read_digits() {
    Options widest = entries[0];
    for (const Options& entry : entries) {
        widest.limit = std::max(widest.limit, entry.limit);
        widest.settings.shuffle &= entry.settings.shuffle;
    }
    for (const Options& entry : entries) {
        if (!sets.empty() && entry.train_file == widest.train_file) break;
        widest.train_file = entry.train_file;
        sets.push_back(read_data(widest));
    }
    share_test_digits(sets);
    for (const Data& set : sets) page.say(join(set.notes, " "));
}

std::size_t Contest::training_size(std::size_t contender) const {
    const std::size_t limit = entries[contender].limit, size = data(contender).training.size();
    return limit > 0 ? std::min(limit, size) : size;
}

void Contest::describe(const std::string& subject, const std::vector<Settings>& settings) {
    std::vector<Lines> own;
    for (const Settings& one : settings) {
        Lines& parts = own.emplace_back(describe_training(one, training_size(own.size())));
        parts.push_back(describe_optimizer(one));
        parts.push_back(format("dropout %g", {one.dropout_rate}));
    }
    Lines common = own[0];
    for (const Lines& parts : own)
        std::erase_if(common, [&](const std::string& part) { return !contains(parts, part); });
    page.say(subject + (common.empty() ? "" : ": ") + join(common, ", ") + ".");
    for (std::size_t c = 0; c < own.size(); ++c) {
        const bool same_network = contains(common, own[c][0]);
        for (const std::string& part : common) std::erase(own[c], part);
        if (own[c].size() > 1 || !same_network)  // more than its title says
            page.say(format("%s: %s.", {learners[c].title, join(own[c], ", ")}));
    }
}

void Contest::run(Scoring scoring, const AfterRun& after_run) {
    Progress progress("Comparing", entries.size() * seeds);
    std::size_t failures = 0;
    std::vector<double> best(sets.size(), -1);
    diagnoses.resize(sets.size());
    for (std::size_t c = 0; c < entries.size(); ++c) {
        const std::size_t set = c % sets.size();
        const bool takes_all = training_size(c) == data(c).training.size();
        const Digits part = slice(data(c).training, 0, takes_all ? 0 : training_size(c));
        const Digits& digits = takes_all ? data(c).training : part;
        try {
            for (std::size_t repeat = 0; repeat < seeds; ++repeat) {
                progress.parts_done = c * seeds + repeat;
                const std::unique_ptr<Model> model = start_model(entries[c], repeat);
                Monitor monitor{Recorder(*model, digits, data(c).test, scoring),
                                learners[c].runs.emplace_back(), progress, page};
                train(*model, digits, std::ref(monitor));
                if (after_run) after_run(c, *model);
                const Scorecard& scorecard = monitor.recorder.scorecard();
                if (scorecard.accuracy <= best[set]) continue;
                best[set] = scorecard.accuracy;
                diagnoses[set] = diagnose(scorecard, data(c), *model);
            }
        } catch (const Diverged&) {
            if (++failures == entries.size()) throw;
            learners[c].runs.clear();
        }
    }
}

Table Contest::scores() const {
    const bool with_training = std::any_of(learners.begin(), learners.end(), [](const auto& one) {
        return !last_values(one, &History::training_accuracy).empty();
    });
    Table table{"scores", ""};
    table.rows = {{"", with_training ? "training %" : "last mean loss", data().test_name + " %",
                   "gain on the first"}};
    const std::vector<double> first = last_values(learners[0], &History::test_accuracy);
    for (const Learner& learner : learners) {
        Lines& row = table.rows.emplace_back(Lines{learner.title, "", "diverged", ""});
        if (learner.runs.empty()) continue;
        row[1] = with_training
                     ? mean_and_spread(last_values(learner, &History::training_accuracy))
                     : format("%.4f", {spread_of(last_values(learner, &History::loss)).mean});
        std::vector<double> values = last_values(learner, &History::test_accuracy);
        row[2] = mean_and_spread(values);

        // Seed for seed, which cancels some of the luck.
        if (first.empty() || &learner == learners.data()) continue;
        for (std::size_t i = 0; i < values.size(); ++i) values[i] -= first[i];
        row[3] = mean_and_spread(values, "%+.2f");
    }
    return table;
}

void Contest::finish(Table table) {
    const std::size_t seed = entries[0].settings.seed;
    if (!table.title.empty()) table.title += ". ";
    if (seeds > 1) {
        table.title += format("Mean over seeds %d to %d; +- is the standard deviation.",
                              {seed, seed + seeds - 1});
    } else if (seed != entries.back().settings.seed) {
        table.title += "These differ by luck alone.";
    } else {
        table.title += format("Seed %d alone, so a difference may be luck: try --seeds 5.", {seed});
    }
    page.show(table);
    std::string summary = draw(table);
    for (std::size_t s = 0; s < sets.size(); ++s) {
        if (diagnoses[s].empty()) continue;
        if (sets.size() > 1) diagnoses[s].insert(0, printable(sets[s].training.source) + ": ");
        page.say(diagnoses[s]);
        summary += wrapped(diagnoses[s]);
    }
    page.finish(summary);
}

}  // namespace cli
