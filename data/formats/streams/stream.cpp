#include "data/formats/streams/stream.h"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

Bytes Stream::peek(std::size_t count) {
    while (buffer.size() - used < count && !ended) {
        ended = true;  // and stays so if next_piece throws
        const Bytes piece = next_piece();
        ended = piece.empty();
        received += piece.size();
        buffer.erase(buffer.begin(), buffer.begin() + std::exchange(used, 0));
        buffer.insert(buffer.end(), piece.begin(), piece.end());
    }
    return Bytes(buffer).subspan(used);
}

Bytes Stream::take(std::size_t count) {
    const Bytes ahead = peek(count);
    if (ahead.size() < count) fail_cut_short();
    used += count;
    return ahead.first(count);
}

void Stream::skip(std::uint64_t count) {
    while (count > 0) count -= take(std::clamp<std::uint64_t>(peek(1).size(), 1, count)).size();
}

void Stream::skip_to_end() {
    while (!at_end()) take_piece();
}

void Stream::restart_at(std::uint64_t new_offset) {
    used = buffer.size();
    received = new_offset;
    ended = false;
}

void Stream::fail(const std::string& cause) const {
    throw std::runtime_error(stream_name + ": " + cause);
}

void Stream::fail_damaged(const std::string& sign) const {
    fail("the file is damaged: " + sign + ". Download or copy it again.");
}

void Stream::fail_cut_short() const {
    fail("the file is cut short after " + std::to_string(received) +
         " bytes. Download or copy it again.");
}

void Stream::require(bool is_sound, const char* sign) const {
    if (!is_sound) fail_damaged(sign);
}

namespace {

// The bytes in the first character. 0 if it is not valid UTF-8, or would control the terminal.
std::size_t printable_length(std::string_view text) {
    const std::size_t length = std::countl_one(static_cast<unsigned char>(text[0]));
    if (length == 0) return text[0] >= ' ' && text[0] <= '~' ? 1 : 0;
    if (length == 1 || length > 4 || length > text.size()) return 0;
    int code = text[0] & (0x7F >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xC0) != 0x80) return 0;
        code = code << 6 | (next & 0x3F);
    }
    const auto within = [&](int first, int last) { return code >= first && code <= last; };
    constexpr int least[] = {0xA0, 0x800, 0x10000};
    const bool reorders_text = within(0x2028, 0x202E) || within(0x2066, 0x2069);
    const bool is_valid = within(least[length - 2], 0x10FFFF) && !within(0xD800, 0xDFFF);
    return is_valid && !reorders_text ? length : 0;
}

}  // namespace

std::string excerpt(std::string_view text) {
    constexpr int longest = 40;
    std::string shown = "'";
    for (int count = 0; count < longest && !text.empty(); ++count) {
        const std::size_t length = printable_length(text);
        shown += length > 0 ? text.substr(0, length) : "?";
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return shown + (text.empty() ? "'" : "...'");
}
