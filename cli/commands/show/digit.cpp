// mnist show digit N: a test digit, and what a saved network answers.
#include "cli/commands/show/digit.h"

#include "cli/commands/commands.h"
#include "cli/inputs.h"
#include "cli/networks.h"

namespace cli {

Digits show_test_digit(Page& page, Model& model, double width) {
    Options options = page.options;
    try {
        options.sample = whole_number(options.operands[0], 0, 1'000'000'000);
    } catch (const UsageError& error) {
        throw UsageError(format("N %s", {error.what()}));
    }
    const Data data = read_test_data(options);
    const std::size_t index = choose_sample(options, data.test);
    Digits digit = slice(data.test, index, index + 1);
    const Image image = image_of(digit.image(0));
    const Matrix outputs = query(model, digit);
    const std::string title = format(
        "Test picture %d: %s, predicted label %d",
        {index, digit.labels.empty() ? "no label" : format("true label %d", {digit.labels[0]}),
         argmax(outputs, 0)});

    page.say(join(data.notes, " ") + " " + describe_source(model));
    page.say(title);
    page.write(draw_with_outputs(image, outputs, 0));
    page.plot(Gallery{.name = "digit", .title = title, .tiles = {{image}}, .width = width});
    return digit;
}

void show_digit(const Options& options) {
    Page page(options);
    show_test_digit(page, *read_model(options), 1);
    page.finish();
}

}  // namespace cli
