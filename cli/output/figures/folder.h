// The files of --out: a CSV for each curve and table, results.md, and figures.gp.
#pragma once

#include "cli/output/figures/gnuplot.h"

namespace cli {

// Makes the folder, and fails now, not after a long run, if the results could not go into it.
void prepare_folder(const std::string& path);

class Folder {
public:
    void add(const std::string& paragraph);
    void add(const Table& table);
    void add(const auto& drawing) { figures.add(drawing); }

    // Never replaces a file that it did not write. If one is in the way, everything goes into a new
    // folder within `path`. Removes its own files of earlier runs.
    void write(const std::string& path, const Lines& arguments) const;

private:
    std::string markdown;
    std::vector<Table> tables;
    Gnuplot figures{Source::files};
};

}  // namespace cli
