#include "profiler/trace/health/health.hpp"

#include "profiler/trace/health/contradicted_times.hpp"
#include "profiler/trace/health/missing_work.hpp"
#include "profiler/trace/record/losses.hpp"
#include "profiler/trace/record/recorded_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace solverscope {
namespace {

constexpr const char* kUntimedRecords = "untimed_records";
constexpr const char* kLaunchesWithoutKernels = "launches_without_kernels";
constexpr const char* kNoCuda = "no_cuda";

struct ProblemText {
    std::string_view code;
    std::string_view counted;
    std::string_view advice;
};

constexpr auto kProblemTexts = std::to_array<ProblemText>({
    {loss::kCutShort, "Files that are cut short or damaged",
     "Only what could be read is counted; copy or export the file again."},
    {loss::kBrokenEvents, "Events that could not be read",
     "The counts may be too low; repair the file, or export it again."},
    {loss::kToolWarning, "Warnings by the tool that recorded the trace",
     "The counts may be too low; record a shorter run, and let the program end normally."},
    {loss::kGraphsNotExpanded, "Graph launches that Nsight Systems recorded only as a whole",
     "Their kernels are not counted; record with --cuda-graph-trace=node."},
    {loss::kRoundedNumbers, "Rows with a number that has lost digits",
     "A spreadsheet does this when it saves a file, and the times, sizes or ids are then wrong; "
     "use the file as it was first written."},
    {loss::kAmbiguousLaunches,
     "Device work that several calls with one correlation id could have launched",
     "Counts within a range or a process may be wrong; open the trace of each process on its own."},
    {loss::kContradictedTimes, "Device times that the host's calls contradict",
     "The counts hold, but busy times, idle times and findings may be wrong; record the trace "
     "again."},
    {loss::kDroppedRecords, "Records dropped during the capture",
     "The counts are too low; free some memory or capture a shorter run."},
    {loss::kNoEndMarker, "Processes whose records stop without an end marker",
     "Their last records are missing; let the program exit normally, and check that TMPDIR has "
     "room."},
    {loss::kOtherProfiler, "Processes not recorded because another profiler was attached",
     "CUPTI serves one tool at a time, and SolverScope gives way. Open that tool's trace, or "
     "capture without Nsight, a debugger, compute-sanitizer and torch.profiler."},
    {loss::kBuffersTakenOver, "Processes in which another profiler took over CUPTI's buffers",
     "Their records are missing; capture without torch.profiler or a similar library."},
    {loss::kCuptiVersion, "Processes that loaded a CUPTI whose records may be misread",
     "Build SolverScope with the CUDA version that the program uses."},
    {loss::kCuptiError, "CUPTI errors",
     "Records may be missing; check that the NVIDIA driver is running and is not older than the "
     "CUDA toolkit."},
    {loss::kForkedProcess, "Forked processes that used CUDA but could not be recorded",
     "Start them with exec (in Python, the spawn start method)."},
    {loss::kUnrecordedProcess, "Processes that used CUDA but could not write their records",
     "Run them as the same user as SolverScope, with TMPDIR or the output's folder in reach."},
    {loss::kDeviceLaunches, "Kernels that can launch further work from the device",
     "CUPTI does not record child kernels or graphs that the device launches, so the device counts "
     "may be too low and the idle time too high."},
    {loss::kUnrecordedMigrations, "Blocks of managed memory whose migrations were not recorded",
     "CUPTI cannot follow them on this system, so the transfers are too low."},
    {loss::kBrokenRanges, "NVTX ranges whose start is missing",
     "Counts within those ranges are too low."},
    {loss::kGraphLoops, "Processes whose graph loops or branches may be recorded only in part",
     "The host calls are complete, but the device counts and times may be too low; wait for each "
     "graph launch before the next, and build with CUDA 13 or later."},
    {loss::kMissingWindow, "Capture windows that never opened",
     "The trace holds the whole run instead; check the name, and that the program reaches it."},
    {kUntimedRecords, "Records without a time",
     "They count in the totals but lie on no timeline; synchronise the device before the program "
     "exits."},
    {kLaunchesWithoutKernels, "Successful launches with no work recorded on the device",
     "The device counts are too low; synchronise before the program exits. WSL2 may record no "
     "device work at all."},
});

HealthProblem describeProblem(const std::string& code, const DataLoss& found) {
    const std::string detail = found.detail.empty() ? "" : fmt::format(" ({})", found.detail);
    for (const ProblemText& text : kProblemTexts) {
        if (text.code == code) {
            return {code,
                    fmt::format("{}: {}{}. {}", text.counted, found.count, detail, text.advice)};
        }
    }
    return {code, fmt::format("Data lost as \"{}\": {}{}.", code, found.count, detail)};
}

std::int64_t untimedRecords(const EventColumns& events) {
    std::int64_t count = 0;
    for (std::size_t i = 0; i < events.size(); ++i) {
        const EventKind kind = events.kinds[i];
        if (!events.timed(i) &&
            (isHostCall(kind) || isDeviceWork(kind) || kind == EventKind::Range)) {
            ++count;
        }
    }
    return count;
}

bool showsCudaUse(const Trace& trace) {
    const auto isCuda = [](EventKind kind) { return isHostCall(kind) || isDeviceWork(kind); };
    return std::any_of(trace.events.kinds.begin(), trace.events.kinds.end(), isCuda) ||
           std::any_of(trace.summaries.begin(), trace.summaries.end(),
                       [&](const EventSummary& summary) { return isCuda(summary.kind); });
}

} // namespace

