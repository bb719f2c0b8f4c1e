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
    throw std::runtime_error(path + ": cannot write it (" + cause +
                             "). Correct that, or choose another path.");
}

// The file that saving to `path` would replace. Following links keeps a link a link.
fs::path file_to_replace(const std::string& path) {
    if (path.empty() || path == "-") fail_to_write(excerpt(path), "a file name is needed");
    const fs::file_status status = status_of(path);
    if (!fs::exists(status)) return native(path);
    if (fs::is_directory(status)) fail_to_write(path, "it is a folder");
    if (!fs::is_regular_file(status)) fail_to_write(path, "it is not an ordinary file");
    if (!std::ofstream(native(path), std::ios::app)) fail_to_write(path, last_error());
    return fs::canonical(native(path));
}

// A temporary file beside the one to be replaced. It is removed unless it is put in place.
class Draft {
public:
    explicit Draft(const std::string& path)
        : name(path), target(file_to_replace(path)), draft(target) {
        const auto now = std::chrono::system_clock::now().time_since_epoch().count();
        draft.concat(".").concat(std::to_string(now % 1'000'000'000)).concat(".tmp");  // unique
    }

    ~Draft() {
        std::error_code ignored;
        fs::remove(draft, ignored);
    }

    void write(std::string_view content) const {
        std::ofstream out(draft, std::ios::binary);
        if (out << content) out.close();  // a full disk may only show on closing
        if (!out) fail_to_write(name, last_error());
    }

    void put_in_place() const {
        std::error_code error;
        if (is_file(name)) fs::permissions(draft, status_of(name).permissions(), error);
        fs::rename(draft, target, error);
        if (error) fail_to_write(name, error.message());
    }

private:
    std::string name;
    fs::path target;
    fs::path draft;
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

bool is_same_file(const std::string& one, const std::string& other) {
    std::error_code missing;
    return fs::equivalent(native(one), native(other), missing);
}

void replace_file(const std::string& path, std::string_view content) {
    const Draft draft(path);
    draft.write(content);
    draft.put_in_place();
}

void require_writable(const std::string& path) {
    Draft(path).write("trial");
}
