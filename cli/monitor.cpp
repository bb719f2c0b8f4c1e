#include "cli/monitor.h"

#include "cli/text.h"

namespace cli {

Monitor::Monitor(Network& watched, const Feed& its_feed, const Digits& test_digits)
    : Recorder(watched, its_feed, test_digits),
      steps(its_feed),
      title(optimizer_kind(watched.settings.optimizer).title),
      progress(title) {}

void Monitor::after_step(const Batch& batch, const Step& step) {
    Recorder::after_step(batch, step);
    progress.advance_to(static_cast<double>(steps.step()) / steps.total_steps());
    if (steps.has_more()) return;
    progress.erase();
    note(format("%s: %s in %.3f s, and %.3f s of measuring",
                {title, counted(steps.step(), "step"), progress.seconds() - seconds_measuring(),
                 seconds_measuring()}));
}

}  // namespace cli
