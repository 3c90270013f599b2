#include "profiler/campaign/checks/audit.hpp"

#include "profiler/campaign/checks/clock_check.hpp"
#include "profiler/campaign/checks/gated_solve.hpp"
#include "profiler/campaign/setup/schedule.hpp"
#include "profiler/campaign/workers/block_workers.hpp"
#include "profiler/protocol/payload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace solverscope {
namespace {

struct Variations {
    const LoadedCase& original;
    LoadedCase newB;
    LoadedCase newMatrix; ///< Has the same b as newB.
    LoadedCase fresh;
};

LoadedCase withNewB(LoadedCase loaded, std::mt19937_64& random) {
    std::normal_distribution<double> normal;
    std::vector<double> solution(loaded.problem.b.size());
    std::ranges::generate(solution, [&] { return normal(random); });
    loaded.problem.b = multiply(loaded.problem.a, solution);
    loaded.info.inputHash = sha256(problemBytes(loaded.problem));
    return loaded;
}

/// Makes S·A·S for a random diagonal S. That is still SPD with the same pattern, but has another
/// Jacobi.
LoadedCase withNewMatrix(LoadedCase loaded, std::mt19937_64& random) {
    Matrix& a = loaded.problem.a;
    std::uniform_real_distribution<double> uniform(1, 2);
    std::vector<double> scale(a.n);
    std::ranges::generate(scale, [&] { return uniform(random); });
    const bool dense = a.format == Format::Dense;
    std::size_t k = 0;
    for (Index i = 0; i < a.n; ++i) {
        const Index length = dense ? a.n : a.rowStarts[i + 1] - a.rowStarts[i];
        for (Index j = 0; j < length; ++j, ++k) {
            a.values[k] *= scale[i] * scale[dense ? j : a.columns[k]];
        }
    }
    loaded.info.inputHash = sha256(problemBytes(loaded.problem));
    return loaded;
}

Variations vary(const LoadedCase& original, std::mt19937_64& random) {
    LoadedCase newB = withNewB(original, random);
    LoadedCase newMatrix = withNewMatrix(newB, random);
    return {original, std::move(newB), std::move(newMatrix),
            withNewB(withNewMatrix(original, random), random)};
}

/// Audits one candidate on one case. A wrong answer throws WorkerFault.
class CandidateAudit {
public:
    CandidateAudit(Worker& worker, const Candidate& candidate, const Configuration& configuration,
                   const SolveOptions& options)
        : m_worker(worker), m_candidate(candidate), m_configuration(configuration),
          m_options(options) {}

    void run(const Variations& inputs, AuditStep& step) {
        step = AuditStep::First;
        begin(inputs.original);
        ask(inputs.original, "the answer fails the gate");

        step = AuditStep::NewB;
        m_worker.update(UpdatedArray::B, inputs.newB.problem.b);
        ask(inputs.newB, "the answer is not for the new b");

        step = AuditStep::NewMatrix;
        m_worker.update(UpdatedArray::Values, inputs.newMatrix.problem.a.values);
        if (m_configuration.scope == Scope::Prepared) {
            m_previous.clear();
            ask(inputs.newB, "the answer is not for the prepared snapshot of A");
        } else {
            const Work stale = ask(inputs.newMatrix, "the answer is not for the new A");
            m_worker.prepare(m_candidate, m_configuration, m_options);
            m_previous.clear();
            requireLikeWork(stale, ask(inputs.newMatrix, "the answer fails the gate"));
        }

        step = AuditStep::FreshSeed;
        begin(inputs.fresh);
        ask(inputs.fresh, "the answer is not for the new system");

        step = AuditStep::Clock;
        requireRightClock(m_worker, m_candidate.name, 2);
    }

private:
    void begin(const LoadedCase& loaded) {
        m_worker.load(loaded);
        m_worker.prepare(m_candidate, m_configuration, m_options);
    }

    Work ask(const LoadedCase& expected, std::string_view complaint) {
        GatedAnswer answer = solveToThreshold(m_worker, m_candidate.name, expected, m_options);
        if (answer.x == m_previous) {
            throw WorkerFault("the answer did not change");
        }
        if (const GateResult& gate = answer.solve.gate; !gate.passed) {
            throw WorkerFault(fmt::format("{}: its residual is {:.3e}, and the threshold {:.3e}",
                                          complaint, gate.residual, gate.threshold));
        }
        m_previous = std::move(answer.x);
        return answer.solve.work;
    }

    /// A preconditioner left over from the old matrix still gives the right answer, so only the
    /// iteration count reveals it.
    static void requireLikeWork(const Work& used, const Work& fresh) {
        if (used.iterations && fresh.iterations &&
            std::abs(*used.iterations - *fresh.iterations) > 1 + *fresh.iterations / 10) {
            throw WorkerFault(fmt::format("it took {} iterations, and {} when freshly prepared: "
                                          "something of the old A was kept",
                                          *used.iterations, *fresh.iterations));
        }
    }

    Worker& m_worker;
    const Candidate& m_candidate;
    const Configuration& m_configuration;
    const SolveOptions& m_options;
    std::vector<double> m_previous;
};

struct AuditTarget {
    const Candidate* candidate;
    Configuration configuration;
};

std::vector<AuditTarget> auditTargets(const Campaign& campaign, const CaseInfo& info) {
    std::vector<AuditTarget> targets;
    for (const Configuration& block : campaign.schedule) {
        for (const Candidate* candidate : participants(campaign, info, block)) {
            // Nothing is timed side by side here, so settings that change nothing are dropped.
            Configuration own = block;
            own.preconditioner = configurationFor(*candidate, block).preconditioner;
            own.mode = candidate->modes.empty() ? std::nullopt : block.mode;
            own.fused = candidate->fusable ? block.fused : std::nullopt;
            if (std::ranges::none_of(targets, [&](const AuditTarget& known) {
                    return known.candidate == candidate && known.configuration == own;
                })) {
                targets.push_back({candidate, own});
            }
        }
    }
    return targets;
}

} // namespace

std::vector<AuditRow> runAudit(const CampaignSetup& setup, std::uint64_t seed,
                               const ProgressSink& sink) {
    const Campaign& campaign = setup.campaign;
    std::vector<Step> steps;
    for (const CaseInfo& info : campaign.cases) {
        for (const AuditTarget& target : auditTargets(campaign, info)) {
            const std::string& name = target.candidate->name;
            steps.push_back({fmt::format("Auditing {} on {}", name, info.name), {name}});
        }
    }
    ProgressTracker progress(std::move(steps), sink);
    PreloadedWorkers preloaded(setup.registry, 1);
    std::vector<std::string> names(campaign.candidates.size());
    std::ranges::transform(campaign.candidates, names.begin(), &Candidate::name);
    BlockWorkers workers(setup.registry, preloaded, names);
    std::mt19937_64 random(seed);
    std::vector<AuditRow> rows;
    for (const LoadedCase& loaded : setup.cases) {
        const Variations inputs = vary(loaded, random);
        for (const auto& [candidate, configuration] : auditTargets(campaign, loaded.info)) {
            progress.nextStep();
            AuditRow& row =
                rows.emplace_back(AuditRow{loaded.info.name, candidate->name, configuration});
            const SolveOptions options = optionsFor(campaign.plan, loaded.info, configuration);
            AuditStep step = AuditStep::First;
            try {
                CandidateAudit(workers.workerOf(candidate->name), *candidate, configuration,
                               options)
                    .run(inputs, step);
            } catch (const WorkerFault& fault) {
                row.failure = {step, fault.what()};
                workers.stop(candidate->name);
            }
        }
    }
    return rows;
}

} // namespace solverscope
