#include "profiler/evidence/benchmark_json.hpp"

#include "profiler/evidence/benchmark_fields.hpp"
#include "profiler/evidence/benchmark_text.hpp"
#include "profiler/evidence/google_benchmark.hpp"
#include "profiler/json/parse.hpp"
#include "profiler/system/sha256.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace solverscope {
namespace {

/// Google Benchmark writes a user's counter beside its own fields, even under the same name, as
/// "iterations" often is. So only a repeat of what is read here makes a file ambiguous.
constexpr auto kKeysRead = std::to_array<std::string_view>({"benchmarks",
                                                            "command",
                                                            "data",
                                                            "error_occurred",
                                                            "exit_code",
                                                            "exit_codes",
                                                            "family_index",
                                                            "fullname",
                                                            "measurements",
                                                            "name",
                                                            "parameters",
                                                            "per_family_instance_index",
                                                            "real_time",
                                                            "repetition_index",
                                                            "results",
                                                            "run_name",
                                                            "run_type",
                                                            "skipped",
                                                            "stats",
                                                            "time_unit",
                                                            "time_wall_clock",
                                                            "times",
                                                            "value"});

/// Appends "(i of n)" to repeated names, since such benchmarks may do different work. With n in the
/// name, they do not match a side that has fewer, where it is unknown which ones remain.
void makeNamesDistinct(std::vector<ImportedBenchmark>& benchmarks) {
    std::map<std::string, int> uses;
    for (const ImportedBenchmark& benchmark : benchmarks) {
        ++uses[benchmark.name];
    }
    if (uses.contains("")) {
        throw Error("a benchmark has no name");
    }
    std::map<std::string, int> seen;
    for (ImportedBenchmark& benchmark : benchmarks) {
        if (const int count = uses[benchmark.name]; count > 1) {
            benchmark.name += fmt::format(" ({} of {})", ++seen[benchmark.name], count);
            if (uses.contains(benchmark.name)) {
                throw Error(fmt::format("two benchmarks would be called '{}'", benchmark.name));
            }
        }
    }
}

/// Version 1 writes --command-name in place of the command, and version 2 beside it.
std::string hyperfineName(const JsonValue& result) {
    return textOf(result, textOf(result, "name").empty() ? "command" : "name");
}

/// Version 1 has a list of times and one of exit codes, and version 2 a list of runs.
void addHyperfineRuns(ImportedBenchmark& benchmark, const JsonValue& result) {
    const JsonValue& codes = member(result, "exit_codes");
    bool failed =
        std::any_of(codes.begin(), codes.end(), [](const JsonValue& code) { return code != 0; });
    for (const JsonValue& time : member(result, "times")) {
        addSample(benchmark, time, 1e3, true);
    }
    for (const JsonValue& run : member(result, "measurements")) {
        addSample(benchmark, member(member(run, "time_wall_clock"), "value"), 1e3, true);
        failed = failed || (run.contains("exit_code") && run["exit_code"] != 0);
    }
    if (failed) {
        benchmark.failures.emplace_back("the command did not always exit with 0");
    } else if (benchmark.processesMs.empty() && benchmark.failures.empty()) {
        benchmark.omissions.emplace_back("the file holds no times of single runs");
    }
}

std::vector<ImportedBenchmark> readHyperfine(const JsonValue& results) {
    std::vector<ImportedBenchmark> all;
    std::map<std::string, int> uses;
    for (const JsonValue& result : results) {
        ++uses[hyperfineName(result)];
    }
    for (const JsonValue& result : results) {
        // One --command-name may stand for a whole parameter scan.
        std::string name = hyperfineName(result);
        if (uses[name] > 1 && !member(result, "parameters").empty()) {
            name += " " + dumpJson(result["parameters"]);
        }
        addHyperfineRuns(all.emplace_back(ImportedBenchmark{name}), result);
    }
    return all;
}

std::vector<ImportedBenchmark> readPytestBenchmark(const JsonValue& rows) {
    std::vector<ImportedBenchmark> all;
    for (const JsonValue& row : rows) {
        ImportedBenchmark& benchmark = all.emplace_back(
            ImportedBenchmark{textOf(row, row.contains("fullname") ? "fullname" : "name")});
        const JsonValue& data = member(member(row, "stats"), "data");
        if (data.empty()) {
            benchmark.omissions.emplace_back("the file holds a summary and no samples; use "
                                             "--benchmark-json or --benchmark-save-data");
        }
        for (const JsonValue& time : data) {
            addSample(benchmark, time, 1e3, false);
        }
    }
    return all;
}

void readByContent(const JsonValue& json, ImportedFile& file) {
    const JsonValue& rows = member(json, "benchmarks");
    if (member(json, "results").is_array()) {
        file.tool = "hyperfine";
        file.benchmarks = readHyperfine(json["results"]);
    } else if (rows.is_array() && !rows.empty() && rows[0].contains("stats")) {
        const JsonValue& cpu = member(member(json, "machine_info"), "cpu");
        file.tool = "pytest-benchmark";
        file.hardware = textOf(cpu, cpu.contains("brand_raw") ? "brand_raw" : "brand");
        file.benchmarks = readPytestBenchmark(rows);
    } else if (rows.is_array()) {
        const JsonValue& cpus = member(member(json, "context"), "num_cpus");
        file.tool = "google-benchmark";
        file.hardware =
            cpus.is_number() ? "a machine with " + dumpJson(cpus) + " logical CPUs" : "";
        file.benchmarks = readGoogleBenchmark(rows);
    } else {
        throw Error(
            "not the output of Google Benchmark, hyperfine or pytest-benchmark: it has no list "
            "named \"benchmarks\" or \"results\". For evidence, name the folder");
    }
    if (file.benchmarks.empty()) {
        throw Error("it holds no benchmark");
    }
    makeNamesDistinct(file.benchmarks);
}

} // namespace

ImportedFile readBenchmarkJson(const std::filesystem::path& file) {
    ImportedFile imported{.name = file.string()};
    try {
        const std::string text = readBenchmarkText(file);
        imported.hash = sha256(text);
        readByContent(parseForeignJson(asStrictJson(text), kKeysRead), imported);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", file.string(), error.what()));
    }
    return imported;
}

} // namespace solverscope
