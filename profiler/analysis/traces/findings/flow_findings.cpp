// The findings about how work and data pass between the host and the GPU. These rules go by
// counts, so they report a pattern even where it costs little.

#include "profiler/analysis/traces/findings/finding_rules.hpp"
#include "profiler/analysis/traces/wording.hpp"
#include "profiler/trace/saturating.hpp"

#include <fmt/core.h>

namespace solverscope {
namespace {

constexpr std::int64_t kFewestTrips = 8;
constexpr std::int64_t kFewestTinyCopies = 16;
constexpr std::int64_t kFewestPageableBytes = 1 << 20;
constexpr std::int64_t kFewestDeviceSyncs = 5;

struct CopyGroup {
    std::vector<EventIndex> copies;
    std::int64_t bytes = 0;
};

Finding& addPattern(Findings& findings, LossCause cause, std::string message,
                    std::optional<std::int64_t> ns, std::vector<EventIndex> events) {
    Finding& finding = findings.emplace_back(findingAbout(cause));
    finding.message = std::move(message);
    finding.timeNs = ns;
    finding.events = std::move(events);
    return finding;
}

} // namespace

void findHostRoundTrips(const FindingInput& input, Findings& findings) {
    const TraceStats& stats = input.stats;
    const std::int64_t count = std::ssize(input.trips.waits);
    const std::int64_t busyNs = stats.deviceTotal(&DeviceTime::busyNs).value_or(0);
    // Every solve has to wait once, for its result.
    const bool everyIteration =
        stats.perIteration(count) >= 0.5 && count > 2 * stats.summary.repetitions.value_or(1);
    const bool stalling = !stats.iterations && count >= kFewestTrips && stats.devices &&
                          input.trips.stalledNs > busyNs / 10;
    if (everyIteration || stalling) {
        Finding& finding =
            addPattern(findings, LossCause::RoundTrips,
                       fmt::format("The host launches work and then waits for it, in {}.",
                                   input.howMany(count, "round trip")),
                       stats.roundTrips.timeNs, input.trips.waits);
        finding.title = everyIteration ? "A host round trip per iteration" : finding.title;
    }
}

void findCostlyCopies(const FindingInput& input, Findings& findings) {
    const EventColumns& events = input.linked.events();
    CopyGroup tiny;
    CopyGroup pageable;
    for (EventIndex i = 0; i < events.size(); ++i) {
        const auto cause = causeOfCopy(events, i);
        if (cause && cause != LossCause::ExposedCopies && input.selected.chosen[i] &&
            events.bytes[i] != kUnknown) {
            CopyGroup& group = cause == LossCause::TinyCopies ? tiny : pageable;
            group.copies.push_back(i);
            group.bytes = saturatingSum(group.bytes, events.bytes[i]);
        }
    }
    // One small copy in each repetition is its result.
    if (const std::int64_t count = std::ssize(tiny.copies);
        count >= kFewestTinyCopies && count > input.stats.summary.repetitions.value_or(0)) {
        addPattern(findings, LossCause::TinyCopies,
                   fmt::format(
                       "{} between host and device move {} on average.",
                       input.howMany(count, "copy", "copies"),
                       wording::size(static_cast<double>(tiny.bytes) / static_cast<double>(count))),
                   input.totalNs(tiny.copies), tiny.copies);
    }
    if (pageable.bytes >= kFewestPageableBytes) {
        addPattern(findings, LossCause::PageableCopies,
                   fmt::format("{} move from or to pageable host memory in {}.",
                               wording::size(static_cast<double>(pageable.bytes)),
                               input.howMany(std::ssize(pageable.copies), "copy", "copies")),
                   input.totalNs(pageable.copies), pageable.copies);
    }
}

void findDeviceSyncs(const FindingInput& input, Findings& findings) {
    const std::vector<EventIndex> syncs = input.ownCalls({Lifecycle::DeviceSync});
    const std::int64_t count = std::ssize(syncs);
    const std::int64_t repetitions = input.stats.summary.repetitions.value_or(0);
    if (count >= kFewestDeviceSyncs || (repetitions >= 2 && count >= repetitions)) {
        addPattern(
            findings, LossCause::DeviceSyncs,
            fmt::format("{} block the host for {}, which includes the work that they wait for.",
                        input.howMany(count, "device-wide sync"),
                        input.howLong(input.totalNs(syncs))),
            std::nullopt, syncs);
    }
}

} // namespace solverscope
