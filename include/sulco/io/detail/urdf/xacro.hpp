#pragma once
// Runs the `xacro` program on a file of macros.
#include <filesystem>
#include <fstream>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sulco/io/detail/text/text.hpp"
#include "sulco/io/detail/urdf/packages.hpp"
#include "sulco/io/files.hpp"
#include "sulco/io/urdf_options.hpp"

#if defined(__linux__) || defined(__APPLE__)
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#define SULCO_RUNS_XACRO
#endif

namespace sulco::detail::urdf {

/// Whether an included text is more than materials, transmissions and plug-ins.
[[nodiscard]] inline bool may_add_links(std::string_view text) {
    return text.find("<link") != text.npos || text.find("<xacro:include") != text.npos;
}

/// What xacro made of a file.
struct Expansion {
    Bytes urdf;
    std::vector<std::filesystem::path> includes;  ///< Every other file that it read.
};

#ifdef SULCO_RUNS_XACRO

/// Python runs this before xacro. It gives `$(find)` its packages without ROS, lists the files that are
/// read, and, since macros are Python expressions, limits what they may do.
inline constexpr std::string_view xacro_prelude = R"python(
import os, re, resource, sys, types, xml.dom.minidom

above = os.environ["SULCO_FOLDERS_ABOVE"].splitlines()
workspace = os.environ["SULCO_WORKSPACE"].splitlines()

def package_in(folder):
    manifest = os.path.join(folder, "package.xml")
    name = os.path.isfile(manifest) and re.search(r"<name>\s*(\S+?)\s*<", open(manifest, errors="ignore").read())
    return name and name[1]

packages = {package_in(folder): folder for folder in reversed(above) if package_in(folder)}
readable = list(packages.values()) + above[:1] + workspace + [p for p in sys.path if p] + [sys.prefix]

def find(name):
    for folder in above + workspace:
        if packages.get(name) == folder:
            return folder
        inside = os.path.join(folder, name)
        if re.fullmatch(r"\w[\w-]*", name) and os.path.isdir(inside):
            if os.path.isfile(os.path.join(inside, "package.xml")) or folder in above[:3]:
                readable.append(inside)
                return inside
    return "package://" + name  # fails only where the package is needed

for name in "ament_index_python", "ament_index_python.packages":
    sys.modules[name] = types.ModuleType(name)
    sys.modules[name].get_package_share_directory = find

def parse(file):  # in the encodings that a URDF may have
    content = file.buffer.read()
    wide = content[:2] in (b"\xff\xfe", b"\xfe\xff")
    return xml.dom.minidom.parseString(content.decode("utf-16" if wide else "utf-8-sig", "replace").lstrip())

xml.dom.minidom.parse = parse

opened = open(os.path.join(os.path.dirname(__file__), "opened"), "ab", buffering=0)

def confine(event, arguments):
    if re.match(r"(socket|subprocess|ctypes|shutil)\.|os\.(system|exec|fork|\w*spawn|remove|rename|rmdir)", event):
        raise PermissionError("a macro may not use " + event)
    if event == "open" and isinstance(arguments[0], (str, bytes)):
        path = os.path.abspath(os.fsdecode(arguments[0]))
        near = any(path.startswith(os.path.join(os.path.abspath(folder), "")) for folder in readable)
        known = near or path.endswith((".xacro", ".urdf", ".py", ".pyc"))
        if arguments[2] & (os.O_WRONLY | os.O_RDWR) or (not known and os.path.exists(path)):
            raise PermissionError("a macro may only read the robot's packages, not " + path)
        is_program = path.endswith((".py", ".pyc")) or path == os.path.abspath(sys.argv[0])
        if os.path.isfile(arguments[0]) and not is_program:
            opened.write(os.fsencode(os.path.realpath(arguments[0])) + b"\0")

for kind, most in (resource.RLIMIT_CPU, 10), (resource.RLIMIT_DATA, 900 << 20), (resource.RLIMIT_FSIZE, 17 << 20):
    soft = resource.getrlimit(kind)[0]
    if soft < 0 or soft > most:
        resource.setrlimit(kind, (most, most))
sys.addaudithook(confine)
)python";

