// A unit of its own, to keep windows.h's macros from the rest.
#include "neighbour.hpp"

#include <filesystem>
#include <system_error>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace bridge {

#ifdef _WIN32

sulco::Result<AnyFunction> neighbour_function(const std::string& library, const char* function) {
    static const wchar_t in_this_library{};
    HMODULE own = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       &in_this_library, &own);
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(own, name.data(), static_cast<DWORD>(name.size())));
    const auto path = std::filesystem::path(name).replace_filename("lib" + library + ".dll");
    const HMODULE loaded = LoadLibraryExW(path.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (const FARPROC found = loaded ? GetProcAddress(loaded, function) : nullptr)
        return reinterpret_cast<AnyFunction>(found);
    return sulco::Error{std::system_category().message(static_cast<int>(GetLastError()))};
}

#else

sulco::Result<AnyFunction> neighbour_function(const std::string& library, const char* function) {
    Dl_info own{};
    dladdr(reinterpret_cast<void*>(&neighbour_function), &own);
    const auto path = std::filesystem::path(own.dli_fname).replace_filename("lib" + library + ".so");
    void* loaded = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (void* found = loaded ? dlsym(loaded, function) : nullptr) return reinterpret_cast<AnyFunction>(found);
    return sulco::Error{dlerror()};
}

#endif

}  // namespace bridge
