#include "app/cli/capture/capture_command.hpp"

#include "app/cli/outputs.hpp"
#include "app/cli/remote/launcher_options.hpp"
#include "profiler/analysis/row_key.hpp"
#include "profiler/analysis/traces/wording.hpp"
#include "profiler/campaign/machine/machine_watch.hpp"
#include "profiler/campaign/run/capture_runner.hpp"
#include "profiler/capture/program_capture.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/traces/trace_tables.hpp"
#include "profiler/system/cancellation.hpp"
#include "profiler/system/files.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace solverscope {
namespace {

constexpr const char* kCaseOptions = "With a case";

struct CaptureArguments {
    std::string output;
    bool overwrite = false;
    ProgramCapture program;
    SingleRowArguments row;
    Launcher launcher;
    std::string probe = nameOf(Probe::Solve);
};

ExitCode announce(const SavedCapture& saved) {
    fmt::print(stderr, "solverscope: wrote {}: {} of {}, {}\n", printable(saved.file.string()),
               wording::counted(saved.events, "event"),
               wording::counted(saved.processes, "process", "processes"),
               saved.health.healthy() ? "healthy" : "UNHEALTHY");
    for (const HealthProblem& problem : saved.health.problems) {
        fmt::print(stderr, "solverscope: {}: {}\n", problem.code, printable(problem.message));
    }
    for (const std::string& note : saved.notes) {
        fmt::print(stderr, "solverscope: note: {}\n", printable(note));
    }
    return saved.health.healthy() ? Good : Negative;
}

/// Stdout belongs to the program, and so does the exit status if the program fails.
int captureProgramCommand(const CaptureArguments& arguments) {
    const CaptureOutput output(arguments.output, arguments.overwrite);
    if (const char* other = std::getenv("CUDA_INJECTION64_PATH"); other != nullptr && *other != 0) {
        fmt::print(stderr,
                   "solverscope: note: CUDA loads one tool only, so the collector replaces {}\n",
                   printable(other));
    }
    const CapturedProgram captured = captureForeground(arguments.program, output);
    if (captured.ending.succeeded()) {
        return announce(captured.saved);
    }
    fmt::print(stderr, "solverscope: the program {}\n", captured.ending.text());
    announce(captured.saved);
    return endLike(captured.ending);
}

/// If the output cannot be written, the trace goes into TMPDIR, and the Error says so.
std::filesystem::path saveOrKeep(const CaptureOutput& output, std::string_view trace,
                                 bool succeeded) {
    try {
        return output.save(trace, succeeded);
    } catch (const Error& error) {
        const auto kept = std::filesystem::temp_directory_path() /
                          fmt::format("solverscope-{}.sstrace", getpid());
        writeFileAtomically(kept, trace);
        throw Error(fmt::format("{}. The trace is kept as {}", error.what(), kept.string()));
    }
}

ExitCode captureCaseCommand(const CaptureArguments& arguments) {
    const auto probe = parseName<Probe>(arguments.probe);
    const CaptureOutput output(arguments.output, arguments.overwrite);
    cancelOnSignals();
    CampaignSetup setup = singleRowSetup(arguments.row, "cuda-native");
    const std::vector<CaptureTarget> targets = captureTargets(setup);
    if (targets.empty()) {
        throw Error(fmt::format("{} runs on the CPU, and a capture traces CUDA; choose a GPU "
                                "candidate",
                                setup.campaign.candidates.front().name));
    }
    const MachineWatch watch(setup, [](const ProgressEvent& event) {
        fmt::print(stderr, "solverscope: {}\n", event.text);
    });
    CaptureTarget target = targets.front();
    target.probe = probe;
    target.extras = arguments.program.extras;
    const CapturedRow row = runCapture(setup, target);
    const Validation& validation = row.capture.validation;
    if (validation.error) {
        throw Error(*validation.error);
    }
    const bool succeeded = validation.accepted() && row.capture.health.healthy();
    if (!row.trace.empty()) {
        const std::string file = saveOrKeep(output, row.trace, succeeded);
        fmt::print(stderr, "solverscope: wrote {}\n", printable(file));
        printTable(traceCountsTable(row.summary));
    }
    if (const auto problem = rejection(validation)) {
        fmt::print(stderr, "solverscope: {}{}\n", *problem,
                   row.trace.empty() ? "; nothing was captured" : "");
    }
    return succeeded ? Good : Negative;
}

void refuseIfGiven(const std::vector<const CLI::Option*>& options, std::string_view owner) {
    for (const CLI::Option* option : options) {
        if (!option->empty()) {
            throw Error(fmt::format("{} goes with {} only", option->get_name(), owner));
        }
    }
}

/// Returns the options, which exclude each other.
std::vector<const CLI::Option*> addWindowOptions(CLI::App& app, CaptureWindow& window) {
    CLI::Option* range =
        app.add_option("--range", window.range, "Keep only what happens inside this NVTX range")
            ->type_name("NAME");
    return {range,
            app.add_flag("--profiler-api", window.profilerCalls,
                         "Keep only what lies between cudaProfilerStart and cudaProfilerStop")
                ->excludes(range)};
}

void addOutputOptions(CLI::App& app, CaptureArguments& arguments) {
    app.add_option("--output", arguments.output, "The trace to write (*.sstrace)")
        ->required()
        ->type_name("FILE");
    app.add_flag("--overwrite", arguments.overwrite, "Replace an existing file");
}

} // namespace

