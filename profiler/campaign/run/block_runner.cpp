#include "profiler/campaign/run/block_runner.hpp"

#include "profiler/campaign/checks/clock_check.hpp"
#include "profiler/campaign/run/williams.hpp"
#include "profiler/campaign/setup/schedule.hpp"
#include "profiler/campaign/workers/block_workers.hpp"
#include "profiler/environment/host.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace solverscope {
namespace {

class CaseRunner {
public:
    CaseRunner(const CampaignSetup& setup, const LoadedCase& loaded, Block& block,
               BlockWorkers& workers, const CpuWatch& cpus, ProgressTracker& progress)
        : m_plan(setup.campaign.plan), m_loaded(loaded), m_block(block), m_workers(workers),
          m_cpus(cpus), m_progress(progress),
          m_recordsHistory(m_plan.history &&
                           block.index < std::ssize(setup.campaign.schedule) / m_plan.passes),
          m_candidates(participants(setup.campaign, loaded.info, block.configuration)),
          m_run{.caseName = loaded.info.name,
                .inputHash = loaded.info.inputHash,
                .options = optionsFor(m_plan, loaded.info, block.configuration),
                .repetitions =
                    m_plan.repetitions.value_or(loaded.info.format == Format::Dense ? 3 : 1)} {
        for (const Candidate* candidate : m_candidates) {
            m_run.measurements.push_back({candidate->name});
        }
    }

    /// After a fault, the case begins again without the candidate at fault. The others' rounds
    /// then stay balanced, and each of their medians comes from one gated process.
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
        for (int i = 0; i < std::ssize(m_candidates); ++i) {
            Measurement& measurement = m_run.measurements[i];
            if (measurement.validation.error || measurement.validation.gateFailed()) {
                continue;
            }
            measurement = {measurement.candidate};
            turnTo(i).prepare(*m_candidates[i], m_block.configuration, m_run.options);
            // A candidate with a wrong answer is reported, but not timed.
            if (gate(i, &Validation::before)) {
                timed.push_back(i);
            }
        }
        for (const int i : m_plan.warmups > 0 ? timed : std::vector<int>{}) {
            time(i, m_plan.warmups - 1, 1);
        }
        m_clockShownRight.clear();
        m_cpus.observe(m_workers.processGroups(), [&] { runRounds(timed); }, m_block);
        for (const int i : timed) {
            if (!m_clockShownRight.contains(i)) {
                requireRightClock(turnTo(i), m_candidates[i]->name, m_run.repetitions);
            }
            gate(i, &Validation::after);
        }
    }

    void runRounds(const std::vector<int>& timed) {
        const auto rounds = williamsRounds(static_cast<int>(timed.size()), m_plan.rounds);
        m_run.order.clear();
        for (const std::vector<int>& round : rounds) {
            std::vector<int>& order = m_run.order.emplace_back();
            for (const int position : round) {
                const int i = order.emplace_back(timed[position]);
                // The untimed call absorbs the cold caches and the GPU context switch that come
                // with changing process.
                m_run.measurements[i].nanoseconds.push_back(time(i, 1, m_run.repetitions));
            }
            m_progress.within(static_cast<double>(m_run.order.size()) /
                              static_cast<double>(rounds.size()));
        }
    }

    Worker& turnTo(int i) {
        m_current = i;
        return m_workers.workerOf(m_candidates[i]->name, m_loaded);
    }

    bool gate(int i, std::optional<GatedSolve> Validation::* when) {
        const bool record = m_recordsHistory && when == &Validation::before;
        GatedAnswer answer =
            solveAndGate(turnTo(i), m_candidates[i]->name, m_loaded, m_run.options, record);
        const GatedSolve& solve = answer.solve;
        if (record) {
            m_run.measurements[i].history = std::move(answer.history);
        }
        m_run.measurements[i].validation.*when = solve;
        if (!solve.gate.passed) {
            warn(i, "failed the gate");
        }
        return solve.gate.passed;
    }