/// A private folder that goes with all that is in it. Its path is empty if it could not be made.
class TemporaryFolder {
public:
    TemporaryFolder() {
        std::error_code ignored;
        std::string name = (std::filesystem::temp_directory_path(ignored) / "sulco-XXXXXX").string();
        if (mkdtemp(name.data())) path_ = name;
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Runs a command without a shell, with its output in the files `out` and `err` of a folder. Returns its exit
/// status, or -1 if a signal ended it.
inline Result<int> run_program(std::vector<std::string> command, const std::filesystem::path& folder) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);
    const std::filesystem::path out = folder / "out", err = folder / "err";
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, 1, out.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&streams, 2, err.c_str(), O_WRONLY | O_CREAT, 0600);
#ifdef __APPLE__
    extern char** environ;
#endif
    pid_t child = 0;
    const int fault = posix_spawnp(&child, words[0], &streams, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    if (fault != 0) return Error{std::generic_category().message(fault)};
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

[[nodiscard]] inline std::string as_lines(const std::vector<std::filesystem::path>& folders) {
    std::string lines;
    for (const std::filesystem::path& folder : folders) lines += folder.string() + '\n';
    return lines;
}

/// From the list that the prelude wrote, without the `expanded` file itself.
[[nodiscard]] inline std::vector<std::filesystem::path> files_opened(const std::filesystem::path& list,
                                                                     const std::filesystem::path& expanded) {
    std::set<std::filesystem::path> files;
    std::ifstream names(list, std::ios::binary);
    for (std::string name; std::getline(names, name, '\0');) {
        if (!is_same_file(name, expanded)) files.insert(name);
    }
    return {files.begin(), files.end()};
}

/// The URDF that a file of macros stands for. Nothing if xacro is not installed.
inline Result<std::optional<Expansion>> expand_xacro(const std::filesystem::path& file,
                                                     const UrdfOptions& options) {
    const std::string name = name_of(file);
    const TemporaryFolder work;
    if (work.path().empty() || !write_file(work.path() / "sitecustomize.py", xacro_prelude))
        return error_in(name, "cannot be expanded, since no temporary folder can be written");
    const char* python_path = std::getenv("PYTHONPATH");
    std::error_code ignored;
    std::vector<std::string> command{"env",
                                     "PYTHONPATH=" + work.path().string() +
                                         (python_path && *python_path ? ':' + std::string(python_path) : ""),
                                     "PYTHONDONTWRITEBYTECODE=1",
                                     "PYTHONUTF8=1",
                                     "SULCO_FOLDERS_ABOVE=" + as_lines(folders_above(file.parent_path())),
                                     "SULCO_WORKSPACE=" + as_lines(workspace_folders()),
                                     options.xacro,
                                     std::filesystem::absolute(file, ignored).string()};
    for (const std::string& argument : options.xacro_arguments) {
        if (argument.starts_with('-') || argument.find(":=") == argument.npos)
            return error_in(name, "the xacro argument " + in_quotes(argument) + " must be name:=value");
        command.push_back(argument);
    }

    const auto status = run_program(std::move(command), work.path());
    if (!status) return error_in(name, "xacro cannot be started: " + status.error().message);
    if (*status == 127) return std::optional<Expansion>();
    if (*status < 0) return error_in(name, "takes xacro past its limit of 10 s and 900 MiB");
    auto output = read_file(work.path() / (*status == 0 ? "out" : "err"));
    if (!output) return output.error();
    if (*status == 0)
        return std::optional(Expansion{*std::move(output), files_opened(work.path() / "opened", file)});
    const std::string_view said = trimmed(text_of(*output));
    return error_in(name, "xacro says: " + std::string(said.substr(said.size() -
                                                                   std::min<std::size_t>(said.size(), 600))));
}

#else

inline Result<std::optional<Expansion>> expand_xacro(const std::filesystem::path&, const UrdfOptions&) {
    return std::optional<Expansion>();
}

#endif

}  // namespace sulco::detail::urdf
