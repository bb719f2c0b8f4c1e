#include "data/formats/idx.h"

ArrayHeader read_idx_header(Stream& stream) {
    // Types 8 to 14: unsigned byte, byte, none, short, int, float, double.
    constexpr std::string_view types = "ui-iiff";
    constexpr std::size_t widths[] = {1, 1, 0, 2, 4, 4, 8};

    const Bytes start = stream.take(4);
    const std::size_t type = start[2] - std::size_t{8};
    const std::size_t dimensions = start[3];
    if (start[0] != 0 || start[1] != 0 || type >= types.size() || widths[type] == 0) {
        stream.fail_damaged("its IDX header is wrong");
    }
    ArrayHeader header{.shape = {}, .type = types[type], .width = widths[type], .big_endian = true};
    while (header.shape.size() < dimensions) header.shape.push_back(big_endian(stream.take(4)));
    return header;
}
