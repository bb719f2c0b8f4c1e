// What training calls after each step: it records the curves, and shows the user how it is going.
#pragma once

#include "cli/output/page.h"
#include "nn/inspect/history.h"

namespace cli {

struct Monitor {
    Recorder recorder;
    History& curves;  // which it keeps up to date
    Progress& progress;
    Page& page;

    void operator()(double loss, std::size_t digits) {
        recorder.after_step(loss, digits);
        const History& now = recorder.history();
        const std::vector<Point>& scores = now.test_accuracy;
        if (progress.advance_to(1.0 * recorder.step() / recorder.total_steps()))
            progress.show(format("loss %.4f", {recorder.recent_loss()}) +
                          (scores.empty() ? "" : format(", %.2f%% right", {scores.back().y})));
        if (now.loss.size() > curves.loss.size() || scores.size() > curves.test_accuracy.size()) {
            curves = now;
            page.preview();
        }
        if (recorder.step() < recorder.total_steps() || progress.parts > 1) return;
        const double measuring = recorder.seconds_measuring();
        progress.erase();
        note(format("%s: %s in %.3f s, and %.3f s of measuring",
                    {progress.label, counted(recorder.step(), "step"),
                     progress.seconds() - measuring, measuring}));
    }
};

}  // namespace cli
