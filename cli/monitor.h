// Watches a run for the user: records its curves and shows its progress.
#pragma once

#include "cli/console.h"
#include "nn/history.h"

namespace cli {

class Monitor : public Recorder {
public:
    Monitor(Network& watched, const Feed& its_feed, const Digits& test_digits);

    void after_step(const Batch& batch, const Step& step) override;

private:
    const Feed& steps;
    const std::string title;
    Progress progress;
};

}  // namespace cli
