#include "profiler/campaign/run/case_runner.hpp"

#include "profiler/campaign/checks/clock_check.hpp"
#include "profiler/campaign/checks/gated_solve.hpp"
#include "profiler/campaign/run/sampling.hpp"
#include "profiler/campaign/setup/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace solverscope {
namespace {

/// What the runner knows about one candidate, beside its Measurement.
struct RowState {
    const Candidate* candidate = nullptr;
    bool ready = false; ///< Prepared, gated and warmed up in the process that is running now.
    double callSeconds = 0;
    std::optional<double> setupSeconds; ///< Empty if its set-up is not timed.
    int untimedCalls = 1;               ///< Before each sample.
    bool clockConfirmed = false;
};

class CaseRunner {
public:
    CaseRunner(const BlockContext& context, const LoadedCase& loaded)
        : m_context(context), m_plan(context.setup.campaign.plan), m_block(context.block),
          m_loaded(loaded),
          m_run{.caseName = loaded.info.name,
                .inputHash = loaded.info.inputHash,
                .options = optionsFor(m_plan, loaded.info, m_block.configuration),
                .repetitions =
                    m_plan.repetitions.value_or(loaded.info.format == Format::Dense ? 3 : 1)} {
        for (const Candidate* candidate : participants(context.setup.campaign, loaded.info,
                                                       m_block.configuration, m_block.side)) {
            m_rows.push_back({candidate});
            m_run.measurements.push_back({candidate->name});
        }
    }

    /// After a fault, the rounds begin again without the candidate at fault. They then stay
    /// balanced, and each median comes from one gated process.
    CaseRun run() {
        for (;;) {
            try {
                attempt();
                return m_run;
            } catch (const WorkerFault& fault) {
                recordFault(fault.what());
            }
        }
    }

private:
    void attempt() {
        std::vector<int> timed;
        for (int i = 0; i < std::ssize(m_rows); ++i) {
            Measurement& measurement = m_run.measurements[i];
            const Validation& validation = measurement.validation;
            if (!m_rows[i].ready && !validation.error && !validation.gateFailed()) {
                makeReady(i);
            }
            // A candidate with a wrong answer is reported, but not timed.
            if (!validation.error && !validation.gateFailed()) {
                measurement.nanoseconds.clear();
                measurement.setupNanoseconds.clear();
                measurement.validation.after.reset();
                timed.push_back(i);
            }
        }
        m_context.cpus.observe(m_context.workers.processGroups(), [&] { sample(timed); }, m_block);
        for (const int i : timed) {
            report(i, "closing gate", m_rows[i].callSeconds);
            if (!m_rows[i].clockConfirmed) {
                requireRightClock(turnTo(i), nameOfRow(i), m_run.repetitions);
            }
            keepGate(i, &Validation::after,
                     solveAndGate(turnTo(i), nameOfRow(i), m_loaded, m_run.options).solve);
        }
    }

    void makeReady(int i) {
        RowState& row = m_rows[i] = {m_rows[i].candidate};
        Measurement& measurement = m_run.measurements[i] = {nameOfRow(i)};
        m_context.progress.describe(nameOfRow(i) + ", set-up and first gate");
        const PrepareReply prepared =
            turnTo(i).prepare(*row.candidate, m_block.configuration, m_run.options);
        measurement.preconditioner = prepared.preconditioner;
        measurement.hierarchy = prepared.hierarchy;
        if (row.candidate->setup == SetupKind::Timed &&
            m_block.configuration.scope == Scope::Prepared) {
            row.setupSeconds = prepared.setupNanoseconds
                                   ? static_cast<double>(*prepared.setupNanoseconds) / 1e9
                                   : turnTo(i).lastRequestSeconds();
        }
        const bool firstPass =
            std::cmp_less(m_block.index, m_context.setup.campaign.blocksOfFirstPass());
        GatedAnswer answer = solveToThreshold(
            turnTo(i), nameOfRow(i), m_loaded, m_run.options, m_plan.history && firstPass,
            m_context.factors.find(m_block, m_run.caseName, nameOfRow(i)));
        measurement.history = std::move(answer.history);
        measurement.toleranceFactor = answer.toleranceFactor;
        measurement.peakBytes = answer.peakBytes;
        row.callSeconds = answer.seconds;
        keepGate(i, &Validation::before, answer.solve);
        if (answer.solve.gate.passed) {
            warmUp(i);
        }
        row.ready = true;
    }

    /// The gated call may have compiled or loaded code, so a warm-up gives the cost of a call.
    void warmUp(int i) {
        constexpr double kLongestStartUpSeconds = 5;
        RowState& row = m_rows[i];
        if (m_plan.warmups > 0 && (m_plan.rounds || row.callSeconds < kLongestStartUpSeconds)) {
            row.callSeconds = static_cast<double>(timeSolves(i, 0, 1)) / 1e9;
        }
        if (skipsUntimedCalls(m_plan, row.callSeconds)) {
            row.untimedCalls = 0;
        } else if (m_plan.warmups > 1) {
            row.callSeconds = static_cast<double>(timeSolves(i, m_plan.warmups - 2, 1)) / 1e9;
        }
        row.clockConfirmed = false;
    }

