#include "app/cli/trace/export_command.hpp"

#include "profiler/evidence/output_guard.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/system/cancellation.hpp"
#include "profiler/system/files.hpp"
#include "profiler/trace/formats/export/export_trace.hpp"
#include "profiler/trace/formats/open_trace.hpp"
#include "profiler/trace/health/health.hpp"

#include <fmt/core.h>

namespace solverscope {
namespace {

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
    // A stop from here on has a partial file to remove.
    cancelOnSignals();
    exportTrace(trace, format, arguments.output);
    return Good;
}

} // namespace

void addExportCommand(CLI::App& trace, int& exitCode) {
    auto [command, arguments] =
        addCommand(trace, "export", "Write a trace for Perfetto, a spreadsheet or quick reopening",
                   traceExportCommand, exitCode);
    command.add_option("file", arguments.file, "A trace in any format")->required();
    command.add_option("--format", arguments.format, "What to write")
        ->type_name(choicesOf<ExportFormat>())
        ->required();
    command.add_option("--output", arguments.output, "The file to write")
        ->type_name("FILE")
        ->required();
}

} // namespace solverscope
