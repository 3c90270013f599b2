#include "profiler/campaign/machine/cpu_choice.hpp"

#include <algorithm>
#include <tuple>

namespace solverscope {
namespace {

struct CpuOption {
    int cpu = 0;
    int grade = 0; ///< 0 on a fast core, 1 on a slow one, and more for a core's further threads.
    bool busy = false;
    bool farFromGpu = false;
    bool locked = false;

    /// Ties go to the highest CPU number, because the first CPUs handle most interrupts.
    [[nodiscard]] auto order() const { return std::tuple(grade, busy, farFromGpu, -cpu); }
};

std::vector<CpuOption> optionsOf(const CpuSituation& situation) {
    std::vector<CpuOption> options;
    for (const Core& core : situation.cores) {
        const auto touches = [&](const std::set<int>& set) {
            return std::ranges::any_of(core.cpus, [&](int cpu) { return set.contains(cpu); });
        };
        int grade = core.fast ? 0 : 1;
        for (const int cpu : core.cpus) {
            if (situation.allowed.contains(cpu)) {
                options.push_back({cpu, grade, touches(situation.busy), !touches(situation.nearGpu),
                                   touches(situation.locked)});
                grade += 2;
            }
        }
    }
    std::ranges::sort(options, {}, &CpuOption::order);
    return options;
}

} // namespace

std::vector<int> chooseCpus(const CpuSituation& situation, int threads) {
    const std::vector<CpuOption> options = optionsOf(situation);
    const int worstGrade = options.at(static_cast<std::size_t>(threads) - 1).grade;
    std::vector<int> cpus;
    for (const CpuOption& option : options) {
        if (!option.locked && option.grade <= worstGrade && std::ssize(cpus) < threads) {
            cpus.push_back(option.cpu);
        }
    }
    std::ranges::sort(cpus);
    return std::ssize(cpus) == threads ? cpus : std::vector<int>{};
}

std::set<int> wholeCores(const std::vector<Core>& cores, const std::vector<int>& cpus) {
    std::set<int> whole(cpus.begin(), cpus.end());
    for (const Core& core : cores) {
        if (std::ranges::find_first_of(core.cpus, cpus) != core.cpus.end()) {
            whole.insert(core.cpus.begin(), core.cpus.end());
        }
    }
    return whole;
}

} // namespace solverscope