    std::int64_t time(int i, int warmups, int repetitions) {
        const TimeRequest request{m_candidates[i]->name, warmups, repetitions};
        const TimedCalls calls = turnTo(i).time(request);
        requireSameOutcome(m_run.measurements[i].validation.before->work, calls.reply.work);
        if (accountsForItsTime(request, calls)) {
            m_clockShownRight.insert(i);
        }
        return calls.reply.nanoseconds;
    }

    void recordFault(const std::string& reason) {
        const std::string& name = m_candidates[m_current]->name;
        m_run.measurements[m_current].validation.error = reason;
        m_workers.stop(name);
        m_block.notes.push_back(fmt::format("{} began again without {}, whose worker was replaced.",
                                            m_run.caseName, name));
        warn(m_current, reason);
    }

    void warn(int i, std::string_view what) {
        m_progress.announce(ProgressKind::Warning,
                            fmt::format("{} on {} ({}): {}", m_candidates[i]->name, m_run.caseName,
                                        label(m_block.configuration), what));
    }

    const Plan& m_plan;
    const LoadedCase& m_loaded;
    Block& m_block;
    BlockWorkers& m_workers;
    const CpuWatch& m_cpus;
    ProgressTracker& m_progress;
    bool m_recordsHistory;
    std::vector<const Candidate*> m_candidates;
    CaseRun m_run;
    int m_current = 0;
    std::set<int> m_clockShownRight; ///< The candidates whose clock a round has confirmed.
};

std::vector<std::string> candidatesOfBlock(const Campaign& campaign,
                                           const Configuration& configuration) {
    std::vector<std::string> names;
    for (const CaseInfo& info : campaign.cases) {
        for (const Candidate* candidate : participants(campaign, info, configuration)) {
            if (std::ranges::count(names, candidate->name) == 0) {
                names.push_back(candidate->name);
            }
        }
    }
    return names;
}

} // namespace

std::vector<Step> blockSteps(const CampaignSetup& setup, int index) {
    const Configuration& configuration = setup.campaign.schedule[index];
    const std::optional<Side> side = setup.campaign.sideOfBlock(index);
    const std::string title =
        fmt::format("Block {} of {}, {}{}", index + 1, setup.campaign.schedule.size(),
                    side ? fmt::format("side {}, ", letterOf(*side)) : "", label(configuration));
    std::vector<Step> steps{{title + ": starting workers", {"start"}}};
    for (const CaseInfo& info : setup.campaign.cases) {
        const std::string key = "case " + info.name;
        steps.push_back(
            {title + ": " + info.name,
             {key + label(configuration), key + labelWithoutScope(configuration), key}});
    }
    return steps;
}

Block runBlock(const CampaignSetup& setup, int index, PreloadedWorkers& preloaded,
               MachineWatch& watch, ProgressTracker& progress) {
    Block block{index, setup.campaign.schedule[index], timestamp()};
    const std::vector<std::string> names = candidatesOfBlock(setup.campaign, block.configuration);
    block.side = setup.campaign.sideOfBlock(index);
    BlockWorkers workers(setup.registryOf(block.side), preloaded, names);
    progress.nextStep();
    watch.gpu.observe(0, block);
    workers.start();
    for (const LoadedCase& loaded : setup.cases) {
        progress.nextStep();
        CaseRun run = CaseRunner(setup, loaded, block, workers, watch.cpu, progress).run();
        if (!run.measurements.empty()) {
            watch.gpu.observe(workers.gpuProcesses(), block);
            block.cases.push_back(std::move(run));
        }
    }
    block.workers = workers.identities(block.notes);
    return block;
}

bool everythingAccepted(const Block& block) {
    return std::ranges::all_of(block.cases, [](const CaseRun& run) {
        return std::ranges::all_of(run.measurements, &Validation::accepted,
                                   &Measurement::validation);
    });
}

} // namespace solverscope
