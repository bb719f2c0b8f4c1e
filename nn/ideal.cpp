// Runs the network backwards. Training holds the picture still and moves the weights downhill.
// Here the weights are held still, the errors go one layer further back, and the pixels move.
#include "nn/ideal.h"

#include <algorithm>
#include <cmath>

#include "nn/activation.h"
#include "nn/probe.h"
#include "nn/saved.h"
#include "nn/training.h"

namespace {

constexpr int rounds = 200;
constexpr Real stride = 20;    // the furthest that a pixel moves in a round, out of 255
constexpr Real fading = 0.02;  // ink that does not keep helping fades away

// Which way each pixel should move, with a row for each picture.
Matrix pixel_errors(Network& network, const Digits& pictures) {
    const Step step = network.train(inputs_for(pictures, network.encoding),
                                    targets_for(pictures, network.encoding), 0);
    const bool sigmoids = network.settings.network == NetworkKind::report;
    const Matrix slopes =
        sigmoids ? sigmoid_slope(step.hidden_outputs) : relu_slope(step.hidden_outputs);
    const Matrix deltas = as_in_report(network, step.hidden_errors * slopes);
    return dot(transpose(deltas), as_in_report(network, network.parameters()[0].weights));
}

}  // namespace

Digits ideal_digits(const Model& model) {
    const std::unique_ptr<Network> network = from_model(model);
    freeze(*network);
    network->encoding.wrong_target = 0;  // never satisfied, so the pictures keep improving
    network->encoding.right_target = 1;

    Digits pictures;
    pictures.pixels.resize(digit_classes * image_pixels);
    for (std::uint8_t label = 0; label < digit_classes; ++label) pictures.labels.push_back(label);

    Matrix ink(digit_classes, image_pixels);
    for (int round = 0; round < rounds; ++round) {
        const Matrix errors = pixel_errors(*network, pictures);
        for (std::size_t d = 0; d < digit_classes; ++d) {
            Real steepest = 0;
            for (std::size_t p = 0; p < image_pixels; ++p)
                steepest = std::max(steepest, std::abs(errors(d, p)));
            if (steepest == 0 || !std::isfinite(steepest)) continue;
            for (std::size_t p = 0; p < image_pixels; ++p) {
                const Real moved = (1 - fading) * ink(d, p) + stride * (errors(d, p) / steepest);
                ink(d, p) = std::clamp<Real>(moved, 0, 255);
                pictures.pixels[d * image_pixels + p] = std::lround(ink(d, p));
            }
        }
    }
    return pictures;
}