std::vector<std::string> missingExtras(const std::map<std::string, std::string>& metadata) {
    std::vector<std::string> notes;
    for (const auto& [key, what] :
         {std::pair{kNoCountersKey, "Counters"}, {kNoNativeStacksKey, "Native stacks"}}) {
        if (const auto reason = metadata.find(key); reason != metadata.end()) {
            notes.push_back(fmt::format("{} are missing: {}.", what, reason->second));
        }
    }
    return notes;
}

TraceHealth assessHealth(const Trace& trace) {
    return assessHealth(trace, linkCalls(trace));
}

TraceHealth assessHealth(const Trace& trace, const CallLinks& links) {
    TraceHealth health;
    const auto report = [&](const std::string& code, const DataLoss& found) {
        if (found.count > 0) {
            health.problems.push_back(describeProblem(code, found));
        }
    };
    for (const auto& [counter, lost] : trace.losses) {
        report(counter, lost);
    }
    report(kUntimedRecords, {untimedRecords(trace.events)});
    // An importer may have stored these losses already, using details that the trace does not keep.
    const auto reportUnlessStored = [&](const char* code, const DataLoss& found) {
        report(code, trace.losses.contains(code) ? DataLoss{} : found);
    };
    const MissingWork missing = findMissingWork(trace, links.classes);
    report(kLaunchesWithoutKernels, missing.launches);
    reportUnlessStored(loss::kGraphsNotExpanded, missing.unexpandedGraphs);
    reportUnlessStored(loss::kContradictedTimes, contradictedTimes(trace, links));
    // If a loss explains an empty trace, do not suggest that the program never used the GPU.
    if (health.healthy() && !showsCudaUse(trace)) {
        const char* advice =
            trace.metadata.contains(kImportedFromKey)
                ? "record it again with CUDA tracing on: ProfilerActivity.CUDA in PyTorch, or "
                  "--trace=cuda in Nsight Systems."
                : "check that it keeps its environment, that it does not run under Nsight or "
                  "compute-sanitizer, and that the collector finds libcupti.";
        health.problems.push_back({kNoCuda, fmt::format("No CUDA call or device work was recorded. "
                                                        "If the program does use the GPU, {}",
                                                        advice)});
    }
    return health;
}

} // namespace solverscope