    void sample(const std::vector<int>& timed) {
        std::vector<int> built;
        std::vector<double> solveCosts;
        std::vector<double> setupCosts;
        m_secondsLeft = 0;
        for (const int i : timed) {
            const RowState& row = m_rows[i];
            solveCosts.push_back((row.untimedCalls + m_run.repetitions) * row.callSeconds);
            m_secondsLeft += row.callSeconds;
            if (row.setupSeconds) {
                built.push_back(i);
                setupCosts.push_back(*row.setupSeconds);
            }
        }
        const Rounds solves = solveRounds(m_plan, solveCosts, m_block.index);
        const Rounds setups = setupRounds(m_plan, setupCosts, m_block.index);
        m_secondsLeft += static_cast<double>(solves.size()) * sum(solveCosts) +
                         static_cast<double>(setups.size()) * sum(setupCosts);
        m_run.order.clear();
        for (const std::vector<int>& round : solves) {
            std::vector<int>& order = m_run.order.emplace_back();
            for (const int position : round) {
                const int i = order.emplace_back(timed[position]);
                report(i, fmt::format("round {} of {}", m_run.order.size(), solves.size()),
                       solveCosts[position]);
                // The untimed call absorbs the cold caches and the GPU context switch that come
                // with changing process.
                m_run.measurements[i].nanoseconds.push_back(
                    timeSolves(i, m_rows[i].untimedCalls, m_run.repetitions));
            }
        }
        // The set-ups come last, so that the closing gate checks a solver that was timed building.
        for (const std::vector<int>& round : setups) {
            for (const int position : round) {
                const int i = built[position];
                report(i, "timing the set-up", setupCosts[position]);
                m_run.measurements[i].setupNanoseconds.push_back(
                    turnTo(i)
                        .time({.candidate = nameOfRow(i), .phase = TimedPhase::Setup})
                        .reply.nanoseconds);
            }
        }
    }

    static double sum(const std::vector<double>& values) {
        return std::reduce(values.begin(), values.end());
    }

    [[nodiscard]] const std::string& nameOfRow(int i) const { return m_rows[i].candidate->name; }

    Worker& turnTo(int i) {
        m_current = i;
        return m_context.workers.workerOf(nameOfRow(i), m_loaded);
    }

    std::int64_t timeSolves(int i, int warmups, int repetitions) {
        const TimeRequest request{nameOfRow(i), warmups, repetitions};
        const TimedCalls calls = turnTo(i).time(request);
        requireSameOutcome(m_run.measurements[i].validation.before->work, calls.reply.work);
        m_rows[i].clockConfirmed = m_rows[i].clockConfirmed || accountsForItsTime(request, calls);
        return calls.reply.nanoseconds;
    }

    void keepGate(int i, std::optional<GatedSolve> Validation::* when, const GatedSolve& solve) {
        m_run.measurements[i].validation.*when = solve;
        if (!solve.gate.passed) {
            warn(i, "failed the gate" + (solve.work.reason ? ": " + *solve.work.reason : ""));
        }
    }

    /// Announces work that is expected to take `seconds`.
    void report(int i, std::string_view activity, double seconds) {
        m_context.progress.describe(fmt::format("{}, {}", nameOfRow(i), activity), m_secondsLeft);
        m_secondsLeft -= seconds;
    }

    void recordFault(const std::string& reason) {
        const std::string& name = nameOfRow(m_current);
        m_run.measurements[m_current].validation.error = reason;
        m_context.workers.stop(name);
        for (RowState& row : m_rows) {
            row.ready = row.ready && !m_context.workers.shareAProcess(name, row.candidate->name);
        }
        m_block.notes.push_back(fmt::format("{} began again without {}, whose worker was replaced.",
                                            m_run.caseName, name));
        warn(m_current, reason);
    }

    void warn(int i, std::string_view what) {
        m_context.progress.announce(
            ProgressKind::Warning,
            fmt::format("{} on {} ({}): {}", nameOfRow(i), m_run.caseName,
                        label(configurationFor(*m_rows[i].candidate, m_block.configuration)),
                        what));
    }

    const BlockContext& m_context;
    const Plan& m_plan;
    Block& m_block;
    const LoadedCase& m_loaded;
    CaseRun m_run;
    std::vector<RowState> m_rows;
    int m_current = 0;
    double m_secondsLeft = 0;
};

} // namespace

void ToleranceFactors::remember(const Block& block) {
    for (const CaseRun& run : block.cases) {
        for (const Measurement& measurement : run.measurements) {
            if (measurement.validation.accepted()) {
                m_factors[{block.side, labelWithoutScope(block.configuration), run.caseName,
                           measurement.candidate}] = measurement.toleranceFactor;
            }
        }
    }
}

std::optional<double> ToleranceFactors::find(const Block& block, const std::string& caseName,
                                             const std::string& candidate) const {
    const auto known =
        m_factors.find({block.side, labelWithoutScope(block.configuration), caseName, candidate});
    return known == m_factors.end() ? std::nullopt : std::optional(known->second);
}

CaseRun runCase(const BlockContext& context, const LoadedCase& loaded) {
    return CaseRunner(context, loaded).run();
}

} // namespace solverscope
