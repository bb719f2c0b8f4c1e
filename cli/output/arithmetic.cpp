#include "cli/output/arithmetic.h"

#include <cctype>
#include <cmath>

#include "cli/text.h"

namespace cli {

namespace {

std::string number(double value) {
    return format(value < 0 ? "(%.7g)" : "%.7g", {value + 0.0});  // -0 + 0 is 0
}

// Two lines: name = formula, then = numbers = result. `result` is what those numbers give, and
// `actual` what the source gave. If an edit has made them differ, a third line says so.
std::string worked(const std::string& name, const std::string& formula, const std::string& numbers,
                   double result, double actual) {
    const std::string line = "        = " + numbers, answer = format(" = %.7g\n", {result + 0.0});
    std::string text = format("  %-5s = %s\n", {name, formula}) + line +
                       (line.size() + answer.size() > 81 ? "\n       " : "") + answer;
    const double tolerance =
        single_precision ? 1e-3 * std::abs(actual) + 1e-6 : 1e-7 * std::abs(actual) + 1e-15;
    if (std::abs(result - actual) <= tolerance) return text;
    return text +
           format("  But the source gives %.7g: it no longer follows this formula.\n", {actual});
}

// Formulas one after another, each with the numbers known so far put in for their names.
struct Worksheet {
    std::map<std::string, double> known;
    std::string text = {};

