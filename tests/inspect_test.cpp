// Looking inside any network: gradcheck, explain and show.
#include "cli/networks.h"
#include "nn/inspect/gradient_check.h"
#include "nn/inspect/ideal.h"
#include "nn/run/layered_model.h"
#include "nn/run/report_model.h"
#include "nn/run/saved.h"
#include "tests/calculator.h"
#include "tests/numbers.h"
#include "tests/outputs.h"

namespace {

using cli::Lines;
using cli::split;

void only_the_reports_wih_grad_is_not_a_gradient() {
    const auto checks = [](const Settings& settings) {
        return check_gradients(*make_model(settings), some_digits(settings.batch));
    };
    const auto report = checks({.layers = "dense12"});
    CHECK(report[0].relative_error > 0.5 && report[0].verdict == Verdict::shortcut);
    CHECK(report[1].verdict == Verdict::right);
    for (const Settings& settings :
         {Settings{.layers = "dense12", .fix = {.gradient = true}, .batch = 3},
          Settings{.layered = true, .layers = "dense12", .batch = 3, .smoothing = 0.1}})
        for (const GradientCheck& result : checks(settings))
            check(result.verdict == Verdict::right, result.name);

    const auto all_dropped = checks({.layers = "dense1", .dropout_rate = 0.99});
    CHECK(all_dropped[1].verdict == Verdict::unmeasurable);
}

void gradcheck_passes_for_any_list() {
    const std::pair<std::string, std::string> networks[] = {
        {"", "relu"},
        {"dense7,dense4,dense5", "tanh"},
        {"dense9,dense8,dense9", "relu"},
        {in_double ? "dense6,dense6,dense6,dense6,dense6,dense6" : "dense6,dense6,dense6",
         "sigmoid"},
        {"pool", "relu"},
        {"pool,pool,conv2x3,dense8", "relu"},
        {"pool,pool,pool,pool,dense5", "tanh"},
        {"conv4x2,pool,pool,conv3x3,pool", "relu"},
        {"conv4x2,pool,pool,conv3x3,pool", "sigmoid"},
        {"conv1x2,pool,pool,conv1x3", "tanh"},
        {"conv28x3,conv1x4", "tanh"},
        {"dense5,conv1x6", "relu"},
        {"pool,conv3x2,conv3x2,conv3x2,dense9", "relu"}};
    for (const auto& [layers, activation] : networks) {
        // Blank paper and full ink both give ties in pooling.
        const auto model = make_model(
            {.layered = true, .layers = layers, .activation = activation, .dropout_rate = 0.2});
        for (const GradientCheck& result : check_gradients(*model, some_digits(2)))
            check(result.verdict == Verdict::right,
                  cli::format("%s of %s with %s: verdict %d, error %g",
                              {result.name, layers, activation, static_cast<int>(result.verdict),
                               result.relative_error}));
    }
}

// Thousands of ReLUs and pools hang on each first filter, so a float's large nudges cross kinks.
void kinks_are_not_taken_for_slips() {
    output_of(
        "gradcheck --threads 1 --data small --layers conv5x16,pool,conv5x32,pool,dense128 --seed "
        "2");

    // Here every sum on blank paper lies closer to the ReLU's kink than the smallest nudge.
    const auto model = make_model({.layered = true, .layers = "conv5x2,pool"});
    find_parameter(*model, "bias_0").values = {{1e-9, 0.1}};
    for (const GradientCheck& result : check_gradients(*model, some_digits(1)))
        check(result.verdict == Verdict::right, result.name);
}

void a_gradient_that_has_faded_away_is_not_called_wrong() {
    const auto model = make_model({.layered = true,
                                   .layers = "pool,pool," + cli::join(Lines(20, "dense3"), ","),
                                   .activation = "sigmoid",
                                   .dropout_rate = 0});
    const auto results = check_gradients(*model, some_digits(1));
    for (const GradientCheck& result : results)
        check(result.verdict != Verdict::wrong, result.name);
    CHECK(results.front().verdict == Verdict::unmeasurable &&
          results.back().verdict == Verdict::right);
}

// A network whose backward pass has a slip in one gradient.
template <class Kind>
struct Slipped : Kind {
    using Kind::Kind;
    Trace trace(const Matrix& inputs, const Matrix& targets, double rate) override {
        Trace result = Kind::trace(inputs, targets, rate);
        result.gradients[name] = Matrix(result.gradients[name]) * factor;
        return result;
    }
    std::string name;
    Real factor = 1;
};

template <class Kind>
void check_slips_are_found(const Settings& settings) {
    Slipped<Kind> model(settings);
    for (const double factor : {in_double ? 1.0001 : 1.1, -1.0, 0.0, std::nan("")}) {
        for (const Parameter& parameter : model.parameters()) {
            model.name = parameter.name;
            model.factor = factor;
            for (const GradientCheck& result : check_gradients(model, some_digits(1)))
                check((result.verdict == Verdict::wrong) == (result.name == parameter.name),
                      cli::format("%s, with %s times %g", {result.name, parameter.name, factor}));
        }
    }
}

void gradcheck_finds_each_slip_and_does_not_take_it_for_the_shortcut() {
    check_slips_are_found<ReportModel>({.layers = "dense3", .dropout_rate = 0});
    check_slips_are_found<LayeredModel>({.layered = true, .layers = "pool,pool,conv3x2,pool"});
}

// The report's network, once the reader has listed a second hidden layer and a bias in weights().
struct Deepened : ReportModel {
    using ReportModel::ReportModel;
    std::vector<Parameter> parameters() override {
        std::vector<Parameter> all = ReportModel::parameters();
        all.push_back({"whh", whh, all[0].optimizer});
        all.push_back({"bias", bias, all[0].optimizer});
        return all;
    }
    Matrix whh = Matrix(7, 12), bias = Matrix(12, 1);
};

void a_layer_added_by_hand_is_in_the_description() {
    Deepened model({.layers = "dense12"});
    check_contains(cli::describe_source(model), "784-12-7-10");
}

void gradcheck_gives_its_verdicts_in_words() {
    const std::string text = output_of("gradcheck --data small --hidden 20");
    for (const char* verdict : {"who_grad is the downhill", "wih_grad is NOT", "known shortcut",
                                "wih_grad with --fix gradient is the downhill"})
        check_contains(unwrapped(text), verdict);
    CHECK(occurrences(text, "NOT") == 1 && occurrences(text, "weights()") == 0);
}

void the_arithmetic_of_explain_adds_up() {
    const std::pair<std::string, std::size_t> cases[] = {
        {"", 6},
        {"--step 7", 6},
        {"--step 250 --fix all", 6},
        {"--step 9 --optimizer adagrad", 3},
        {"--step 3 --network modern", 6},
        {"--step 4 --recipe fast", 7},
        {"--step 2 --batch 5", 6},
        {"--optimizer momentum", 1},
        {"--step 5 --hidden 30,20 --activation tanh --dropout 0", 6},
        {"--step 5 --hidden 30,20,10 --activation sigmoid --batch 3", 6},
        {"--step 3 --layers pool,dense9", 6},
        {"--step 3 --recipe conv", 8},
        {"--step 9 --layers conv3x4,conv2x3 --activation tanh", 7},
        {"--step 9 --layers pool,conv4x3,pool,dense9 --optimizer adagrad --batch 2", 4},
        {"--step 9 --layers conv1x2,pool --activation sigmoid", 7},
        {"--step 9 --layers conv28x5", 7},
        {"--step 2 --model best", 6}};
    for (const auto& [options, sums] : cases) {
        const std::string text = output_of("explain --data small " + options);
        const Lines lines = split(text, '\n');
        const bool has_patch = options.find("conv") != std::string::npos;
        check(has_patch || lines.size() <= (options.find(',') < options.size() ? 60 : 49),
              "too long: " + options);
        check(occurrences(text, "no longer follows") == 0, text);
        CHECK(occurrences(text, "on the patch") == has_patch);
        std::size_t checked = 0;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            if (!lines[i].starts_with("        = ")) continue;
            std::string sum = lines[i];
            while (occurrences(sum, "=") < 2) sum += lines.at(++i);
            const Lines parts = split(sum, '=');
            const double printed = std::stod(parts[2]);
            check_near(Calculator(parts[1]).sum(), printed, 1e-4 * std::abs(printed), sum);
            ++checked;
        }
        check_near(checked, sums, 0, "sums in explain " + options);
    }
}

