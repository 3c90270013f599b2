#include "profiler/campaign/tune/screening.hpp"

#include "profiler/analysis/row_key.hpp"
#include "profiler/campaign/checks/gated_solve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

namespace solverscope {
namespace {

/// A variant that has taken this many times as long as the best so far is stopped. The margin
/// allows for the noise of a single trial.
constexpr double kStopMargin = 1.6;

/// A call that is shorter than this is timed again, since its first time was mostly start-up.
constexpr double kShortSeconds = 0.1;

class Screener {
public:
    Screener(const CampaignSetup& setup, int solves, double seconds, const ProgressSink& sink)
        : m_setup(setup), m_loaded(setup.cases.front()),
          m_configuration(setup.campaign.schedule.front()),
          m_options(optionsFor(setup.campaign.plan, m_loaded.info, m_configuration)),
          m_solves(solves), m_seconds(seconds), m_sink(sink) {}

    /// Until a good variant has finished, nothing says how long is too long. So every call gets a
    /// short cap at first, and the trials that the cap alone has stopped are repeated afterwards.
    std::vector<Screening> run() {
        const std::vector<Variant>& variants = m_setup.campaign.plan.variants;
        std::vector<Screening> results(variants.size());
        std::vector<std::size_t> pending(variants.size());
        std::iota(pending.begin(), pending.end(), 0);
        m_capSeconds = std::min(1 + 1e-6 * static_cast<double>(m_loaded.info.nnz), m_seconds / 8);
        do {
            for (const std::size_t i : std::exchange(pending, {})) {
                m_sink(
                    {ProgressKind::Progress, fmt::format("Trying {} ({} of {})", variants[i].name,
                                                         i + 1, variants.size())});
                m_limitedBy = Limit::Best;
                results[i] = isPointless(variants[i], results)
                                 ? Screening{.variant = variants[i],
                                             .stopped = true,
                                             .problem = "not tried, because our own solver gained "
                                                        "nothing without a preconditioner"}
                                 : trial(variants[i]);
                if (results[i].stopped && m_limitedBy == Limit::Cap) {
                    pending.push_back(i);
                }
            }
            m_capSeconds = std::isfinite(m_bestSeconds) ? std::numeric_limits<double>::infinity()
                                                        : 4 * m_capSeconds;
        } while (!pending.empty() && secondsLeft() > 0);
        return results;
    }

private:
    using Clock = std::chrono::steady_clock;

    /// What can end a request early.
    enum class Limit { Best, Cap, PlansTimeout, TimeLimit };

    [[nodiscard]] double secondsLeft() const {
        return m_seconds - std::chrono::duration<double>(Clock::now() - m_start).count();
    }

    /// A control may take seconds to start. So it is not tried without a preconditioner if our own
    /// solver has lost without one, or has needed more iterations than with Jacobi.
    [[nodiscard]] bool isPointless(const Variant& variant,
                                   const std::vector<Screening>& results) const {
        const auto runsWith = [](const Variant& v, const char* name) {
            return v.settings == SettingValues{{kPreconditionerSetting, name}};
        };
        const auto isOurs = [&](const Screening& other) {
            return runsWith(other.variant, kNoPreconditioner) &&
                   m_setup.campaign.findCandidate(other.variant.name)->role == Role::Native;
        };
        const auto gainsNothing = [&](const Screening& without) {
            return isOurs(without) && without.finished() &&
                   std::ranges::none_of(results, [&](const Screening& with) {
                       return with.variant.candidate == without.variant.candidate &&
                              with.finished() &&
                              with.solve->work.iterations < without.solve->work.iterations;
                   });
        };
        return runsWith(variant, kNoPreconditioner) && std::isfinite(m_bestSeconds) &&
               m_setup.campaign.findCandidate(variant.name)->role == Role::Control &&
               std::ranges::any_of(results, isOurs) && std::ranges::none_of(results, gainsNothing);
    }

    [[nodiscard]] bool hasJacobiTwin(const Variant& variant) const {
        return std::ranges::any_of(m_setup.campaign.plan.variants, [&](const Variant& other) {
            return other.candidate == variant.candidate &&
                   other.settings == SettingValues{{kPreconditionerSetting, kJacobi}};
        });
    }

    Screening trial(const Variant& variant) {
        const double limit = kStopMargin * m_bestSeconds;
        Screening result{variant};
        const char* stage = "its start";
        try {
            WorkerSpec spec = m_setup.registry.specFor({variant.name});
            spec.timeoutSeconds = allowance(m_setup.campaign.plan.timeoutSeconds,
                                            m_setup.campaign.plan.timeoutSeconds);
            Worker worker(spec);
            worker.setWaitHandler(
                [&] { m_sink({ProgressKind::Progress, "Trying " + variant.name}); });
            worker.setTimeLeft(secondsLeft());
            worker.load(m_loaded);
            measure(worker, result, limit, stage);
        } catch (const WorkerTimeout& timeout) {
            m_limitedBy = secondsLeft() <= 0 ? Limit::TimeLimit : m_limitedBy;
            result.stopped = m_limitedBy != Limit::PlansTimeout;
            result.problem = m_limitedBy == Limit::PlansTimeout ? timeout.what()
                             : m_limitedBy == Limit::Best
                                 ? fmt::format("stopped in {}, at {} times the best total so far",
                                               stage, kStopMargin)
                                 : fmt::format("--time-limit left too little time for {}", stage);
        } catch (const WorkerFault& fault) {
            result.problem = fault.what();
        }
        if (result.finished()) {
            m_bestSeconds = std::min(m_bestSeconds, result.totalMs(m_solves) / 1e3);
        }
        return result;
    }

