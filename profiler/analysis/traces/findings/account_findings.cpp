// The findings that come from the time account.

#include "profiler/analysis/traces/account/cause_texts.hpp"
#include "profiler/analysis/traces/findings/finding_rules.hpp"
#include "profiler/analysis/traces/kernels/kernel_names.hpp"
#include "profiler/analysis/traces/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace solverscope {
namespace {

constexpr double kSmallestShare = 0.01;
constexpr double kBusyShare = 0.8;
constexpr std::size_t kMostNamed = 3;

std::int64_t wholeNs(double ns) {
    return std::llround(std::min(ns, static_cast<double>(kTimeLimitNs)));
}

/// The places with a twentieth of the time or more, or else the longest.
std::string placesSentence(LossCause cause, const LostTime& loss) {
    std::vector<std::string> named;
    for (const PlaceTime& place : loss.places) {
        const std::string text = place.text(cause);
        if (!text.empty() && named.size() < kMostNamed &&
            (named.empty() || place.ns >= loss.ns / 20)) {
            named.push_back(fmt::format("{} ({})", text, wording::duration(place.ns)));
        }
    }
    return named.empty() ? "" : fmt::format(" The most goes to {}.", wording::listed(named));
}

std::string figuresOf(const FindingInput& input, LossCause cause) {
    const TraceStats& stats = input.stats;
    if (cause == LossCause::Straggler) {
        return fmt::format(" That is {}.", stats.account->straggler);
    }
    if (cause != LossCause::Launches) {
        return "";
    }
    PatternTotal kernels{0, 0};
    for (const Tally& tally : stats.tallies.kernels) {
        kernels.add(tally);
    }
    return kernels.count > 1 && kernels.timeNs
               ? fmt::format(" {} run for {} on average.", input.howMany(*kernels.count, "kernel"),
                             wording::duration(static_cast<double>(*kernels.timeNs) /
                                               static_cast<double>(*kernels.count)))
               : "";
}

/// Elementwise kernels are limited by memory, so tuning a single one gains little.
void suggestFusion(const TraceStats& stats, Finding& finding) {
    double elementwiseNs = 0;
    double allNs = 1;
    for (const Tally& kernel : stats.tallies.kernels) {
        const auto ns = static_cast<double>(kernel.totalNs.value_or(0));
        elementwiseNs += classifyKernel(kernel.name) == KernelClass::Elementwise ? ns : 0;
        allNs += ns;
    }
    if (elementwiseNs >= allNs / 3 && stats.tallies.kernels.size() > 1) {
        finding.message += fmt::format(" Elementwise kernels take {:.0f}% of the kernels' time.",
                                       100 * elementwiseNs / allNs);
        finding.remedy = "Fuse the elementwise kernels, for example with torch.compile, so that "
                         "their data passes through memory only once.";
    }
}

Finding busyGpuFinding(const FindingInput& input, double steadyNs) {
    const TraceStats& stats = input.stats;
    const EventColumns& events = input.linked.events();
    Finding finding{.code = "gpu_bound",
                    .title = "The GPU is busy",
                    .remedy =
                        "Only faster or fewer kernels can gain much. Start with these, and look "
                        "into them with Nsight Compute or 'trace capture --counters'.",
                    .timeNs = wholeNs(stats.account->computeNs),
                    .savingNs = 0};
    std::vector<std::string> named;
    for (const Tally& kernel : stats.tallies.kernels | std::views::take(kMostNamed)) {
        named.push_back(
            fmt::format("{} ({})", wording::shortName(kernel.name, 60),
                        wording::duration(static_cast<double>(kernel.totalNs.value_or(0)))));
    }
    const auto percent = [&](double ns) { return 100 * std::min(ns / steadyNs, 1.0); };
    const double other = percent(stats.account->otherWorkNs);
    finding.message = fmt::format(
        "It computes for {:.0f}% of the time{}. The kernels that take the longest are {}.",
        percent(stats.account->computeNs),
        other < 5 ? ""
                  : fmt::format(", and {:.0f}% goes to copies within it or to work that was "
                                "launched outside the selection",
                                other),
        wording::listed(named));
    suggestFusion(stats, finding);
    finding.place = stats.tallies.kernels.front().name;
    const auto& names = input.linked.trace().strings.texts();
    const auto name =
        static_cast<StringId>(std::ranges::find(names, finding.place) - names.begin());
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (events.kinds[i] == EventKind::Kernel && events.names[i] == name &&
            input.selected.chosen[i]) {
            finding.events.push_back(i);
        }
    }
    return finding;
}

/// A solve of many iterations has to wait once, for its result.
bool waitsOnlyForResults(const FindingInput& input) {
    return input.stats.iterations > 1 &&
           std::ssize(input.trips.waits) <= input.stats.summary.repetitions.value_or(1);
}

void completeFinding(const FindingInput& input, Finding& finding, double steadyNs) {
    const LossCause cause = *finding.cause;
    const LostTime& loss = (*input.stats.account)[cause];
    const bool once = cause == LossCause::StartUp;
    finding.savingNs = once ? 0 : loss.ns;
    finding.minor = loss.ns < kSmallestShare * steadyNs;
    if (loss.ns > 0) {
        finding.message +=
            fmt::format(" {} {}.{}", once ? "That takes" : "Removing the cause could save up to",
                        input.howLong(wholeNs(loss.ns)), placesSentence(cause, loss));
    }
    for (const PlaceTime& place : loss.places) {
        finding.place = finding.place.empty() ? place.text(cause) : finding.place;
        finding.source = finding.source.empty() ? place.place.source : finding.source;
    }
}

} // namespace

Finding findingAbout(LossCause cause) {
    return {.code = nameOf(cause),
            .title = textOf(cause).title,
            .remedy = textOf(cause).remedy,
            .cause = cause};
}

void addAccountFindings(const FindingInput& input, Findings& findings) {
    if (!input.stats.account) {
        return;
    }
    const TimeAccount& account = *input.stats.account;
    const double steadyNs =
        static_cast<double>(*input.stats.elapsedNs) - account[LossCause::StartUp].ns;
    for (const LossCause cause : allValues<LossCause>()) {
        const LostTime& loss = account[cause];
        const bool unavoidable = cause == LossCause::RoundTrips && waitsOnlyForResults(input);
        if (cause != LossCause::Unknown && !unavoidable && loss.ns >= kSmallestShare * steadyNs &&
            std::ranges::count(findings, cause, &Finding::cause) == 0) {
            Finding& finding = findings.emplace_back(findingAbout(cause));
            finding.message = textOf(cause).what + figuresOf(input, cause);
            finding.timeNs = wholeNs(loss.ns);
            finding.events = loss.events;
        }
    }
    for (Finding& finding : findings) {
        finding.savingNs = 0;
        if (finding.cause) {
            completeFinding(input, finding, steadyNs);
        }
    }
    if (account.computeNs + std::min(account.otherWorkNs, account.computeNs) >=
            kBusyShare * steadyNs &&
        !input.stats.tallies.kernels.empty()) {
        findings.push_back(busyGpuFinding(input, steadyNs));
    }
}

} // namespace solverscope
