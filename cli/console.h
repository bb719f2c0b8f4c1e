// Results go to standard output. Progress and errors go to standard error.
#pragma once

#include <chrono>
#include <string>

namespace cli {

// The other end of the pipe has closed, as `head` does. That is no error.
struct ReaderLeft {};

void print(const std::string& text);  // throws if it could not all be written
void note(const std::string& line);
void complain(const std::string& message);

// A bar with the time left on a terminal, and a few plain lines anywhere else.
class Progress {
public:
    explicit Progress(std::string what);
    Progress(const Progress&) = delete;
    ~Progress() { erase(); }

    void advance_to(double fraction);
    void erase();
    double seconds() const;

private:
    const std::string label;
    const bool on_terminal;
    const std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    int marks_shown = 0;
    std::size_t bar_length = 0;
};

}  // namespace cli
