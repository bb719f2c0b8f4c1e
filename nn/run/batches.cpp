#include "nn/run/batches.h"

#include <algorithm>
#include <numeric>

#include "matrix/tuned/threads.h"
#include "nn/run/distortion.h"

BatchLoader::BatchLoader(const Digits& training_digits, Settings chosen)
    : digits(training_digits),
      settings(std::move(chosen)),
      full_rate(learning_rate(settings)),
      steps_per_epoch((digits.size() + settings.batch - 1) / settings.batch),
      order(digits.size()),
      shuffle_random(stream_for(Purpose::shuffle, settings.seed)),
      distortion_random(stream_for(Purpose::distortion, settings.seed)) {
    std::iota(order.begin(), order.end(), 0);
}

const Batch& BatchLoader::next() {
    const std::size_t start = steps_done % steps_per_epoch * settings.batch;
    const std::size_t count = std::min(settings.batch, digits.size() - start);
    if (start == 0 && settings.shuffle)
        shuffle(order.size(), shuffle_random,
                [&](auto a, auto b) { std::swap(order[a], order[b]); });

    // Each digit's distortion has its own seed, so it does not matter which thread does it.
    const bool distorting = settings.affine > 0 || settings.elastic > 0;
    const std::uint64_t first_seed = distorting ? distortion_random.uniform() * 0x1p53 : 0;

    batch.digits.pixels.resize(count * image_pixels);
    batch.digits.labels.resize(count);
    share_rows(count, image_pixels * (distorting ? 20 : 2),
               [&](std::size_t first, std::size_t last) {
                   for (std::size_t d = first; d < last; ++d) {
                       const auto image = digits.image(order[start + d]);
                       std::uint8_t* copy = &batch.digits.pixels[d * image_pixels];
                       if (distorting) {
                           distort(image, settings.affine, settings.elastic, first_seed + d, copy);
                       } else {
                           std::copy(image.begin(), image.end(), copy);
                       }
                   }
               });
    for (std::size_t d = 0; d < count; ++d)
        batch.digits.labels[d] = digits.labels[order[start + d]];
    batch.learning_rate = scheduled_rate();
    ++steps_done;
    return batch;
}

// The linear schedule climbs to the full rate while the optimizer gets its bearings, and then
// falls towards zero, so that the weights settle where a constant rate would keep them jittering.
double BatchLoader::scheduled_rate() const {
    if (settings.schedule == Schedule::constant) return full_rate;
    constexpr double warm_up = 0.2;
    const double progress = (steps_done + 0.5) / total_steps();
    return full_rate * std::min(progress / warm_up, (1 - progress) / (1 - warm_up));
}