    /// The timeout for a request whose work may take `seconds`, and whose overhead `slack`.
    double allowance(double seconds, double slack) {
        double shortest = 0;
        std::tie(shortest, m_limitedBy) =
            std::min({std::pair{seconds + slack, Limit::Best},
                      {m_capSeconds + slack, Limit::Cap},
                      {m_setup.campaign.plan.timeoutSeconds, Limit::PlansTimeout},
                      {secondsLeft(), Limit::TimeLimit}});
        if (shortest <= 0) {
            throw WorkerTimeout("no time is left");
        }
        return shortest;
    }

    void measure(Worker& worker, Screening& result, double limit, const char*& stage) {
        const Candidate& candidate = *m_setup.campaign.findCandidate(result.variant.name);
        // A request also converts the matrix or sends x back, and a GPU loads or compiles code.
        // A user's own solver may do the same in its first call.
        const bool gpu = candidate.device == Device::Gpu;
        const bool startsCold = gpu || findBuiltIn(*candidate.variantOf) == nullptr;
        const double prepareSlack = (gpu          ? 10
                                     : startsCold ? 3
                                                  : 0.2) +
                                    1e-7 * static_cast<double>(m_loaded.info.nnz);
        const double solveSlack =
            (startsCold ? 3 : 0.05) + 1e-7 * static_cast<double>(m_loaded.info.n);

        stage = "the set-up";
        worker.setTimeout(allowance(limit, prepareSlack));
        const PrepareReply prepared = worker.prepare(candidate, m_configuration, m_options);
        result.recipe = prepared.recipe;
        if (prepared.hierarchy && prepared.hierarchy->isPlainJacobi() &&
            hasJacobiTwin(result.variant)) {
            result.stopped = true;
            result.problem = "not timed, because multigrid fell back on Jacobi";
            return;
        }
        // A worker that cannot time its set-up is charged for all of preparing.
        double setup = prepared.setupNanoseconds
                           ? static_cast<double>(*prepared.setupNanoseconds) / 1e9
                           : worker.lastRequestSeconds();
        if (candidate.setup == SetupKind::Timed && (startsCold || setup < kShortSeconds)) {
            setup =
                shortestSeconds(worker, {.candidate = candidate.name, .phase = TimedPhase::Setup});
        }
        if (candidate.setup == SetupKind::None) {
            setup = 0;
        } else {
            result.setupMs = 1e3 * setup;
        }

        stage = "the solve";
        worker.setTimeout(allowance(std::max(limit - setup, 0.0) / m_solves, solveSlack));
        const GatedAnswer answer = solveToThreshold(worker, candidate.name, m_loaded, m_options);
        result.solve = answer.solve;
        if (!answer.solve.gate.passed) {
            result.problem = rejection({.before = answer.solve});
        } else if (startsCold || answer.seconds < kShortSeconds) {
            result.solveMs = 1e3 * shortestSeconds(worker, {candidate.name});
        } else {
            result.solveMs = 1e3 * answer.seconds;
        }
    }

    static double shortestSeconds(Worker& worker, const TimeRequest& request) {
        double shortest = std::numeric_limits<double>::infinity();
        double spent = 0;
        for (int i = 0; i < 5 && spent < 2 * kShortSeconds; ++i) {
            const double seconds =
                static_cast<double>(worker.time(request).reply.nanoseconds) / 1e9;
            shortest = std::min(shortest, seconds);
            spent += seconds;
        }
        return shortest;
    }

    const CampaignSetup& m_setup;
    const LoadedCase& m_loaded;
    const Configuration& m_configuration;
    SolveOptions m_options;
    int m_solves;
    double m_seconds;
    const ProgressSink& m_sink;
    Clock::time_point m_start = Clock::now();
    double m_bestSeconds = std::numeric_limits<double>::infinity();
    double m_capSeconds = 0;
    Limit m_limitedBy = Limit::Best; ///< What set the timeout of the running request.
};

} // namespace

std::vector<Variant> suggestedVariants(const std::vector<Candidate>& candidates) {
    std::multimap<int, Variant> byPromise;
    for (const Candidate& candidate : candidates) {
        std::vector<SettingValues> suggestions = candidate.suggestions;
        if (suggestions.empty() && candidate.ownPreconditioner) {
            suggestions.emplace_back();
        } else if (suggestions.empty()) {
            for (const std::string& name : candidate.preconditioners | std::views::reverse) {
                suggestions.push_back({{kPreconditionerSetting, name}});
            }
        }
        const int rank = candidate.role == Role::Native ? (candidate.device == Device::Gpu ? 0 : 1)
                         : candidate.ownPreconditioner  ? 2
                                                        : 3;
        for (std::size_t i = 0; i < suggestions.size(); ++i) {
            byPromise.emplace(i == 0 ? rank : 4 + rank,
                              Variant{defaultVariantName(candidate.name, suggestions[i]),
                                      candidate.name, suggestions[i]});
        }
    }
    const auto variants = byPromise | std::views::values;
    return {variants.begin(), variants.end()};
}

std::vector<Screening> screenVariants(const CampaignSetup& setup, int solves, double seconds,
                                      const ProgressSink& sink) {
    return Screener(setup, solves, seconds, sink).run();
}

} // namespace solverscope
