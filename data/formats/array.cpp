#include "data/formats/array.h"

std::string shape_text(const Shape& shape) {
    std::string text;
    for (const std::uint64_t size : shape)
        text += (text.empty() ? "" : ", ") + std::to_string(size);
    return "(" + text + (shape.size() == 1 ? ",)" : ")");
}

double take_number(Stream& stream, const ArrayHeader& header) {
    if (header.type == 'U') stream.fail("it holds text. Convert it to numbers with astype.");
    const Bytes bytes = stream.take(header.width);
    const std::uint64_t bits = header.big_endian ? big_endian(bytes) : little_endian(bytes);
    if (header.type == 'u') return static_cast<double>(bits);
    if (header.type == 'i') {
        const std::size_t unused = 64 - 8 * header.width;  // shifting up and back spreads the sign
        return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
    }
    return header.width == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                             : std::bit_cast<double>(bits);
}

void finish_array(Stream& stream) {
    if (!stream.at_end()) stream.fail_damaged("it holds more values than its header says");
}
