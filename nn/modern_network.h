#pragma once

#include "nn/network.h"

class ModernNetwork : public Network {
public:
    explicit ModernNetwork(const Settings& chosen);

    Step train(const Matrix& inputs, const Matrix& targets, Real learning_rate) override;
    Matrix query(const Matrix& inputs) const override;
    std::vector<Parameter> parameters() override {
        return {{"wih", wih, wih_optimizer},
                {"who", who, who_optimizer},
                {"hidden_bias", hidden_bias, hidden_bias_optimizer},
                {"output_bias", output_bias, output_bias_optimizer}};
    }

private:
    Matrix wih, who;                  // 784 x 200 and 200 x 10
    Matrix hidden_bias, output_bias;  // 1 x 200 and 1 x 10
    std::unique_ptr<Optimizer> wih_optimizer, who_optimizer;
    std::unique_ptr<Optimizer> hidden_bias_optimizer, output_bias_optimizer;
};
