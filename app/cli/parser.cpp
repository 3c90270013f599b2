#include "app/cli/parser.hpp"

#include "app/cli/capture/capture_command.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/measuring_options.hpp"
#include "app/cli/options.hpp"
#include "app/cli/remote/launcher_options.hpp"
#include "app/cli/trace/trace_commands.hpp"
#include "profiler/environment/host.hpp"
#include "profiler/report/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace solverscope {
namespace {

void addSolve(CLI::App& parent, int& exitCode) {
    auto [app, arguments] =
        addLaunchableCommand(parent, "solve", "Solve one system and check the answer's residual",
                             solveCommand, exitCode);
    app.add_option("case", arguments.row.matrix, kCaseHelp)->required();
    addSolverOptions(app, arguments.row.plan, false);
    app.add_flag("--history", arguments.row.plan.history, "Print every residual norm");
    app.add_option("--output", arguments.output, "Write x as Matrix Market")->type_name("FILE");
    addJsonFlag(app, arguments.json);
}

void addReport(CLI::App& parent, int& exitCode) {
    auto [app, arguments] =
        addCommand(parent, "report", "Print tables from saved evidence", reportCommand, exitCode);
    app.add_option("folders", arguments.folders, "The evidence to report on")->required();
    app.add_option("--table", arguments.table, "Print only this table")
        ->type_name(fmt::format("{}", fmt::join(tableNames(), "|")));
    app.add_option("--reference", arguments.reference,
                   "The denominator of ratios (default: each control on the same device)")
        ->type_name("CANDIDATE");
    addFormatOption(app, arguments.format);
}

void addVerify(CLI::App& parent, int& exitCode) {
    auto [app, arguments] =
        addCommand(parent, "verify", "Recheck every hash, and recompute the saved reports",
                   verifyCommand, exitCode);
    app.add_option("folder", arguments.folder, "The evidence to check")->required();
    addJsonFlag(app, arguments.json);
}

void addDoctor(CLI::App& parent, int& exitCode) {
    auto [app, arguments] = addLaunchableCommand(
        parent, "doctor", "Check what this machine can run and capture", doctorCommand, exitCode);
    addProgramOptions(app, arguments.plan);
    for (const char* unused : {"--worker", "--solver", "--mpi-launcher"}) {
        app.remove_option(app.get_option(unused));
    }
    addJsonFlag(app, arguments.json);
}

void addCandidates(CLI::App& parent, int& exitCode) {
    auto [app, arguments] = addLaunchableCommand(
        parent, "candidates", "List the solvers and their settings, and why any cannot run",
        candidatesCommand, exitCode);
    addProgramOptions(app, arguments.plan);
    addJsonFlag(app, arguments.json);
}

void addAudit(CLI::App& parent, int& exitCode) {
    auto [app, arguments] =
        addLaunchableCommand(parent, "audit", "Check candidates for cached answers and stale state",
                             auditCommand, exitCode);
    app.footer("By default, audit tries every candidate (or those of --worker, --solver and "
               "--variant) in every "
               "configuration it offers, on dense-96 and poisson-40, with a random seed.");
    addList(app, "--cases", arguments.plan.cases, "CASE,...", kCaseHelp);
    addSolverOptions(app, arguments.plan, true);
    addJsonFlag(app, arguments.json);
}

void addTrace(CLI::App& parent, const std::vector<std::string>& program, int& exitCode) {
    CLI::App& trace = *parent.add_subcommand("trace", "Capture and read CUDA traces");
    trace.require_subcommand(1);

    addCaptureCommand(trace, program, exitCode);
    addMergeCommand(trace, exitCode);
    addTraceCommands(trace, exitCode);
}

} // namespace

int dispatch(int argc, char** argv) {
    if (argc > 1 && std::string_view(argv[1]) == "gui") {
        guiCommand({argv + 2, argv + argc});
    }
    CLI::App app("SolverScope: is this solver really faster, and why?", "solverscope");
    app.set_version_flag("--version", "solverscope " + versionText());
    app.require_subcommand(0, 1);
    app.footer("Exit codes: 0 good, 1 a negative result, 2 unusable input, usage or environment, 3 "
               "inconclusive.");
    int exitCode = Good;
    addSolve(app, exitCode);
    addMeasuringCommands(app, exitCode);
    addReport(app, exitCode);
    addVerify(app, exitCode);
    addTrace(app, takeCapturedProgram(argc, argv), exitCode);
    addAudit(app, exitCode);
    addDoctor(app, exitCode);
    addCandidates(app, exitCode);
    addServeCommand(app, exitCode);
    app.add_subcommand("gui", "Open the window; 'gui --help' lists its options");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Good : Unusable;
    }
    if (app.get_subcommands().empty()) {
        fmt::print(stderr, "{}", app.help());
        return Unusable;
    }
    return exitCode;
}

} // namespace solverscope
