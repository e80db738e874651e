#include "frame/arguments.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "frame/bad_input.hpp"
#include "frame/paths.hpp"
#include "sulco/io/detail/text/text.hpp"
#include "sulco/io/files.hpp"
#include "sulco/io/numbers.hpp"

namespace cli {
namespace {

std::string describe(Range range) {
    const auto to_text = [](double bound) { return sulco::format_number(bound, 6); };
    if (range.lowest == above_zero.lowest) return "above 0 and at most " + to_text(range.highest);
    return "from " + to_text(range.lowest) + " to " + to_text(range.highest);
}

}  // namespace

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find(separator, begin), text.size());
        parts.emplace_back(sulco::detail::trimmed(text.substr(begin, end - begin)));
        begin = end + 1;
    }
    return parts;
}

std::string either_of(const std::vector<std::string>& words) {
    std::string text;
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (index > 0) text += index + 1 == words.size() ? " or " : ", ";
        text += words[index];
    }
    return text;
}

double parse_number(const std::string& what, std::string_view text, Range range) {
    const std::vector<std::string> parts = split(text, '/');
    const std::optional<double> top = sulco::parse_number(parts[0]);
    const std::optional<double> bottom = parts.size() == 2 ? sulco::parse_number(parts[1]) : 1.0;
    if (parts.size() > 2 || !top || !bottom || !std::isfinite(*top / *bottom)) {
        throw BadInput(what + " is \"" + std::string(text) + "\", but must be a finite number");
    }
    const double value = *top / *bottom;
    if (value < range.lowest || value > range.highest) {
        throw BadInput(what + " is " + std::string(text) + ", but must be " + describe(range));
    }
    return value;
}

std::optional<std::string> Arguments::text(const std::string& flag) const {
    if (!has(flag)) return std::nullopt;
    return values_.at(flag);
}

std::optional<double> Arguments::number(const std::string& flag, Range range) const {
    if (!has(flag)) return std::nullopt;
    return parse_number(flag, values_.at(flag), range);
}

std::optional<int> Arguments::integer(const std::string& flag, Range range) const {
    const std::optional<double> value = number(flag, range);
    if (!value) return std::nullopt;
    if (*value != std::floor(*value) || std::abs(*value) > 2e9) {
        throw BadInput(flag + " is " + values_.at(flag) + ", but must be a whole number");
    }
    return static_cast<int>(*value);
}

std::optional<std::string> Arguments::choice(const std::string& flag,
                                             const std::vector<std::string>& words) const {
    std::optional<std::string> word = text(flag);
    if (word && std::find(words.begin(), words.end(), *word) == words.end()) {
        throw BadInput(flag + " is \"" + *word + "\", but must be " + either_of(words));
    }
    return word;
}

std::vector<double> Arguments::numbers(const std::string& flag, Range range, std::size_t count) const {
    std::vector<double> values;
    if (!has(flag)) return values;
    for (const std::string& part : split(values_.at(flag), ',')) {
        values.push_back(parse_number("a value of " + flag, part, range));
    }
    if (count > 0 && values.size() != count) {
        throw BadInput(flag + " is \"" + values_.at(flag) + "\", but must be " + std::to_string(count) +
                       " numbers between commas");
    }
    return values;
}

std::optional<std::string> Arguments::output_path(const std::string& flag,
                                                  const std::vector<std::string>& extensions) const {
    std::optional<std::string> path = text(flag);
    if (!path) return path;
    const std::filesystem::path file = path_of(*path);
    std::error_code ignored;
    if (path->empty() || std::filesystem::is_directory(file, ignored)) {
        throw BadInput(flag + " is \"" + *path + "\", but must name a file");
    }
    const std::string extension = name_of(file.extension());
    if (!extensions.empty() &&
        std::find(extensions.begin(), extensions.end(), extension) == extensions.end()) {
        throw BadInput(flag + " is \"" + *path + "\", but must end in " + either_of(extensions));
    }
    const std::filesystem::path folder = file.parent_path();
    if (!folder.empty() && !std::filesystem::is_directory(folder, ignored)) {
        throw BadInput(flag + ": there is no folder " + name_of(folder) + " to write " + *path + " in");
    }
    if (sulco::is_stream(file)) return path;
    for (const char* stream : {"/dev/stdout", "/dev/stderr"}) {
        if (std::filesystem::equivalent(file, stream, ignored))
            throw BadInput(flag + ": " + *path + " is also where the program prints; to have both, give " +
                           stream);
    }
    reserve_file(flag, file);
    // No output is a robot, whether or not this run reads it.
    const std::filesystem::path kind = std::filesystem::canonical(file, ignored).extension();
    if (kind == ".xacro" || kind == ".urdf" || kind == ".gazebo")
        throw BadInput(flag + ": " + *path + " describes a robot, and would be destroyed; give another name");
    return path;
}

void Arguments::reserve_file(const std::string& flag, const std::filesystem::path& path) const {
    const auto clash = std::find_if(files_.begin(), files_.end(), [&](const auto& other) {
        const bool goes_on = flag == "--save" && other.first == "--load";
        return other.first != flag && !goes_on && sulco::is_same_file(path, path_of(other.second));
    });
    if (clash == files_.end()) return;
    throw BadInput(flag + " and " + clash->first + " both use the file " + clash->second +
                   ", so one would destroy the other's; give another name");
}

void Arguments::exclusive(const std::string& flag, const std::string& other) const {
    if (has(flag) && has(other)) throw BadInput(flag + " and " + other + " cannot be given together");
}

void Arguments::needs(const std::string& flag, const std::string& other) const {
    if (has(flag) && !has(other)) throw BadInput(flag + " needs " + other);
}

}  // namespace cli
