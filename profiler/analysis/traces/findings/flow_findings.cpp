// The findings about how work and data pass between the host and the GPU.

#include "profiler/analysis/traces/findings/finding_rules.hpp"
#include "profiler/analysis/traces/wording.hpp"
#include "profiler/trace/saturating.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace solverscope {
namespace {

constexpr std::int64_t kFewestTrips = 8;
constexpr std::size_t kFewestStretchKernels = 20;
constexpr std::int64_t kLongestShortKernelNs = 50'000;
constexpr std::int64_t kLongestLaunchGapNs = 1'000'000;
constexpr std::int64_t kLargestTinyCopy = 4096;
constexpr std::size_t kFewestTinyCopies = 16;
constexpr std::int64_t kFewestPageableBytes = 1 << 20;
constexpr std::int64_t kFewestDeviceSyncs = 5;

/// Short kernels in a row on one device.
struct KernelStretch {
    std::vector<EventIndex> kernels;
    std::int64_t runningNs = 0;
    std::int64_t starvedNs = 0; ///< Idle, because the next launch had not been made yet.

    void moveInto(KernelStretch& total, std::int64_t& stretches) {
        if (kernels.size() >= kFewestStretchKernels && starvedNs > runningNs) {
            total.kernels.insert(total.kernels.end(), kernels.begin(), kernels.end());
            total.runningNs += runningNs;
            total.starvedNs += starvedNs;
            ++stretches;
        }
        kernels.clear();
        runningNs = starvedNs = 0;
    }
};

struct CopyGroup {
    std::vector<EventIndex> copies;
    std::int64_t bytes = 0;
};

} // namespace

void findHostRoundTrips(const FindingInput& input, Findings& findings) {
    const TraceStats& stats = input.stats;
    const std::int64_t count = std::ssize(input.trips.waits);
    const std::int64_t stalledNs = input.trips.stalledNs;
    const std::int64_t busyNs = stats.deviceTotal(&DeviceTime::busyNs).value_or(0);
    // Every solve has to wait once, for its result.
    const bool everyIteration =
        stats.perIteration(count) >= 0.5 && count > 2 * stats.summary.repetitions.value_or(1);
    const bool stalling =
        !stats.iterations && count >= kFewestTrips && stats.devices && stalledNs > busyNs / 10;
    if (!everyIteration && !stalling) {
        return;
    }
    findings.push_back(
        {"host_round_trips",
         everyIteration ? "A host round trip per iteration" : "Host round trips",
         fmt::format("The host launches work and then waits for it, in {}.{}",
                     input.howMany(count, "round trip"),
                     stats.devices ? fmt::format(" The GPU stands idle around them for {}.",
                                                 input.howLong(stalledNs))
                                   : ""),
         "Keep scalars and decisions on the GPU, and read results back every few iterations or "
         "once at the end; a graph loop or a persistent kernel needs only one wait.",
         stats.roundTrips.timeNs, input.trips.waits});
}

void findLaunchBound(const FindingInput& input, Findings& findings) {
    const LinkedTrace& linked = input.linked;
    const EventColumns& events = linked.events();
    std::map<std::int64_t, std::pair<KernelStretch, std::int64_t>> devices;
    KernelStretch total;
    std::int64_t stretches = 0;
    auto resume = input.trips.resumes.begin();
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (!isDeviceWork(events.kinds[i]) || !events.timed(i)) {
            continue;
        }
        auto& [stretch, busyUntilNs] =
            devices.try_emplace(linked.track(i).device, KernelStretch{}, events.startsNs[i])
                .first->second;
        const EventIndex launch = linked.owners()[i];
        const bool afterWait = resume != input.trips.resumes.end() && *resume == i;
        resume += afterWait ? 1 : 0;
        const bool kernel = events.kinds[i] == EventKind::Kernel;
        const bool member = input.selected.chosen[i] && launch != kNoCall && events.timed(launch) &&
                            linked.callClass(launch) != Lifecycle::GraphLaunch &&
                            events.durationsNs[i] <= kLongestShortKernelNs;
        if (!member || events.startsNs[i] - kLongestLaunchGapNs > busyUntilNs) {
            stretch.moveInto(total, stretches);
        }
        if (member && kernel) {
            if (!stretch.kernels.empty() && !afterWait && events.endNs(launch) > busyUntilNs &&
                events.startsNs[i] > busyUntilNs) {
                stretch.starvedNs += events.startsNs[i] - busyUntilNs;
            }
            stretch.kernels.push_back(i);
            stretch.runningNs += events.durationsNs[i];
        }
        busyUntilNs = std::max(busyUntilNs, events.endNs(i));
    }
    for (auto& [device, state] : devices) {
        state.first.moveInto(total, stretches);
    }
    if (total.starvedNs <= input.stats.deviceTotal(&DeviceTime::busyNs).value_or(0) / 20) {
        return;
    }
    std::ranges::sort(total.kernels);
    const auto kernels = static_cast<double>(total.kernels.size());
    findings.push_back(
        {"launch_bound", "Launch-bound stretches",
         fmt::format("In {}, the GPU finishes kernels faster than the host launches them: {} run "
                     "for {} on average, and it waits {} for their launches.",
                     wording::counted(stretches, "stretch", "stretches"),
                     wording::counted(kernels, "kernel"),
                     wording::duration(static_cast<double>(total.runningNs) / kernels),
                     input.howLong(total.starvedNs)),
         "Fuse the kernels, or replay them as a CUDA graph. Tracing slows each launch, so confirm "
         "the gain without it.",
         total.starvedNs, std::move(total.kernels)});
}

