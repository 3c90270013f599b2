#include "app/cli/trace/trace_commands.hpp"

#include "profiler/evidence/output_guard.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/traces/trace_reports.hpp"
#include "profiler/system/cancellation.hpp"
#include "profiler/system/files.hpp"
#include "profiler/trace/formats/export/export_trace.hpp"
#include "profiler/trace/formats/open_trace.hpp"
#include "profiler/trace/health/health.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

/// Only the figures are kept, so a diff holds one trace in memory at a time.
TraceStats statsOfFile(const std::string& file, const TraceArguments& arguments,
                       const TraceReportOptions& options) {
    const Trace trace = openTrace(file);
    const TraceSelection selection = arguments.range   ? NamedRange{*arguments.range}
                                     : arguments.whole ? WholeTrace{}
                                                       : defaultSelection(trace);
    TraceStats stats = traceStats(LinkedTrace(trace), selection, arguments.iterations);
    if (arguments.range && !stats.summary.repetitions) {
        throw Error(fmt::format("{}: {}", file, missingRange(trace, *arguments.range).message));
    }
    // A single table has no place for the health.
    if (options.table || options.format == OutputFormat::Csv) {
        for (const HealthProblem& problem : stats.summary.health.problems) {
            fmt::print(stderr, "warning: {}: {}\n", printable(file), printable(problem.message));
        }
    }
    return stats;
}

ExitCode traceStatsCommand(const TraceArguments& arguments) {
    const TraceReportOptions options = checkedReportOptions(arguments, statsTableNames());
    fmt::print("{}", renderStats(statsOfFile(arguments.files[0], arguments, options), options));
    return Good;
}

ExitCode traceDiffCommand(const TraceArguments& arguments) {
    const TraceReportOptions options = checkedReportOptions(arguments, diffTableNames());
    requireDiffable(arguments.files.size());
    std::set<std::filesystem::path> names;
    for (const std::filesystem::path file : arguments.files) {
        names.insert(file.filename());
    }
    std::vector<DiffSide> sides;
    sides.reserve(arguments.files.size());
    for (const std::string& file : arguments.files) {
        const bool distinct = names.size() == arguments.files.size();
        sides.push_back({distinct ? std::filesystem::path(file).filename().string() : file,
                         statsOfFile(file, arguments, options)});
    }
    fmt::print("{}", renderDiff(diffTraces(std::move(sides)), options));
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
    app.add_option("--iterations", arguments.iterations,
                   "Iterations in one repetition (default: those of a captured case)")
        ->check(CLI::Range(1, 1'000'000'000).description(""))
        ->type_name("N");
    app.add_option("--table", arguments.report.table, "Print only this table, in full")
        ->type_name(fmt::format("{}", fmt::join(tables, "|")));
    app.add_option("--top", arguments.report.top,
                   "The rows to show of each list (default 15; 0 for all)")
        ->check(CLI::Range(0, 1'000'000'000).description(""))
        ->type_name("N");
    addFormatOption(app, arguments.format);
    app.add_flag("--json", arguments.json, "The same as --format json")->excludes("--format");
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

    auto [diff, several] = addCommand(trace, "diff", "Compare traces, and explain the difference",
                                      traceDiffCommand, exitCode);
    diff.add_option("files", several.files, "Two or more traces; each is compared with the first")
        ->required()
        ->type_name("FILE");
    addTraceOptions(diff, several, diffTableNames());
    addExportCommand(trace, exitCode);
}

} // namespace solverscope