    double work_out(const std::string& name, const std::string& formula, double result,
                    std::optional<double> actual = {}) {
        std::string numbers, word;
        for (const char c : formula + " ") {
            if (std::isalnum(c) != 0 || c == '_') {
                word += c;
            } else {
                numbers += (known.contains(word) ? number(known[word]) : word) + c;
                word.clear();
            }
        }
        numbers.pop_back();
        text += worked(name, formula, numbers, result, actual.value_or(result));
        return known[name] = actual.value_or(result);
    }
};

void adam_arithmetic(Worksheet& sheet, const WeightStory& story, double t, bool is_ahead) {
    std::map<std::string, double>& known = sheet.known;
    const double g = story.gradient, beta1 = known["beta1"], beta2 = known["beta2"];
    known["t"] = t;
    sheet.text += "Update the moments (更新动量参数)\n";
    const double m =
        sheet.work_out("m", "beta1 * m + (1 - beta1) * g", beta1 * known["m"] + (1 - beta1) * g,
                       story.memory_after.at("m"));
    const double v =
        sheet.work_out("v", "beta2 * v + (1 - beta2) * g^2",
                       beta2 * known["v"] + (1 - beta2) * g * g, story.memory_after.at("v"));
    sheet.text += format("Correct their bias (纠正偏差), with t = %d%s\n",
                         {t, is_ahead ? ": the report counts one step ahead" : ""});
    const double m_hat = sheet.work_out("m_hat", "m / (1 - beta1^t)", m / (1 - std::pow(beta1, t)));
    const double v_hat = sheet.work_out("v_hat", "v / (1 - beta2^t)", v / (1 - std::pow(beta2, t)));
    sheet.text += "Update the weight (Adam 更新权重)\n";
    sheet.work_out("w", "w + learning_rate * m_hat / (sqrt(v_hat) + epsilon)",
                   known["w"] + story.rate * m_hat / (std::sqrt(v_hat) + known["epsilon"]),
                   story.weight_after);
}

void adagrad_arithmetic(Worksheet& sheet, const WeightStory& story) {
    std::map<std::string, double>& known = sheet.known;
    const double g = story.gradient;
    known["sum"] = known["accumulate"];
    sheet.text += "Add to the sum of squared gradients (更新累积梯度)\n";
    sheet.work_out("sum", "sum + g^2", known["sum"] + g * g, story.memory_after.at("accumulate"));
    sheet.text += "Update the weight (AdaGrad 更新权重)\n";
    sheet.work_out("w", "w + learning_rate * g / (sqrt(sum) + epsilon)",
                   known["w"] + story.rate * g / (std::sqrt(known["sum"]) + known["epsilon"]),
                   story.weight_after);
}

// Any other optimizer, the reader's own included: what it knew before, and after.
void before_and_after(Worksheet& sheet, const WeightStory& story, const std::string& optimizer) {
    sheet.text += format("Update the weight (更新权重) by optim/%s.cpp, at rate %s\n",
                         {optimizer, number(story.rate)});
    for (const auto& [name, was] : story.memory_before) {
        const double now = story.memory_after.at(name);
        sheet.text += now == was ? format("  %s is %.7g\n", {name, was})
                                 : format("  %s goes from %.7g to %.7g\n", {name, was, now});
    }
    sheet.text += format("  w goes from %.7g to %.7g\n", {sheet.known["w"], story.weight_after});
}

}  // namespace

// At the place where the weight matters most, term by term.
std::string patch_arithmetic(const WeightStory& story) {
    const WeightStory::Use use = story.strongest;
    std::string numbers = number(story.bias);
    double total = story.bias;
    for (std::size_t i = 0, terms = 0; i < story.window.size(); ++i) {
        const double input = story.input(use, i), weight = story.unit_weights(0, i);
        if (input == 0) continue;
        numbers += ++terms % 2 == 1 && terms > 1 ? "\n          + " : " + ";
        numbers += number(input) + "*" + number(weight);
        total += input * weight;
    }
    return format("Filter %d on the patch whose top left corner is in row %d, column %d\n",
                  {story.unit, use.y, use.x}) +
           worked("sum", "bias + pixel * weight + ..., leaving out the blank pixels", numbers,
                  total,
                  story.trace.stages[story.stage].outputs(use.digit, story.output_index(use)));
}

// The chain rule for the one use. The slope is the real activation's, if one comes straight after.
std::string gradient_arithmetic(const WeightStory& story) {
    const WeightStory::Use use = story.strongest;
    const Stage &layer = story.trace.stages[story.stage],
                &next = story.trace.stages[story.stage + 1];
    const std::size_t at = story.output_index(use), digits = story.targets.rows();
    const double input = story.input(use, story.index), pull = story.pull(use);
    const bool alone = digits == 1 && story.uses.places() == 1;
    const double actual = alone ? story.gradient : pull;

    std::string text =
        format("Gradient (计算梯度) of %s, %s(%d, %d): %s %d to %s %d\n",
               {story.gradient == 0 ? "a weight (all are 0)" : "the steepest weight", layer.weights,
                story.row, story.column, story.stage == 1 ? "pixel" : "input", story.index,
                story.slides ? "filter" : "unit", story.unit});
    if (next.slopes.rows() > 0 && std::isfinite(next.slopes(use.digit, at))) {
        text += format("  Its sum is %.4g and its output %.4g.\n",
                       {layer.outputs(use.digit, at), next.outputs(use.digit, at)});
        const double error = next.errors(use.digit, at), slope = next.slopes(use.digit, at);
        text += worked("g", "the error sent back to it * slope * input",
                       number(error) + " * " + number(slope) + " * " + number(input),
                       error * slope * input, actual);
    } else {
        text += worked("g", "the error sent back to that sum * input",
                       number(layer.errors(use.digit, at)) + " * " + number(input), pull, actual);
    }
    if (alone) return text;
    Lines others;
    if (story.slides)
        others.push_back(format("the sum over all %d patches", {layer.shape.places()}));
    if (digits > 1) others.push_back(format("the mean over all %d digits", {digits}));
    return text + wrapped(format("That is one term. Taking %s gives g = %.7g",
                                 {join(others, " and "), story.gradient}),
                          "  ");
}

std::string update_arithmetic(const WeightStory& story, const Settings& settings,
                              std::size_t step) {
    const double w = story.unit_weights(0, story.index), decay = settings.weight_decay;
    Worksheet sheet{
        {{"w", w}, {"g", story.gradient}, {"learning_rate", story.rate}, {"weight_decay", decay}}};
    sheet.known.insert(story.memory_before.begin(), story.memory_before.end());
    if (decay > 0)
        sheet.work_out("w", "w * (1 - learning_rate * weight_decay)", w * (1 - story.rate * decay));

    // The reader may have renamed what an optimizer remembers.
    const auto is = [&](const std::string& optimizer, const Lines& names) {
        for (const std::string& name : names)
            if (!story.memory_after.contains(name)) return false;
        return settings.optimizer == optimizer;
    };
    if (is("adam", {"m", "v", "beta1", "beta2", "epsilon"})) {
        adam_arithmetic(sheet, story, step + (settings.fix_adam ? 0 : 1), !settings.fix_adam);
    } else if (is("adagrad", {"accumulate", "epsilon"})) {
        adagrad_arithmetic(sheet, story);
    } else {
        before_and_after(sheet, story, settings.optimizer);
    }
    return sheet.text;
}

}  // namespace cli
