// A network of layers as a Model.
#pragma once

#include "nn/layers/layered_network.h"
#include "nn/run/model.h"

class LayeredModel : public Model {
public:
    explicit LayeredModel(const Settings& chosen);

    Matrix usual_inputs(const Digits& digits) const override;
    Matrix usual_targets(const Digits& digits) const override;

    Matrix query(const Matrix& inputs) const override { return network.query(inputs); }
    double train(const Matrix& inputs, const Matrix& targets, double rate) override;
    Trace trace(const Matrix& inputs, const Matrix& targets, double rate) override;

    std::vector<Parameter> parameters() override;
    Settings as_built() override;
    Random& random() override { return network.random; }
    std::string loss_name() const override { return "the cross-entropy"; }
    double loss_of_guessing() const override;

    void describe_in(ModelFile& file) const override;
    void set_hidden_scale(double scale) override;
    std::vector<double> activation_samples(const std::vector<double>& inputs) const override;

private:
    LayeredNetwork network;
};
