#include "app/cli/remote/remote_commands.hpp"

#include "app/cli/campaign_driver.hpp"
#include "app/cli/outputs.hpp"
#include "profiler/campaign/setup/confirmation.hpp"
#include "profiler/capture/capture_output.hpp"
#include "profiler/evidence/output_guard.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/remote/mirror.hpp"
#include "profiler/remote/session.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/system/cancellation.hpp"
#include "profiler/system/files.hpp"

#include <fmt/core.h>

namespace solverscope {
namespace {

RemoteListener listenerFor(ProgressPrinter& printer) {
    return {.event = [&printer](const ProgressEvent& event) { printer.show(event); },
            .remark = [&printer](const std::string& line) { printer.remark(line); }};
}

/// For a command whose stdout and stderr pass through as they are.
ProgramEnding runPlainCommand(const Launcher& launcher, const RemoteCommand& remote,
                              decltype(RemoteListener::result) save = {}) {
    cancelOnSignals();
    ProgressPrinter printer(ProgressStyle::None);
    RemoteListener listener = listenerFor(printer);
    listener.result = std::move(save);
    return runRemoteCommand(launcher, remote, listener);
}

/// A signal that the user did not send, such as a scheduler's at the time limit, is an error.
ExitCode remoteExitCode(const ProgramEnding& ending) {
    if (ending.signal != 0) {
        throwIfCancelled();
        throw Error("on the remote machine, solverscope " + ending.text());
    }
    return static_cast<ExitCode>(ending.status);
}

void addRemoteOption(RemoteCommand& remote, const char* option, RemotePath value) {
    remote.addWord(option);
    remote.addWord(std::move(value));
}

/// `original` is the evidence to confirm or replay, if any.
void addFolders(RemoteCommand& remote, const CampaignArguments& arguments,
                const std::filesystem::path& original, const std::filesystem::path& output,
                bool resumes) {
    if (!original.empty()) {
        remote.addWord(remote.sendEvidence(original));
    }
    if (resumes) {
        remote.sendEvidence(output);
    }
    if (!original.empty() || (resumes && !namesPlan(arguments.plan))) {
        for (RemotePath& folder :
             remote.sendMissingInputs(original.empty() ? output : original, arguments.inputs)) {
            addRemoteOption(remote, "--inputs", std::move(folder));
        }
    }
    addRemoteOption(remote, "--output", remote.wantEvidence(output));
}

ExitCode measureRemotely(const Launcher& launcher, RemoteCommand& remote,
                         const CampaignArguments& arguments, ProgressPrinter& printer) {
    const bool confirms = remote.command() == "confirm";
    const std::filesystem::path original = confirms || remote.command() == "replay"
                                               ? evidenceFolder(arguments.original)
                                               : std::filesystem::path();
    const std::filesystem::path output = confirms ? confirmationFolder(original, arguments)
                                                  : std::filesystem::path(arguments.output);
    EvidenceMirror mirror(output, arguments.resume);
    if (!mirror.holdsEvidence()) {
        requireOutsideEvidence(output, confirms);
    }
    bool undeclared = confirms && !readDeclaration(original);
    if (undeclared) {
        requireWritable(original / kDeclarationName);
    }
    addFolders(remote, arguments, original, output, mirror.holdsEvidence());
    remote.addWord("--progress=json");
    mirror.findInputsAmong(remote.sentFiles());

    RemoteListener listener = listenerFor(printer);
    listener.file = [&](const std::string& name, std::string bytes) {
        mirror.take(name, std::move(bytes));
        // The remote machine declared it only in its own copy of the original.
        if (mirror.holdsEvidence() && std::exchange(undeclared, false)) {
            const Campaign confirming = readEvidence(output).campaign;
            if (!confirming.ab || !confirming.ab->confirms || confirming.schedule.empty()) {
                throw Error("the remote machine sent no confirmation");
            }
            declareConfirmation(original, confirming);
        }
    };
    std::optional<std::string> failure;
    listener.eventsOnStderr = true;
    listener.event = [&](const ProgressEvent& event) {
        if (event.kind == ProgressKind::Failure) {
            failure = event.text;
        } else {
            printer.show(event);
        }
    };
    ExitCode exitCode = Unusable;
    try {
        exitCode = remoteExitCode(runRemoteCommand(launcher, remote, listener));
    } catch (const Error& error) {
        throw mirror.holdsEvidence() ? resumable(error) : error;
    }
    if (failure) {
        throw Error(*failure);
    }
    return exitCode;
}

} // namespace

int runRemotely(const Launcher& launcher, const RemoteCommand& remote,
                const InspectionArguments& /*arguments*/) {
    return remoteExitCode(runPlainCommand(launcher, remote));
}

int runRemotely(const Launcher& launcher, RemoteCommand remote, const SolveArguments& arguments) {
    if (!arguments.output) {
        return remoteExitCode(runPlainCommand(launcher, remote));
    }
    const std::string& output = *arguments.output;
    requireOutputIsNoInput(output, arguments.row);
    requireWritable(output);
    addRemoteOption(remote, "--output", remote.wantFile(output));
    return remoteExitCode(runPlainCommand(launcher, remote, [&](const std::string& x, bool solved) {
        saveSolution(output, x, solved);
    }));
}

int runRemotely(const Launcher& launcher, RemoteCommand remote,
                const CampaignArguments& arguments) {
    return withProgress(arguments.progress, [&](ProgressPrinter& printer) {
        return measureRemotely(launcher, remote, arguments, printer);
    });
}

int captureRemotely(const Launcher& launcher, RemoteCommand remote, const std::string& output,
                    bool overwrite, const std::vector<std::string>& program) {
    const CaptureOutput trace(output, overwrite);
    addRemoteOption(remote, "--output", remote.wantFile(output));
    if (!program.empty()) {
        remote.addWord("--");
    }
    for (const std::string& word : program) {
        remote.addWord(word);
    }
    const ProgramEnding ending =
        runPlainCommand(launcher, remote, [&](const std::string& bytes, bool succeeded) {
            if (const auto file = trace.save(bytes, succeeded); file != output) {
                fmt::print(stderr, "solverscope: {} is left as it was; the trace is {}\n",
                           printable(output), printable(file.string()));
            }
        });
    return program.empty() ? remoteExitCode(ending) : endLike(ending);
}

} // namespace solverscope
