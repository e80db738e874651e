#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <set>
#include <stdexcept>

#include "driver/output.hpp"
#include "driver/runner.hpp"
#include "fields.hpp"
#include "suite/suite.hpp"

namespace bench {
namespace {

struct Request {
    std::vector<std::string> names;
    Frame frame;
    bool json = false;
    bool help = false;
    bool strict = false;
    bool list_runners = false;
    std::string json_file;
};

void print_help() {
    std::cout << "Usage: sulco_bench [NAME]... [FLAG]...\n\n"
                 "  --json       print one JSON object in place of the tables\n"
                 "  --save FILE  write that object to a file as well\n"
                 "  --strict     fail at once if a benchmark would be left out\n"
                 "  --runners    only name the programs that the benchmarks need\n"
                 "  --fps HZ, --budget-ms MS, --tolerance SHARE  for size (60, 4, 0.05)\n\n"
                 "Without a name it runs all of these but the ones marked *.\n\n";
    for (const Benchmark& benchmark : suite({})) {
        std::cout << (benchmark.only_by_name ? "* " : "  ") << std::left << std::setw(13) << benchmark.name
                  << benchmark.title << '\n';
    }
}

Request request_of(const std::vector<std::string>& words) {
    Request request;
    const std::map<std::string, double*> numbers{{"--fps", &request.frame.fps},
                                                 {"--budget-ms", &request.frame.budget_ms},
                                                 {"--tolerance", &request.frame.tolerance}};
    for (auto next = words.begin(); next != words.end();) {
        const std::string& word = *next++;
        const auto value = [&] {
            return next != words.end() ? *next++ : throw std::runtime_error(word + " needs a value");
        };
        if (word == "--json") {
            request.json = true;
        } else if (word == "--help" || word == "-h") {
            request.help = true;
        } else if (word == "--strict") {
            request.strict = true;
        } else if (word == "--runners") {
            request.list_runners = true;
        } else if (word == "--save") {
            request.json_file = value();
        } else if (numbers.contains(word)) {
            *numbers.at(word) = Fields().set(word, value()).number(word);
        } else {
            request.names.push_back(word);
        }
    }
    return request;
}

std::vector<Benchmark> chosen_by(const Request& request) {
    const std::vector<Benchmark> all = suite(request.frame);
    std::vector<Benchmark> chosen;
    if (request.names.empty())
        std::ranges::remove_copy_if(all, std::back_inserter(chosen), &Benchmark::only_by_name);
    for (const std::string& name : request.names) {
        const auto found = std::ranges::find(all, name, &Benchmark::name);
        if (found == all.end())
            throw std::runtime_error("there is no benchmark or flag \"" + name + "\"; --help lists them");
        chosen.push_back(*found);
    }
    return chosen;
}

void list_runners(const std::vector<Benchmark>& benchmarks) {
    std::set<std::string> runners;
    for (const Benchmark& benchmark : benchmarks)
        runners.insert(benchmark.runners.begin(), benchmark.runners.end());
    for (const std::string& runner : runners) std::cout << runner << '\n';
}

/// Empty if the benchmark can run.
std::string why_left_out(const Benchmark& benchmark) {
    const auto missing = std::ranges::find_if_not(benchmark.runners, has_runner);
    if (missing == benchmark.runners.end()) return "";
    return '`' + benchmark.name + "` is left out: " +
           (*missing == "scm" ? "point Chrono_DIR at a Chrono with the vehicle module."
                              : "CMake did not find " + *missing + '.');
}

void run(const Request& request) {
    const std::vector<Benchmark> benchmarks = chosen_by(request);
    if (request.list_runners) return list_runners(benchmarks);
    for (const Benchmark& benchmark : benchmarks) {
        const std::string reason = why_left_out(benchmark);
        if (request.strict && !reason.empty()) throw std::runtime_error(reason);
    }

    const Machine machine = this_machine();
    const auto show = [&request](const std::string& text) {
        if (!request.json) std::cout << text << std::flush;
    };
    show(as_text(machine));
    std::vector<Section> sections;
    for (const Benchmark& benchmark : benchmarks) {
        Section& section = sections.emplace_back(Section{benchmark.name, benchmark.title});
        const std::string reason = why_left_out(benchmark);
        reason.empty() ? benchmark.run(section) : section.notes.push_back(reason);
        show(as_text(section));
    }

    const std::string json = as_json(machine, sections);
    if (request.json) std::cout << json;
    if (!request.json_file.empty() && !(std::ofstream(request.json_file) << json << std::flush)) {
        throw std::runtime_error(request.json_file + " could not be written");
    }
}

}  // namespace
}  // namespace bench

int main(int count, char** arguments) try {
    const bench::Request request = bench::request_of({arguments + 1, arguments + count});
    request.help ? bench::print_help() : bench::run(request);
} catch (const std::exception& error) {
    std::cerr << "sulco_bench: " << error.what() << '\n';
    return 2;
}
