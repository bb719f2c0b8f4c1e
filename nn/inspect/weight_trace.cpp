#include "nn/inspect/weight_trace.h"

#include <cmath>

WeightTrace::WeightTrace(Model& model, const Batch& batch)
    : targets(model.targets_for(batch.digits)), rate(batch.learning_rate) {
    // A twin rehearses the step, to find the steepest weight while the optimizer's memory of it
    // can still be read. The twin's weights stay as they were before the step.
    const std::unique_ptr<Model> twin = make_model(model.settings);
    for (const Parameter& own : twin->parameters())
        own.values = find_parameter(model, own.name).values;
    twin->random() = model.random();
    const Matrix inputs = model.inputs_for(batch.digits);
    const Parameter parameter = first_weights(model);
    const Matrix rehearsed = gradient_of(twin->trace(inputs, targets, 0), parameter);
    const std::size_t rows = rehearsed.rows(), columns = rehearsed.columns();
    const std::size_t steepest = argmax(abs(reshape(rehearsed, 1, rows * columns)), 0);
    row = steepest / columns;
    column = steepest % columns;
    unit = parameter.unit_to_a_row ? row : column;
    index = parameter.unit_to_a_row ? column : row;
    window = parameter.window;
    slides = parameter.slides;

    unit_weights = slice(parameter.by_unit(), unit, unit + 1);
    memory_before = parameter.optimizer.inspect(row, column);
    step = model.trace(inputs, targets, rate);
    gradient = gradient_of(step, parameter)(row, column);
    memory_after = parameter.optimizer.inspect(row, column);
    weight_after = parameter.values(row, column);

    while (step.stages.at(stage).weights != parameter.name) ++stage;
    const Stage& layer = step.stages[stage];
    if (slides) uses = layer.shape;
    if (slides && !layer.bias.empty()) bias = find_parameter(*twin, layer.bias).values(0, unit);
    for (std::size_t digit = 0; digit < batch.digits.size(); ++digit)
        for (std::size_t y = 0; y < uses.height; ++y)
            for (std::size_t x = 0; x < uses.width; ++x)
                if (std::abs(contribution({digit, y, x})) > std::abs(contribution(strongest)))
                    strongest = {digit, y, x};
}

std::size_t WeightTrace::output_index(Use use) const {
    const Volume shape = step.stages[stage].shape;
    return (use.y * shape.width + use.x) * shape.depth + unit;
}

double WeightTrace::input(Use use, std::size_t index_in_window) const {
    const Stage& below = step.stages[stage - 1];
    const std::size_t run = window.width * window.depth;
    const std::size_t corner = (use.y + index_in_window / run) * below.shape.width + use.x;
    return below.outputs(use.digit, corner * below.shape.depth + index_in_window % run);
}

double WeightTrace::contribution(Use use) const {
    return step.stages[stage].errors(use.digit, output_index(use)) * input(use, index);
}
