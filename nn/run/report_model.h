// The report's network as a Model.
#pragma once

#include "nn/run/model.h"

class ReportModel : public Model {
public:
    explicit ReportModel(const Settings& chosen);
    ReportModel(NeuralNetwork& borrowed, const Settings& chosen) : Model(chosen), n(borrowed) {}

    Matrix usual_inputs(const Digits& digits) const override { return ::inputs_for(digits); }
    Matrix usual_targets(const Digits& digits) const override { return ::targets_for(digits); }

    Matrix query(const Matrix& inputs) const override { return n.query(inputs); }
    double train(const Matrix& inputs, const Matrix& targets, double rate) override;
    Trace trace(const Matrix& inputs, const Matrix& targets, double rate) override;

    std::vector<Parameter> parameters() override;
    Settings as_built() override;
    Random& random() override { return n.random; }
    std::string loss_name() const override { return "half the sum of squared errors"; }
    double loss_of_guessing() const override { return 0.9 * 0.98 * 0.98 / 2; }

    void describe_in(ModelFile& file) const override;
    void set_hidden_scale(double scale) override;
    std::vector<double> activation_samples(const std::vector<double>& inputs) const override;

private:
    Matrix measured_slopes(const Matrix& inputs, const Matrix& targets, const Matrix& wih,
                           const Random& dropping);

    std::unique_ptr<NeuralNetwork> owned, twin;

public:
    NeuralNetwork& n;
};
