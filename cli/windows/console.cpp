// The program prints UTF-8, so the console is told to expect that for as long as it runs.
#include <windows.h>

namespace {

const struct Utf8Console {
    Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
    ~Utf8Console() { SetConsoleOutputCP(earlier); }

    UINT earlier = GetConsoleOutputCP();
} console;

}  // namespace
