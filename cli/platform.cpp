#include "cli/platform.h"

#include <cstdlib>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>
#else
#include <unistd.h>

#include <climits>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace cli {

namespace {

std::string folder_of(const std::string& path) {
    return path.substr(0, path.find_last_of("/\\") + 1);
}

}  // namespace

#ifdef _WIN32

namespace {

std::string to_utf8(const wchar_t* wide) {
    std::string text(WideCharToMultiByte(CP_UTF8, 0, wide, -1, nullptr, 0, nullptr, nullptr), '\0');
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text.data(), static_cast<int>(text.size()), nullptr,
                        nullptr);
    text.pop_back();
    return text;
}

}  // namespace

std::vector<std::string> start_up(int argc, char** /*argv*/) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    static const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(code_page); });
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &argc);
    std::vector<std::string> arguments;
    for (int i = 1; i < argc; ++i) arguments.push_back(to_utf8(wide[i]));
    LocalFree(wide);
    return arguments;
}

bool is_terminal(std::FILE* stream) {
    return _isatty(_fileno(stream)) != 0;
}

std::string program_folder() {
    std::wstring path(32768, L'\0');
    GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size()));
    return folder_of(to_utf8(path.c_str()));
}

#else

std::vector<std::string> start_up(int argc, char** argv) {
    return {argv + 1, argv + argc};
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

std::string program_folder() {
    char link[PATH_MAX] = "/proc/self/exe", path[PATH_MAX];
#ifdef __APPLE__
    uint32_t size = sizeof link;
    _NSGetExecutablePath(link, &size);
#endif
    return realpath(link, path) != nullptr ? folder_of(path) : "./";
}

#endif

}  // namespace cli
