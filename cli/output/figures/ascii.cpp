#include "cli/output/figures/ascii.h"

#include <algorithm>
#include <cmath>

namespace cli {

namespace {

// How much of the cell from `start` to `end` the pixel covers.
double overlap(std::size_t pixel, double start, double end) {
    return std::max(0.0, std::min<double>(pixel + 1, end) - std::max<double>(pixel, start));
}

// From 0 to `most`. An edited network may give any share at all, or one that is not a number.
std::size_t part_of(std::size_t most, double share) {
    return share > 0 ? std::lround(std::min(share, 1.0) * most) : 0;
}

char shade(double value, Look look) {
    const std::string ramp = look == Look::ink ? " .:-=+*#%@" : "==--   ++##";
    const double level = look == Look::ink ? value : (value + 1) / 2;
    return ramp[part_of(ramp.size() - 1, level)];
}

constexpr std::size_t page_width = 78;

// Between a value on an axis and how far along the axis it lies, from 0 to 1.
struct Scale {
    Range range;
    bool logarithmic;

    double share(double value) const {
        return logarithmic ? std::log(value / range.low) / std::log(range.high / range.low)
                           : (value - range.low) / (range.high - range.low);
    }
    std::string label(double share) const {
        if (logarithmic)
            return format("%.2g", {range.low * std::pow(range.high / range.low, share)});
        const double value = range.low + share * (range.high - range.low);
        return value >= 1000 ? with_commas(std::lround(value)) : format("%.4g", {value});
    }
};

}  // namespace

std::string bar(double share, std::size_t full_length) {
    std::string marks(part_of(full_length, share), '#');
    return marks;
}

Lines framed(Lines lines) {
    const std::string edge = "+" + std::string(lines[0].size(), '-') + "+";
    for (std::string& line : lines) line = format("|%s|", {line});
    lines.insert(lines.begin(), edge);
    lines.push_back(edge);
    return lines;
}

Lines draw(const Image& image, std::size_t columns, Look look) {
    Lines lines(std::max<std::size_t>(1, columns * image.height / image.width / 2));
    const double wide = static_cast<double>(image.width) / columns,
                 tall = static_cast<double>(image.height) / lines.size();
    for (std::size_t row = 0; row < lines.size(); ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            double total = 0;
            for (std::size_t y = row * tall; y < image.height && y < (row + 1) * tall; ++y)
                for (std::size_t x = column * wide; x < image.width && x < (column + 1) * wide; ++x)
                    total += image.at(x, y) * overlap(x, column * wide, (column + 1) * wide) *
                             overlap(y, row * tall, (row + 1) * tall);
            lines[row] += shade(total / (wide * tall), look);
        }
    }
    return lines;
}

std::string draw_with_outputs(const Image& digit, const Matrix& outputs, std::size_t row) {
    Lines bars{"", "the ten outputs", ""};
    for (std::size_t label = 0; label < outputs.columns(); ++label)
        bars.push_back(
            format("%d %.4f %s", {label, outputs(row, label), bar(outputs(row, label), 9)}));
    return to_text(beside(framed(draw(digit, 2 * digit.width)), bars, 60));
}

std::string side_by_side(std::span<const Tile> tiles, std::size_t columns, std::size_t pitch,
                         Look look) {
    const std::size_t across = page_width / pitch;
    std::vector<Lines> rows((tiles.size() + across - 1) / across);
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        Lines tile = framed(draw(tiles[i].image, columns, look));
        if (!tiles[i].caption.empty()) tile.push_back(" " + tiles[i].caption);
        rows[i / across] = beside(rows[i / across], tile, i % across * pitch);
    }
    std::string text;
    for (const Lines& row : rows) text += to_text(row);
    return text;
}