void explain_ends_at_the_weight_that_training_reaches() {
    for (const auto& [options, name] : {std::pair<std::string, std::string>{"", "wih"},
                                        {" --hidden 20,10", "weight_0"},
                                        {" --layers conv5x3,pool,dense9 --dropout 0", "weight_0"},
                                        {" --layers conv5x3,pool,dense9", "weight_0"}}) {
        const std::string text = output_of("explain --data small --step 40" + options);
        output_of("train --data small --limit 40 --save forty.npz" + options);
        const Lines place = split(from(name + "(", text).substr(name.size() + 1), ',');
        const auto trained = from_file(ModelFile::read("forty.npz"));
        check_near(
            std::stod(split(text, '=').back()),
            find_parameter(*trained, name).values(std::stoul(place[0]), std::stoul(place[1])), 1e-7,
            "the new weight with" + options);
    }
}

void show_draws_any_network() {
    struct Case {
        std::string options, first_unit;
        Lines stages;
    };
    const Case cases[] = {
        {"--hidden 9 --fix dropout --dropout 0.5", "unit", {"hidden_outputs: 9"}},
        {"--hidden 12,7 --activation tanh",
         "unit",
         {"dense12, then tanh: 12", "dense7, then tanh: 7"}},
        {"--layers conv4x3,pool,conv3x2",
         "filter 2",
         {"conv4x3: 25 x 25 x 3", "pool, then relu: 12 x 12 x 3",
          "conv3x2, then relu: 10 x 10 x 2"}},
        {"--layers pool,pool,dense1", "unit 0", {"pool: 14 x 14 x 1", "pool: 7 x 7 x 1"}},
        {"--layers conv28x2,conv1x3",
         "filter 1",
         {"conv28x2, then relu: 2", "conv1x3, then relu: 3"}}};
    for (const auto& [options, first_unit, stages] : cases) {
        output_of("train --data small --learning-rate 0.01 --save shown.npz " + options);
        const auto show = [](const std::string& what) {
            const std::string text = output_of("show " + what + " --model shown.npz --text");
            for (const std::string& line : split(text, '\n')) check(line.size() <= 80, line);
            check_contains(text, "shown.npz");
            return unwrapped(text);
        };
        check_contains(show("weights"), first_unit);
        CHECK(occurrences(show("ideal"), ": output ") == 10);

        std::string layers = show("layers 5 --data small");
        const Matrix outputs = query(*from_file(ModelFile::read("shown.npz")), some_digits(6));
        for (std::size_t digit = 0; digit < digit_classes; ++digit)
            check_contains(layers, cli::format(" %d %.4f ", {digit, outputs(5, digit)}));
        for (const std::string& stage : stages) layers = from(stage, layers);
    }
}

