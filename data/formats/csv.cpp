#include "data/formats/csv.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <tuple>

#include "data/formats/streams/limits.h"

namespace {

std::string_view trimmed(std::string_view text) {
    const auto is_padding = [](char c) { return c == ' ' || c == '\t' || c == '"' || c == '\''; };
    while (!text.empty() && is_padding(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_padding(text.back())) text.remove_suffix(1);
    return text;
}

// The commonest candidate. When several are plentiful the first wins, because commas can also be
// decimal points and spaces can be padding.
char guess_separator(std::string_view line) {
    constexpr std::ptrdiff_t plenty = 20;
    const auto score = [&](char c) {
        return std::min(std::count(line.begin(), line.end(), c), plenty);
    };
    return std::max({';', '\t', '|', ',', ' '},
                    [&](char a, char b) { return score(a) < score(b); });
}

// Of the first field. A separator inside quotes is part of it.
std::size_t field_length(std::string_view line, char separator) {
    if (line[0] != '"') return std::min(line.find(separator), line.size());
    std::size_t length = 0;
    for (bool quoted = false; length < line.size() && (quoted || line[length] != separator);)
        quoted ^= line[length++] == '"';
    return length;
}

// The value and the number of up to three leading digits, leaving at least one letter after them.
std::pair<int, std::size_t> short_whole_number(std::string_view line) {
    int value = 0;
    std::size_t length = 0;
    while (length < 3 && length + 1 < line.size() && is_digit(line[length]))
        value = value * 10 + (line[length++] - '0');
    return {value, length};
}

}  // namespace

// std::strtod would be several times slower and obey the locale, and its exact last bit is of no
// use to a number that is about to become a byte.
double parse_number(std::string_view text) {
    if (text == "True" || text == "False") return text == "True";  // as in pandas's one-hot columns
    const auto take = [&](char one, char other) {
        const bool is_next = text.starts_with(one) || text.starts_with(other);
        text.remove_prefix(is_next);
        return is_next;
    };
    std::uint64_t digits = 0;
    int exponent = 0;
    const auto take_digits = [&] {
        int count = 0;
        for (; !text.empty() && is_digit(text[0]); ++count, text.remove_prefix(1)) {
            if (digits >= UINT64_MAX / 20)
                ++exponent;
            else
                digits = digits * 10 + (text[0] - '0');
        }
        return count;
    };
    const double sign = text.starts_with('-') ? -1 : 1;
    take('-', '+');
    const int whole_digits = take_digits(), decimals = take('.', ',') ? take_digits() : 0;
    std::int16_t power = 0;
    if (take('e', 'E')) {
        take('+', '+');
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), power);
        if (error != std::errc()) return NAN;
        text.remove_prefix(end - text.data());
    }
    if (whole_digits + decimals == 0 || !text.empty()) return NAN;
    if (digits == 0) return 0;
    exponent += power - decimals;
    const double factor = std::pow(10.0, std::abs(exponent));
    return sign * (exponent < 0 ? digits / factor : digits * factor);
}

CsvRow CsvReader::next_row() {
    std::size_t most_gaps = 0;
    while (!stream.at_end()) {
        std::string_view line = next_line();
        if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);  // a byte-order mark
        if (line.ends_with('\x1A')) line.remove_suffix(1);            // DOS's end-of-file mark
        if (guessing) separator = guess_separator(line);
        if (const CsvRow row = split(line); !row.empty()) {
            if (most_gaps + 1 < row.size() || most_gaps == 0) empty_row = 0;
            return row;
        }
        const std::size_t gaps = std::count(line.begin(), line.end(), separator);
        if (gaps > most_gaps) std::tie(most_gaps, empty_row) = std::pair(gaps, lines_read);
    }
    return {};
}

void CsvReader::fail(const std::string& cause) const {
    stream.fail("line " + std::to_string(lines_read) + cause);
}

// A line ends at LF, CRLF or CR. Searching a little at a time keeps the absent one cheap to seek.
std::string_view CsvReader::next_line() {
    ++lines_read;
    for (std::size_t length = 0; length <= max_line_bytes;) {
        const std::string_view ahead = as_text(stream.peek(length + 1)).substr(length, 2048);
        const std::size_t line_feed = ahead.find('\n');
        const std::size_t end = std::min(line_feed, ahead.substr(0, line_feed).find('\r'));
        if (ahead.empty()) return as_text(stream.take(length));
        length += std::min(end, ahead.size());
        if (end == std::string_view::npos) continue;
        const bool crlf = as_text(stream.peek(length + 2)).substr(length).starts_with("\r\n");
        return as_text(stream.take(length + (crlf ? 2 : 1))).substr(0, length);
    }
    fail(" is longer than the limit of " + std::to_string(max_line_bytes) +
         " bytes. Put each digit on a line of its own.");
}

// Three short cuts make this several times faster on digits, which are mostly runs of zeros.
CsvRow CsvReader::split(std::string_view line) {
    if (fields.size() < line.size()) fields.resize(line.size());
    CsvField* next = fields.data();
    const char gap = separator;
    const char four_zeros[] = {'0', gap, '0', gap, '0', gap, '0', gap};
    std::string_view previous;  // the last field to need parse_number, and its separator
    CsvField parsed{};

    while (!line.empty()) {
        if (line.size() >= 8 && std::memcmp(line.data(), four_zeros, 8) == 0) {
            next = std::fill_n(next, 4, CsvField{"0", 0});
            line.remove_prefix(8);
        } else if (const auto [value, digits] = short_whole_number(line);
                   digits > 0 && line[digits] == gap) {
            *next++ = {line.substr(0, digits), static_cast<double>(value)};
            line.remove_prefix(digits + 1);
        } else if (gap == ' ' && line[0] == ' ') {
            line.remove_prefix(1);
        } else {
            if (previous.empty() || !line.starts_with(previous)) {
                const std::size_t length = field_length(line, gap);
                const std::string_view text = trimmed(line.substr(0, length));
                parsed = {text, parse_number(text)};
                previous = line.substr(0, length + 1);
            }
            *next++ = parsed;
            line.remove_prefix(previous.size());
        }
    }
    while (next != fields.data() && next[-1].text.empty()) --next;
    return {fields.data(), next};
}
