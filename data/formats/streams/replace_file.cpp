#include "data/formats/streams/replace_file.h"

#include <cerrno>
#include <chrono>
#include <csignal>
#include <fstream>

#include "data/formats/streams/file.h"

namespace fs = std::filesystem;

namespace {

[[noreturn]] void fail_to_write(const std::string& path, const std::string& cause) {
    throw std::runtime_error(path + ": cannot write it (" + cause +
                             "). Correct that, or choose another path.");
}

// The file that saving to `path` would replace. Following links keeps a link a link.
fs::path file_to_replace(const std::string& path) {
    if (path.empty() || path == "-") fail_to_write(excerpt(path), "a file name is needed");
    std::error_code absent;
    const fs::file_status status = fs::status(native_path(path), absent);
    if (!fs::exists(status)) return native_path(path);
    if (fs::is_directory(status)) fail_to_write(path, "it is a folder");
    if (!fs::is_regular_file(status)) fail_to_write(path, "it is not an ordinary file");
    if (!std::ofstream(native_path(path), std::ios::app)) fail_to_write(path, last_error());
    return fs::canonical(native_path(path));
}

volatile std::sig_atomic_t held_signal = 0;

// While this lives, the signal waits. It is then dealt with as it would have been.
class SignalHeld {
public:
    explicit SignalHeld(int its_number)
        : number(its_number), handler(std::signal(number, [](int got) { held_signal = got; })) {}
    ~SignalHeld() {
        std::signal(number, handler);
        if (held_signal != number) return;
        held_signal = 0;
        std::raise(number);
    }

private:
    int number;
    void (*handler)(int);
};

// Writes a temporary file beside the one to be replaced. It is then put in its place, or removed.
void write_draft(const std::string& path, std::string_view content, bool is_to_stay) {
    const fs::path target = file_to_replace(path);
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    const fs::path draft = fs::path(target) += '.' + std::to_string(now % 1'000'000'000) + ".tmp";
    const SignalHeld interrupt(SIGINT), terminate(SIGTERM);

    std::ofstream out(draft, std::ios::binary);
    out << content;
    out.close();  // a full disk may only show on closing
    std::error_code error(out ? 0 : errno != 0 ? errno : EIO, std::generic_category()), ignored;
    if (!error && is_to_stay) {
        if (is_file(path))
            fs::permissions(draft, fs::status(target, ignored).permissions(), ignored);
        fs::rename(draft, target, error);
    }
    fs::remove(draft, ignored);
    if (error) fail_to_write(path, error.message());
}

}  // namespace

void replace_file(const std::string& path, std::string_view content) {
    write_draft(path, content, true);
}

void require_writable(const std::string& path) {
    write_draft(path, "trial", false);
}
