#include "data/formats/idx.h"

ArrayHeader read_idx_header(Stream& stream) {
    const Bytes magic = stream.take(4);
    const std::size_t dimensions = magic[3];
    if (magic[2] != 8) {
        stream.fail(
            "its values are not unsigned bytes (IDX type 8), as MNIST's are. Convert them.");
    }
    ArrayHeader header;
    while (header.shape.size() < dimensions) header.shape.push_back(big_endian(stream.take(4)));
    return header;
}
