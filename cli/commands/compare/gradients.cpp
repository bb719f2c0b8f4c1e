// mnist compare gradients: how much of the gradient reaches each layer of a deep network at
// first, and how it then learns.
#include "cli/commands/commands.h"
#include "cli/commands/compare/comparison.h"
#include "cli/networks.h"
#include "nn/inspect/evaluation.h"
#include "nn/inspect/gradient_check.h"
#include "nn/layers/layers.h"

namespace cli {

void compare_gradients(const Options& options) {
    require_effect({{"--activation", ""}}, options);
    Comparison comparison(options);
    Runner& runner = comparison.runner;
    for (const std::string& name : activation_names())
        comparison.enter({"activation_" + name, name, colour_of(name)}, {"--activation", name});
    comparison.begin("Vanishing gradients");

    const Digits digits = even_sample(runner.data().training, 100);
    Plot plot{"gradients", "The gradient at the start"};
    plot.y = {"root mean square", {}, true};
    for (std::size_t c = 0; c < runner.series.size(); ++c) {
        std::vector<std::vector<Point>> sizes(options.seeds);
        for (std::size_t repeat = 0; repeat < options.seeds; ++repeat)
            sizes[repeat] = gradient_sizes(*start_model(comparison.entries[c], repeat), digits);
        plot.curves.push_back(mean_curve(runner.series[c], "_gradients", sizes));
        plot.x = {"layer, from the pixels", Range{0.5, sizes[0].size() + 0.5}};
    }
    comparison.run();
    runner.page.show(plot);
    runner.page.show(table_of(plot, "%.1e"));
    runner.page.write("\n");
    runner.page.file(loss_plot(runner.series));
    runner.page.show(accuracy_plot(runner.series, runner.data().test_name));
    finish_with_table(comparison, final_scores(runner));
}

}  // namespace cli