std::string draw(const Gallery& gallery, std::size_t most_rows) {
    const std::span<const Tile> tiles = gallery.tiles;
    if (tiles.empty()) return "";
    const Image& first = tiles[0].image;
    const auto columns =
        std::min<std::size_t>(2 * first.width, first.width > first.height ? 64 : 24);
    const std::size_t pitch = std::max(columns, tiles.back().caption.size()) + 2;
    const std::size_t count = std::min(most_rows * (page_width / pitch), tiles.size());
    return wrapped(gallery.title +
                   (count < tiles.size() ? format(" (the first %d)", {count}) : "")) +
           side_by_side(tiles.first(count), columns, pitch, gallery.look) + "\n";
}

std::string draw(const Plot& plot) {
    constexpr std::size_t columns = 68, rows = 12;
    const std::string marks = "*o+x#@%&$=~^";
    const Scale across{plot.range_of(plot.x), plot.x.logarithmic},
        up{plot.range_of(plot.y), plot.y.logarithmic};

    Lines grid(rows, std::string(columns, ' '));
    std::string legend;
    std::size_t lines = 0;
    for (const Curve& curve : plot.curves) {
        const bool minor = curve.stroke == Stroke::dashed || curve.stroke == Stroke::faint;
        const char mark = minor ? '.' : marks[lines++ % marks.size()];
        if (!curve.legend.empty())
            legend += wrapped(curve.legend, "         " + std::string{mark, ' '});
        for (std::size_t i = 0; i < curve.points.size(); ++i) {
            const Point from = curve.points[i > 0 ? i - 1 : 0], to = curve.points[i];
            const Point a{across.share(from.x), up.share(from.y)},
                b{across.share(to.x), up.share(to.y)};
            for (std::size_t step = 0; step <= columns; ++step) {
                const double x = a.x + (b.x - a.x) * step / columns,
                             y = a.y + (b.y - a.y) * step / columns;
                if (!(x >= 0 && x <= 1 && y >= 0 && y <= 1)) continue;
                const std::size_t column = std::lround(x * (columns - 1));
                char& cell = grid[std::lround((1 - y) * (rows - 1))][column];
                if (cell == ' ' || (!minor && (cell == '.' || column % lines == 0)))
                    cell = mark;  // curves that meet take turns
            }
        }
    }
    for (std::size_t row = 0; row < rows; ++row) {
        const double share = 1 - row / (rows - 1.0);
        const double value = up.range.low + share * (up.range.high - up.range.low);
        grid[row] = format("%7s |%s",
                           {up.logarithmic ? up.label(share) : format("%.2f", {value}), grid[row]});
    }
    grid.push_back("        +" + std::string(columns, '-'));
    grid.push_back(
        format("         %-16s%-38s%14s", {across.label(0), plot.x.label, across.label(1)}));
    if (!plot.footnote.empty()) legend += wrapped(plot.footnote, "         . ");
    return wrapped(format("%s (%s)", {plot.title, plot.y.label})) + to_text(grid) + legend + "\n";
}

std::string draw(const Table& table) {
    std::vector<std::size_t> widths(table.rows[0].size());
    for (const Lines& row : table.rows)
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], width_of(row[i]));
    std::size_t numbers = 0;
    for (std::size_t i = 1; i < widths.size(); ++i) numbers += widths[i] + 1;
    const std::size_t room = page_width - std::min(page_width, numbers);
    const std::size_t names = std::min(widths[0], room);
    const std::size_t gap = 1 + std::min<std::size_t>(3, (room - names) / (widths.size() - 1));

    Lines lines;
    for (const Lines& row : table.rows) {
        lines.push_back(row[0]);
        if (width_of(row[0]) > names) lines.emplace_back();  // a long name has a line to itself
        lines.back().append(names - width_of(lines.back()), ' ');
        for (std::size_t i = 1; i < row.size(); ++i)
            lines.back() +=
                std::string(gap + widths[i] - row[i].size(), ' ') + (row[i] == "0" ? "." : row[i]);
    }
    return wrapped(table.title) + to_text(lines);
}

}  // namespace cli
