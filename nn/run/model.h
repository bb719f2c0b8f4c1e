// Either kind of network, as training, scoring, saving and looking inside all see it.
#pragma once

#include <functional>
#include <map>

#include "data/model_file.h"
#include "matrix/patches.h"
#include "nn/run/batches.h"
#include "nn/training.h"

struct Parameter {
    std::string name;
    Matrix& values;
    const Optimizer& optimizer;
    Volume window = {0, 0, 0};  // the piece of input that a unit has weights for; none if a bias
    bool slides = false;        // over the input, as a filter does
    bool unit_to_a_row = false;
    bool takes_shortcut = false;  // its errors skip the outputs' slope, as the report's do

    Matrix by_unit() const { return unit_to_a_row ? values : transpose(values); }
};

// What the digits have become after one layer, with a row for each.
struct Stage {
    std::string name;
    Volume shape;
    Matrix outputs, errors;
    Matrix slopes = {};                   // if an activation made it
    Matrix mask = {};                     // if units were dropped
    std::string weights = {}, bias = {};  // the names of the parameters that made it, if any
};

// One training step, with everything that it worked out.
struct Trace {
    double loss;
    std::vector<Stage> stages;  // the pixels first; the output sums and the outputs last
    std::map<std::string, Gradient> gradients;
};

// input = pixel / 255 * scale + offset
struct InputScale {
    double scale, offset;
};

class Model {
public:
    explicit Model(Settings chosen) : settings(std::move(chosen)) {}
    virtual ~Model() = default;

    Matrix inputs_for(const Digits& digits) const;
    Matrix targets_for(const Digits& digits) const;
    virtual Matrix usual_inputs(const Digits& digits) const = 0;
    virtual Matrix usual_targets(const Digits& digits) const = 0;

    virtual Matrix query(const Matrix& inputs) const = 0;
    virtual double train(const Matrix& inputs, const Matrix& targets, double rate) = 0;  // the loss
    // The same step, slowly, to be looked at. At a rate of 0 no weight moves.
    virtual Trace trace(const Matrix& inputs, const Matrix& targets, double rate) = 0;

    virtual std::vector<Parameter> parameters() = 0;
    virtual Settings as_built() = 0;  // the settings, as far as the network came to follow them
    virtual Random& random() = 0;     // which draws the dropout masks
    virtual std::string loss_name() const = 0;
    virtual double loss_of_guessing() const = 0;  // with the same outputs for every picture

    // Its side of a saved file, apart from the parameters and the input scale.
    virtual void describe_in(ModelFile& file) const = 0;
    virtual void set_hidden_scale(double scale) = 0;  // which only format version 1 has
    virtual std::vector<double> activation_samples(const std::vector<double>& inputs) const = 0;

    const Settings settings;
    std::optional<InputScale> unusual_scale;  // from a file that does not scale as this kind does
    std::string source;                       // the file that it came from, if any
};

// Throws std::invalid_argument if the settings describe no network that can be trained.
std::unique_ptr<Model> make_model(const Settings& settings);

Parameter find_parameter(Model& model, const std::string& name);
Parameter first_weights(Model& model);  // those that are nearest to the pixels
const Gradient& gradient_of(const Trace& trace, const Parameter& parameter);

double train_step(Model& model, const Batch& batch);
void train(Model& model, const Digits& digits, const AfterStep& after_step = nullptr);

Matrix query(const Model& model, const Digits& digits);  // a row of ten for each digit
Scorecard test(const Model& model, const Digits& digits);
