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

ErrandListener listenerFor(ProgressPrinter& printer) {
    return {.event = [&printer](const ProgressEvent& event) { printer.show(event); },
            .remark = [&printer](const std::string& line) { printer.remark(line); }};
}

/// For a command whose stdout and stderr pass through as they are.
ProgramEnding runPlainErrand(const Launcher& launcher, const Errand& errand,
                             decltype(ErrandListener::result) save = {}) {
    cancelOnSignals();
    ProgressPrinter printer(ProgressStyle::None);
    ErrandListener listener = listenerFor(printer);
    listener.result = std::move(save);
    return runErrand(launcher, errand, listener);
}

/// A signal that the user did not send, such as a scheduler's at the time limit, is an error.
ExitCode farExitCode(const ProgramEnding& ending) {
    if (ending.signal != 0) {
        throwIfCancelled();
        throw Error("on the far machine, solverscope " + ending.text());
    }
    return static_cast<ExitCode>(ending.status);
}

void addFarOption(Errand& errand, const char* option, FarName value) {
    errand.addWord(option);
    errand.addWord(std::move(value));
}

/// `original` is the evidence to confirm or replay, if any.
void addFolders(Errand& errand, const CampaignArguments& arguments,
                const std::filesystem::path& original, const std::filesystem::path& output,
                bool resumes) {
    if (!original.empty()) {
        errand.addWord(errand.sendEvidence(original));
    }
    if (resumes) {
        errand.sendEvidence(output);
    }
    if (!original.empty() || (resumes && !namesPlan(arguments.plan))) {
        for (FarName& folder :
             errand.sendMissingInputs(original.empty() ? output : original, arguments.inputs)) {
            addFarOption(errand, "--inputs", std::move(folder));
        }
    }
    addFarOption(errand, "--output", errand.wantEvidence(output));
}

ExitCode measureRemotely(const Launcher& launcher, Errand& errand,
                         const CampaignArguments& arguments, ProgressPrinter& printer) {
    const bool confirms = errand.command() == "confirm";
    const std::filesystem::path original = confirms || errand.command() == "replay"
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
    addFolders(errand, arguments, original, output, mirror.holdsEvidence());
    errand.addWord("--progress=json");
    mirror.findInputsAmong(errand.sentFiles());

    ErrandListener listener = listenerFor(printer);
    listener.file = [&](const std::string& name, std::string bytes) {
        mirror.take(name, std::move(bytes));
        // The far side declared it in its copy of the original, which does not come back.
        if (mirror.holdsEvidence() && std::exchange(undeclared, false)) {
            const Campaign confirming = readEvidence(output).campaign;
            if (!confirming.ab || !confirming.ab->confirms || confirming.schedule.empty()) {
                throw Error("what the far side sent is no confirmation");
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
        exitCode = farExitCode(runErrand(launcher, errand, listener));
    } catch (const Error& error) {
        throw mirror.holdsEvidence() ? resumable(error) : error;
    }
    if (failure) {
        throw Error(*failure);
    }
    return exitCode;
}

} // namespace

int runRemotely(const Launcher& launcher, const Errand& errand,
                const InspectionArguments& /*arguments*/) {
    return farExitCode(runPlainErrand(launcher, errand));
}

int runRemotely(const Launcher& launcher, Errand errand, const SolveArguments& arguments) {
    if (!arguments.output) {
        return farExitCode(runPlainErrand(launcher, errand));
    }
    const std::string& output = *arguments.output;
    requireOutputIsNoInput(output, arguments.row);
    requireWritable(output);
    addFarOption(errand, "--output", errand.wantFile(output));
    return farExitCode(runPlainErrand(launcher, errand, [&](const std::string& x, bool solved) {
        saveSolution(output, x, solved);
    }));
}

int runRemotely(const Launcher& launcher, Errand errand, const CampaignArguments& arguments) {
    return withProgress(arguments.progress, [&](ProgressPrinter& printer) {
        return measureRemotely(launcher, errand, arguments, printer);
    });
}

int captureRemotely(const Launcher& launcher, Errand errand, const std::string& output,
                    bool overwrite, const std::vector<std::string>& program) {
    const CaptureOutput trace(output, overwrite);
    addFarOption(errand, "--output", errand.wantFile(output));
    if (!program.empty()) {
        errand.addWord("--");
    }
    for (const std::string& word : program) {
        errand.addWord(word);
    }
    const ProgramEnding ending =
        runPlainErrand(launcher, errand, [&](const std::string& bytes, bool succeeded) {
            if (const auto file = trace.save(bytes, succeeded); file != output) {
                fmt::print(stderr, "solverscope: {} is left as it was; the trace is {}\n",
                           printable(output), printable(file.string()));
            }
        });
    return program.empty() ? farExitCode(ending) : endLike(ending);
}

} // namespace solverscope