void findCostlyCopies(const FindingInput& input, Findings& findings) {
    const EventColumns& events = input.linked.events();
    CopyGroup tiny;
    CopyGroup pageable;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (events.kinds[i] != EventKind::Copy || !input.selected.chosen[i] ||
            events.bytes[i] == kUnknown ||
            (events.directions[i] != CopyDirection::HostToDevice &&
             events.directions[i] != CopyDirection::DeviceToHost)) {
            continue;
        }
        // The driver migrates managed memory page by page, and no call could gather those.
        const bool migration =
            events.sources[i] == MemoryKind::Managed && events.correlations[i] == 0;
        const bool small = events.bytes[i] <= kLargestTinyCopy && !migration;
        if (small || events.sources[i] == MemoryKind::Pageable ||
            events.destinations[i] == MemoryKind::Pageable) {
            CopyGroup& group = small ? tiny : pageable;
            group.copies.push_back(i);
            group.bytes = saturatingSum(group.bytes, events.bytes[i]);
        }
    }
    // One small copy in each repetition is its result.
    if (const std::int64_t count = std::ssize(tiny.copies);
        tiny.copies.size() >= kFewestTinyCopies &&
        count > input.stats.summary.repetitions.value_or(0)) {
        const std::int64_t ns = input.totalNs(tiny.copies);
        findings.push_back(
            {"tiny_copies", "Tiny copies",
             fmt::format(
                 "{} between host and device move {} on average, and take {} on the GPU.",
                 input.howMany(count, "copy", "copies"),
                 wording::size(static_cast<double>(tiny.bytes) / static_cast<double>(count)),
                 input.howLong(ns)),
             "Each copy costs microseconds whatever its size. Gather them into one, pass scalars "
             "as kernel arguments, or leave the values on the GPU.",
             ns, std::move(tiny.copies)});
    }
    if (pageable.bytes >= kFewestPageableBytes) {
        const std::int64_t ns = input.totalNs(pageable.copies);
        findings.push_back(
            {"pageable_copies", "Pageable copies",
             fmt::format("{} move from or to pageable host memory in {}, which takes {}.",
                         wording::size(static_cast<double>(pageable.bytes)),
                         input.howMany(std::ssize(pageable.copies), "copy", "copies"),
                         input.howLong(ns)),
             "The driver stages such copies and blocks the host meanwhile. For data that moves "
             "more than once, pin the buffer (cudaMallocHost, or pin_memory in PyTorch) and copy "
             "asynchronously.",
             ns, std::move(pageable.copies)});
    }
}

void findDeviceSyncs(const FindingInput& input, Findings& findings) {
    std::vector<EventIndex> syncs = input.ownCalls({Lifecycle::DeviceSync});
    const std::int64_t count = std::ssize(syncs);
    const std::int64_t repetitions = input.stats.summary.repetitions.value_or(0);
    if (count < kFewestDeviceSyncs && (repetitions < 2 || count < repetitions)) {
        return;
    }
    const std::int64_t ns = input.totalNs(syncs);
    findings.push_back(
        {"device_syncs", "Device-wide syncs",
         fmt::format("{} block the host for {}, which includes the work that they wait for.",
                     input.howMany(count, "device-wide sync"), input.howLong(ns)),
         "Wait for the one stream or event that is needed, so that other streams keep running; "
         "work on one stream is in order without any wait.",
         std::nullopt, std::move(syncs)});
}

} // namespace solverscope
