#include "cli/output/worked_step.h"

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

void worked_adam(Worksheet& sheet, const WeightTrace& traced, double t, bool is_ahead) {
    std::map<std::string, double>& known = sheet.known;
    const double g = traced.gradient, beta1 = known["beta1"], beta2 = known["beta2"];
    known["t"] = t;
    sheet.text += "Update the moments (更新动量参数)\n";
    const double m =
        sheet.work_out("m", "beta1 * m + (1 - beta1) * g", beta1 * known["m"] + (1 - beta1) * g,
                       traced.memory_after.at("m"));
    const double v =
        sheet.work_out("v", "beta2 * v + (1 - beta2) * g^2",
                       beta2 * known["v"] + (1 - beta2) * g * g, traced.memory_after.at("v"));
    sheet.text += format("Correct their bias (纠正偏差), with t = %d%s\n",
                         {t, is_ahead ? ": the report counts one step ahead" : ""});
    const double m_hat = sheet.work_out("m_hat", "m / (1 - beta1^t)", m / (1 - std::pow(beta1, t)));
    const double v_hat = sheet.work_out("v_hat", "v / (1 - beta2^t)", v / (1 - std::pow(beta2, t)));
    sheet.text += "Update the weight (Adam 更新权重)\n";
    sheet.work_out("w", "w + learning_rate * m_hat / (sqrt(v_hat) + epsilon)",
                   known["w"] + traced.rate * m_hat / (std::sqrt(v_hat) + known["epsilon"]),
                   traced.weight_after);
}

void worked_adagrad(Worksheet& sheet, const WeightTrace& traced) {
    std::map<std::string, double>& known = sheet.known;
    const double g = traced.gradient;
    known["sum"] = known["accumulate"];
    sheet.text += "Add to the sum of squared gradients (更新累积梯度)\n";
    sheet.work_out("sum", "sum + g^2", known["sum"] + g * g, traced.memory_after.at("accumulate"));
    sheet.text += "Update the weight (AdaGrad 更新权重)\n";
    sheet.work_out("w", "w + learning_rate * g / (sqrt(sum) + epsilon)",
                   known["w"] + traced.rate * g / (std::sqrt(known["sum"]) + known["epsilon"]),
                   traced.weight_after);
}

// Any other optimizer, the reader's own included: what it knew before, and after.
void before_and_after(Worksheet& sheet, const WeightTrace& traced, const std::string& optimizer) {
    sheet.text += format("Update the weight (更新权重) by optim/%s.cpp, at rate %s\n",
                         {optimizer, number(traced.rate)});
    for (const auto& [name, was] : traced.memory_before) {
        const double now = traced.memory_after.at(name);
        sheet.text += now == was ? format("  %s is %.7g\n", {name, was})
                                 : format("  %s goes from %.7g to %.7g\n", {name, was, now});
    }
    sheet.text += format("  w goes from %.7g to %.7g\n", {sheet.known["w"], traced.weight_after});
}

}  // namespace

// At the place where the weight matters most, term by term.
std::string worked_patch(const WeightTrace& traced) {
    const WeightTrace::Use use = traced.strongest;
    std::string numbers = number(traced.bias);
    double total = traced.bias;
    for (std::size_t i = 0, terms = 0; i < traced.window.size(); ++i) {
        const double input = traced.input(use, i), weight = traced.unit_weights(0, i);
        if (input == 0) continue;
        numbers += ++terms % 2 == 1 && terms > 1 ? "\n          + " : " + ";
        numbers += number(input) + "*" + number(weight);
        total += input * weight;
    }
    return format("Filter %d on the patch whose top left corner is in row %d, column %d\n",
                  {traced.unit, use.y, use.x}) +
           worked("sum", "bias + pixel * weight + ..., leaving out the blank pixels", numbers,
                  total,
                  traced.step.stages[traced.stage].outputs(use.digit, traced.output_index(use)));
}

// The chain rule for the one use. The slope is the real activation's, if one comes straight after.
std::string worked_gradient(const WeightTrace& traced) {
    const WeightTrace::Use use = traced.strongest;
    const Stage &layer = traced.step.stages[traced.stage],
                &next = traced.step.stages[traced.stage + 1];
    const std::size_t at = traced.output_index(use), digits = traced.targets.rows();
    const double input = traced.input(use, traced.index), contribution = traced.contribution(use);
    const bool alone = digits == 1 && traced.uses.places() == 1;
    const double actual = alone ? traced.gradient : contribution;

    std::string text =
        format("Gradient (计算梯度) of %s, %s(%d, %d): %s %d to %s %d\n",
               {traced.gradient == 0 ? "a weight (all are 0)" : "the steepest weight",
                layer.weights, traced.row, traced.column, traced.stage == 1 ? "pixel" : "input",
                traced.index, traced.slides ? "filter" : "unit", traced.unit});
    if (next.slopes.rows() > 0 && std::isfinite(next.slopes(use.digit, at))) {
        text += format("  Its sum is %.4g and its output %.4g.\n",
                       {layer.outputs(use.digit, at), next.outputs(use.digit, at)});
        const double error = next.errors(use.digit, at), slope = next.slopes(use.digit, at);
        text += worked("g", "the error sent back to it * slope * input",
                       number(error) + " * " + number(slope) + " * " + number(input),
                       error * slope * input, actual);
    } else {
        text += worked("g", "the error sent back to that sum * input",
                       number(layer.errors(use.digit, at)) + " * " + number(input), contribution,
                       actual);
    }
    if (alone) return text;
    Lines others;
    if (traced.slides)
        others.push_back(format("the sum over all %d patches", {layer.shape.places()}));
    if (digits > 1) others.push_back(format("the mean over all %d digits", {digits}));
    return text + wrapped(format("That is one term. Taking %s gives g = %.7g",
                                 {join(others, " and "), traced.gradient}),
                          "  ");
}

std::string worked_update(const WeightTrace& traced, const Settings& settings, std::size_t step) {
    const double w = traced.unit_weights(0, traced.index), decay = settings.weight_decay;
    Worksheet sheet{{{"w", w},
                     {"g", traced.gradient},
                     {"learning_rate", traced.rate},
                     {"weight_decay", decay}}};
    sheet.known.insert(traced.memory_before.begin(), traced.memory_before.end());
    if (decay > 0)
        sheet.work_out("w", "w * (1 - learning_rate * weight_decay)",
                       w * (1 - traced.rate * decay));

    // The reader may have renamed what an optimizer remembers.
    const auto is = [&](const std::string& optimizer, const Lines& names) {
        for (const std::string& name : names)
            if (!traced.memory_after.contains(name)) return false;
        return settings.optimizer == optimizer;
    };
    if (is("adam", {"m", "v", "beta1", "beta2", "epsilon"})) {
        worked_adam(sheet, traced, step + (settings.fix_adam ? 0 : 1), !settings.fix_adam);
    } else if (is("adagrad", {"accumulate", "epsilon"})) {
        worked_adagrad(sheet, traced);
    } else {
        before_and_after(sheet, traced, settings.optimizer);
    }
    return sheet.text;
}

}  // namespace cli
