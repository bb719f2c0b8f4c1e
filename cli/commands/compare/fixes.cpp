// mnist compare fixes: the report's network, and then each --fix of it.
#include "cli/commands/commands.h"
#include "cli/commands/compare/comparison.h"

namespace cli {

void compare_fixes(const Options& options) {
    Comparison comparison(options);
    comparison.enter({"fix_none", "the report", 6, Stroke::broad}, {});
    Lines fixes{"gradient", "dropout", "adam", "init", "all"};
    // One that has nothing to act on would only repeat the report's run.
    if (options.settings.dropout_rate == 0) std::erase(fixes, "dropout");
    if (options.settings.optimizer != "adam") std::erase(fixes, "adam");
    for (const std::string& fix : fixes)
        comparison.enter(series_for("fix", fix, comparison.runner.series.size() - 1),
                         {"--fix", fix});
    comparison.begin("The report against the textbook");
    comparison.run();
    finish_with_curves(comparison);
}

}  // namespace cli
