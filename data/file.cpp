#include "data/file.h"

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "data/limits.h"

namespace fs = std::filesystem;

namespace {

// Windows would read plain chars in its local code page, and lose a Chinese name.
fs::path native(const std::string& path) {
    return std::u8string(path.begin(), path.end());
}

fs::file_status status_of(const std::string& path) {
    std::error_code ignored;  // what cannot be looked at is treated as absent
    return fs::status(native(path), ignored);
}

std::string last_error() {
    return std::generic_category().message(errno);
}

[[noreturn]] void fail_to_write(const std::string& path, const std::string& cause) {
    throw std::runtime_error(path + ": cannot write it (" + cause + "). Choose another path.");
}

// New content for a path, written beside it and removed again unless it is put in place.
class Draft {
public:
    Draft(const std::string& path, std::string_view content) {
        const fs::file_status status = status_of(path);
        if (path.empty() || path == "-") fail_to_write("'" + path + "'", "a file name is needed");
        if (is_folder(path)) fail_to_write(path, "it is a folder");
        if (fs::exists(status) && !fs::is_regular_file(status)) {
            fail_to_write(path, "it is not an ordinary file");
        }
        if (fs::exists(status) && !std::ofstream(native(path), std::ios::app)) {
            fail_to_write(path, last_error());
        }
        // Following links keeps a link a link. The clock keeps two runs out of each other's way.
        target = fs::exists(status) ? fs::canonical(native(path)) : native(path);
        const auto now = std::chrono::system_clock::now().time_since_epoch().count();
        draft.path = target;
        draft.path += "." + std::to_string(now % 1'000'000'000) + ".tmp";

        std::ofstream out(draft.path, std::ios::binary);
        if (out << content) out.close();
        if (!out) fail_to_write(path, last_error());
        if (fs::exists(status)) fs::permissions(draft.path, status.permissions(), error);
    }

    std::error_code put_in_place() {
        fs::rename(draft.path, target, error);
        return error;
    }

private:
    struct Temporary {
        fs::path path;
        ~Temporary() {
            std::error_code ignored;
            fs::remove(path, ignored);
        }
    } draft;
    fs::path target;
    std::error_code error;
};

}  // namespace

Input::Input(const std::string& path) : Stream(path == "-" ? "standard input" : path) {
    if (path == "-") return;
    if (is_folder(path)) fail("it is a folder. Name a file inside it.");
    file = std::make_unique<std::ifstream>(native(path), std::ios::binary);
    if (!*file) fail("cannot open it (" + last_error() + "). Check the path.");
}

Input::Input(const std::string& name, Bytes content)
    : Stream(name), file(std::make_unique<std::istringstream>(std::string(as_text(content)))) {}

Input::~Input() = default;

Bytes Input::next_piece() {
    const std::size_t count = file ? file->read(piece.data(), std::ssize(piece)).gcount()
                                   : std::fread(piece.data(), 1, piece.size(), stdin);
    if (file ? file->bad() : std::ferror(stdin)) fail("cannot read it (" + last_error() + ").");
    return bytes_of(piece).first(count);
}

std::uint64_t Input::size() {
    if (file) file->clear();
    if (!file || file->tellg() < 0) {  // a pipe
        auto copy = std::make_unique<std::stringstream>();
        while (!at_end()) {
            *copy << as_text(take_piece());
            if (copy->tellp() > std::streamoff{max_piped_zip_bytes})
                fail("it is too large for a pipe. Name the file.");
        }
        file = std::move(copy);
    }
    const std::uint64_t end = file->seekg(0, std::ios::end).tellg();
    seek(0);
    return end;
}

void Input::seek(std::uint64_t offset) {
    file->clear();
    file->seekg(static_cast<std::streamoff>(offset));
    restart_at(offset);
}

bool is_folder(const std::string& path) {
    return fs::is_directory(status_of(path));
}

bool is_file(const std::string& path) {
    return fs::exists(status_of(path)) && !is_folder(path);
}

void replace_file(const std::string& path, std::string_view content) {
    if (const auto error = Draft(path, content).put_in_place())
        fail_to_write(path, error.message());
}

void require_writable(const std::string& path) {
    const Draft trial(path, "trial");
}
