#include "app/cli/trace/trace_commands.hpp"

#include "profiler/evidence/output_guard.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/traces/trace_reports.hpp"
#include "profiler/system/cancellation.hpp"
#include "profiler/system/files.hpp"
#include "profiler/trace/calls/spans.hpp"
#include "profiler/trace/formats/export/export_trace.hpp"
#include "profiler/trace/formats/open_trace.hpp"
#include "profiler/trace/formats/trace_folder.hpp"
#include "profiler/trace/health/health.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace solverscope {
namespace {

struct TraceArguments {
    std::vector<std::string> files;
    std::optional<std::string> range;
    bool whole = false;
    std::optional<std::int64_t> iterations;
    bool json = false;
    std::string format = "text";
    TraceReportOptions report;
};

TraceReportOptions checkedReportOptions(const TraceArguments& arguments,
                                        const std::vector<std::string>& tables) {
    TraceReportOptions options = arguments.report;
    options.format =
        arguments.json ? OutputFormat::Json : parseName<OutputFormat>(arguments.format);
    requireKnownTable(options, tables);
    return options;
}

TraceSelection selectionIn(const Trace& trace, const std::string& file,
                           const TraceArguments& arguments) {
    if (arguments.range && rangeOccurrences(trace, *arguments.range).empty()) {
        throw Error(fmt::format("{}: {}", file, missingRange(trace, *arguments.range).message));
    }
    return arguments.range   ? NamedRange{*arguments.range}
           : arguments.whole ? WholeTrace{}
                             : defaultSelection(trace);
}

void warnOfProblems(const std::string& file, const TraceHealth& health,
                    const TraceReportOptions& options) {
    // A single table has no place for the health.
    if (options.table || options.format == OutputFormat::Csv) {
        for (const HealthProblem& problem : health.problems) {
            fmt::print(stderr, "warning: {}: {}\n", printable(file), printable(problem.message));
        }
    }
}

ExitCode traceStatsCommand(const TraceArguments& arguments) {
    const TraceReportOptions options = checkedReportOptions(arguments, statsTableNames());
    const std::string& file = arguments.files[0];
    const Trace trace = openTrace(file);
    const TraceStats stats =
        traceStats(LinkedTrace(trace), selectionIn(trace, file, arguments), arguments.iterations);
    warnOfProblems(file, stats.summary.health, options);
    fmt::print("{}", renderStats(stats, options));
    return Good;
}

ExitCode traceDiffCommand(const TraceArguments& arguments) {
    const TraceReportOptions options = checkedReportOptions(arguments, diffTableNames());
    requireDiffable(arguments.files.size());
    std::set<std::filesystem::path> names;
    for (const std::filesystem::path file : arguments.files) {
        names.insert(file.filename());
    }
    // Only the figures are kept, so a diff holds one trace in memory at a time.
    std::vector<DiffSide> sides;
    std::vector<DiffSide> bySteps;
    for (const std::string& file : arguments.files) {
        const Trace trace = openTrace(file);
        const LinkedTrace linked(trace);
        const std::string label = names.size() == arguments.files.size()
                                      ? std::filesystem::path(file).filename().string()
                                      : file;
        const TraceStats stats =
            traceStats(linked, selectionIn(trace, file, arguments), arguments.iterations);
        warnOfProblems(file, stats.summary.health, options);
        if (!arguments.whole && !stats.summary.range && !stats.steps.empty() &&
            bySteps.size() == sides.size()) {
            bySteps.push_back({label, traceStats(linked, NamedRange{std::string(kStepRange)},
                                                 arguments.iterations)});
        }
        sides.push_back({label, stats});
    }
    fmt::print("{}",
               renderDiff(diffTraces(std::move(bySteps.size() == sides.size() ? bySteps : sides)),
                          options));
    return Good;
}

/// A folder stands for the traces in it.
std::vector<std::string> rankFiles(const std::vector<std::string>& arguments) {
    namespace fs = std::filesystem;
    std::vector<std::string> files;
    for (const std::string& argument : arguments) {
        if (std::error_code ignored; !fs::is_directory(argument, ignored)) {
            files.push_back(argument);
            continue;
        }
        const std::vector<std::string> inside = traceFilesIn(argument);
        if (inside.empty()) {
            throw Error(fmt::format(
                "{}: the folder holds no .json, .json.gz, .sqlite or .sstrace file", argument));
        }
        files.insert(files.end(), inside.begin(), inside.end());
    }
    return files;
}

ExitCode traceRanksCommand(const TraceArguments& arguments) {
    const TraceReportOptions options = checkedReportOptions(arguments, rankTableNames());
    std::vector<RankSummary> ranks;
    for (const std::string& file : rankFiles(arguments.files)) {
        const Trace trace = openTrace(file);
        const LinkedTrace linked(trace);
        warnOfProblems(file, linked.health(), options);
        std::vector<RankSummary> own =
            summariseRanks(linked, selectEvents(linked, selectionIn(trace, file, arguments)),
                           std::filesystem::path(file).filename());
        if (own.empty()) {
            throw Error(fmt::format(
                "{}: no kernel ran in it, so it is no rank's trace; leave it out", file));
        }
        std::ranges::move(own, std::back_inserter(ranks));
    }
    if (ranks.size() < 2) {
        throw Error("that is the trace of one rank; give one for each rank, a folder of them, or a "
                    "capture of several processes");
    }
    fmt::print("{}", renderRanks(compareRanks(std::move(ranks)), options));
    return Good;
}

struct TraceExportArguments {
    std::string file;
    std::string format;
    std::string output;
};

ExitCode traceExportCommand(const TraceExportArguments& arguments) {
    const auto format = parseName<ExportFormat>(arguments.format);
    requireSafeOutput(arguments.output, {arguments.file});
    requireWritable(arguments.output);
    const Trace trace = openTrace(arguments.file);
    for (const HealthProblem& problem : assessHealth(trace).problems) {
        fmt::print(stderr, "solverscope: warning: {}\n", printable(problem.message));
    }
    // From here on, a signal has to remove the partial file.
    cancelOnSignals();
    exportTrace(trace, format, arguments.output);
    return Good;
}

void addExportCommand(CLI::App& trace, int& exitCode) {
    auto [command, arguments] =
        addCommand(trace, "export", "Write a trace for Perfetto, a spreadsheet or quick reopening",
                   traceExportCommand, exitCode);
    command.add_option("file", arguments.file, "A trace in any format")->required();
    command.add_option("--format", arguments.format, "The format to write")
        ->type_name(choicesOf<ExportFormat>())
        ->required();
    command.add_option("--output", arguments.output, "The file to write")
        ->type_name("FILE")
        ->required();
}

void addTraceOptions(CLI::App& app, TraceArguments& arguments,
                     const std::vector<std::string>& tables) {
    app.add_option("--range", arguments.range,
                   "Count only this NVTX range and its work (default: a case's repetitions)")
        ->type_name("NAME");
    app.add_flag("--whole", arguments.whole, "Count the whole trace, with set-up")
        ->excludes("--range");
    app.add_option("--table", arguments.report.table,
                   fmt::format("Print only this table, in full: {}", fmt::join(tables, ", ")))
        ->type_name("NAME");
    app.add_option("--top", arguments.report.top,
                   "The rows to show of each list (default 15, and all with --table; 0 for all)")
        ->check(CLI::Range(0, 1'000'000'000).description(""))
        ->type_name("N");
    addFormatOption(app, arguments.format);
    app.add_flag("--json", arguments.json, "The same as --format json")->excludes("--format");
}

void addIterationsOption(CLI::App& app, TraceArguments& arguments) {
    app.add_option("--iterations", arguments.iterations,
                   "Iterations in one repetition (default: those of a captured case)")
        ->check(CLI::Range(1, 1'000'000'000).description(""))
        ->type_name("N");
}

} // namespace

void addTraceCommands(CLI::App& trace, int& exitCode) {
    auto [stats, one] =
        addCommand(trace, "stats", "Print a trace's counts, times, memory, health and findings",
                   traceStatsCommand, exitCode);
    stats.add_option("file", one.files, "A trace: ours, PyTorch's or Nsight Systems'")
        ->required()
        ->expected(1)
        ->type_name("FILE");
    addTraceOptions(stats, one, statsTableNames());
    addIterationsOption(stats, one);

    auto [diff, several] = addCommand(trace, "diff", "Compare traces, and explain the difference",
                                      traceDiffCommand, exitCode);
    diff.add_option("files", several.files, "Two or more traces; each is compared with the first")
        ->required()
        ->type_name("FILE");
    addTraceOptions(diff, several, diffTableNames());
    addIterationsOption(diff, several);

    auto [ranks, job] =
        addCommand(trace, "ranks", "Compare the ranks of a job, and find the straggler",
                   traceRanksCommand, exitCode);
    ranks
        .add_option("files", job.files,
                    "A trace of each rank, a folder of them, or one capture of several processes")
        ->required()
        ->type_name("FILE");
    addTraceOptions(ranks, job, rankTableNames());
    addExportCommand(trace, exitCode);
}

} // namespace solverscope
