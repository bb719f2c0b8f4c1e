// The lab report's script, top to bottom: read the digits, set up a network, train it, test it,
// show a digit, and plot. The report has it twice, once for each optimizer; here it is a function.
//
// The rest of the report is here, in its own order (docs/walkthrough.md goes with you):
//     nn/network.cpp    forward pass, errors, gradients; with activation.cpp and dropout.cpp
//     optim/adam.cpp    the update; and optim/adagrad.cpp
//     nn/training.cpp   the training loop and the scorecard
//     matrix/matrix.h   the NumPy operations that all of it is written in
#include "cli/commands/commands.h"
#include "cli/output/lab_report.h"
#include "nn/network.h"
#include "nn/training.h"

// `report` holds the digits and does all the printing and plotting, in place of matplotlib.
void experiment(const char* optimizer, double learning_rate, cli::LabReport& report) {
    // Set the network's parameters (定义神经网络参数). `./mnist train` takes them as options.
    const std::size_t input_nodes = 784;
    const std::size_t hidden_nodes = 200;
    const std::size_t output_nodes = 10;
    const double dropout_rate = 0.2;
    NetworkOptions options = report.options_from_command_line();  // any --seed or --fix
    options.optimizer.name = optimizer;

    // Create the network (创建神经网络实例).
    NeuralNetwork n(input_nodes, hidden_nodes, output_nodes, learning_rate, dropout_rate, options);

    // Train it (训练神经网络), with a progress bar and a record of the learning curves.
    train(n, report.training_digits(), report.watch(n, options));

    // Test it, and give its accuracy (计算模型准确率, 计算并输出最终准确率).
    const Scorecard scorecard = test(n, report.test_digits());
    report.add_accuracy(scorecard, running_accuracy(scorecard));

    // Draw a random test digit with both of its labels (随机选择一个测试样本并绘制图形).
    report.show_random_digit(scorecard);
}

void run_report(const cli::Options& options) {
    // Read the training digits and the test digits (读取训练数据, 读取测试数据).
    cli::LabReport report(options);

    // The report's two experiments, each with its learning rate.
    experiment("adam", 0.001, report);
    experiment("adagrad", 0.1, report);

    // Plot both experiments in one figure (绘制准确率随训练次数的变化图).
    report.plot();
}

int main(int argc, char** argv) {
    return cli::run(argc, argv, run_report);  // plain ./mnist is run_report; cli/ has the rest
}