void show_weights_draws_a_filter_the_right_way_up() {
    const auto model = make_model({.layered = true, .layers = "conv3x1"});
    first_weights(*model).values = reshape({{0, 0, 1}, {0, 0, 0}, {0, -1, 0}}, 9, 1);
    save(*model, "filter.npz");
    const Lines lines =
        split(from("-+\n|", output_of("show weights --model filter.npz --text")), '\n');
    const std::size_t width = lines[1].size();
    CHECK(lines[1][width - 2] == '#' && lines[1][1] == ' ');
    std::size_t last = 1;
    while (lines[last + 1].starts_with('|')) ++last;
    CHECK(lines[last][width / 2] == '=' && lines[last][1] == ' ' && lines[last][width - 2] == ' ');
}

void ideal_digits_are_read_as_their_class() {
    for (const auto& [layered, layers] :
         {std::pair{false, "dense30"}, {true, "dense30"}, {true, "conv5x6,pool,dense30"}}) {
        const auto model =
            make_model({.layered = layered, .layers = layers, .learning_rate = 0.01, .batch = 10});
        train_on(*model, some_digits(2000));
        CHECK(test(*model, ideal_digits(*from_file(to_file(*model, "")))).accuracy == 100);
    }
}

}  // namespace

int main() {
    make_small_data();
    return run_tests(
        {TEST(only_the_reports_wih_grad_is_not_a_gradient), TEST(gradcheck_passes_for_any_list),
         TEST(a_gradient_that_has_faded_away_is_not_called_wrong),
         TEST(gradcheck_finds_each_slip_and_does_not_take_it_for_the_shortcut),
         TEST(show_draws_any_network), TEST(show_weights_draws_a_filter_the_right_way_up),
         TEST(kinks_are_not_taken_for_slips), TEST(gradcheck_gives_its_verdicts_in_words),
         TEST(the_arithmetic_of_explain_adds_up), TEST(a_layer_added_by_hand_is_in_the_description),
         TEST(explain_ends_at_the_weight_that_training_reaches),
         TEST(ideal_digits_are_read_as_their_class)});
}