void addMergeCommand(CLI::App& trace, int& exitCode) {
    const auto arguments = std::make_shared<CaptureArguments>();
    const auto folders = std::make_shared<std::vector<std::filesystem::path>>();
    CLI::App& app =
        *trace.add_subcommand("merge", "Finish a capture whose trace could not be saved");
    app.add_option("folders", *folders, "The recording, as the failed capture named it")
        ->required()
        ->type_name("DIR");
    addOutputOptions(app, *arguments);
    addWindowOptions(app, arguments->program.window);
    app.callback([=, &exitCode] {
        const CaptureOutput output(arguments->output, arguments->overwrite);
        exitCode = announce(
            saveCapture(mergeRecording(*folders), arguments->program.window, output, true));
        fmt::print(stderr, "solverscope: the recording is no longer needed, and can be deleted\n");
    });
}

std::vector<std::string> takeCapturedProgram(int& argc, char** argv) {
    const std::vector<std::string> words(argv, argv + argc);
    const auto dashes = std::ranges::find(words, "--");
    if (argc < 3 || words[1] != "trace" || words[2] != "capture" || dashes == words.end()) {
        return {};
    }
    argc = static_cast<int>(dashes - words.begin());
    return {dashes + 1, words.end()};
}

void addCaptureCommand(CLI::App& trace, const std::vector<std::string>& program, int& exitCode) {
    const auto arguments = std::make_shared<CaptureArguments>();
    arguments->program.command = program;
    CLI::App& app =
        *trace.add_subcommand("capture", "Trace a CUDA program, or ten solves of a case");
    app.allow_extras(); // For a message that explains '--'.
    app.footer("Give either '-- PROGRAM ARGS...' or --case. A program's output passes through, and "
               "so does its exit status. An unhealthy trace turns status 0 into 1.");
    addOutputOptions(app, *arguments);
    app.add_flag("--all-apis", arguments->program.extras.everyCall,
                 "Record every CUDA call, not only the lifecycle calls");
    app.add_flag("--stacks", arguments->program.extras.stacks,
                 "Record the native and Python stack of each lifecycle call");
    app.add_flag("--counters", arguments->program.extras.counters,
                 "Sample the GPU's memory traffic and SM activity");
    const CLI::Option* launcher = addLauncherOptions(app, arguments->launcher);

    app.option_defaults()->group("With a program");
    const auto windowOptions = addWindowOptions(app, arguments->program.window);

    app.option_defaults()->group(kCaseOptions);
    CLI::Option* matrix = app.add_option("--case", arguments->row.matrix, kCaseHelp);
    app.add_option("--probe", arguments->probe, "The operation to repeat (default solve)")
        ->type_name(choicesOf<Probe>());
    addSolverOptions(app, arguments->row.plan, false);

    app.callback([=, &app, &exitCode] {
        if (app.remaining_size() > 0) {
            throw Error(fmt::format("unexpected '{}'; a program and its arguments go after '--'",
                                    app.remaining().front()));
        }
        if (program.empty() == matrix->empty()) {
            throw Error("trace capture takes either '-- PROGRAM ARGS...' or --case");
        }
        if (program.empty()) {
            refuseIfGiven(windowOptions, "a program");
        } else {
            refuseIfGiven(std::as_const(app).get_options([](const CLI::Option* option) {
                return option->get_group() == kCaseOptions;
            }),
                          "--case");
        }
        requireOutputIsNoInput(arguments->output, arguments->row, program);
        if (!launcher->empty()) {
            exitCode = captureRemotely(arguments->launcher, remoteCommandOf(app), arguments->output,
                                       arguments->overwrite, program);
        } else {
            exitCode = program.empty() ? captureCaseCommand(*arguments)
                                       : captureProgramCommand(*arguments);
        }
    });
}

} // namespace solverscope
