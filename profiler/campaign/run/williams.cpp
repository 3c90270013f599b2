#include "profiler/campaign/run/williams.hpp"

namespace solverscope {

std::vector<std::vector<int>> williamsRounds(int candidates, int rounds) {
    // Shifts of 0, 1, n−1, 2, n−2, ... An odd count needs each row's mirror image too.
    std::vector<std::vector<int>> cycle;
    for (int shift = 0; shift < candidates; ++shift) {
        std::vector<int> row(candidates);
        for (int position = 0; position < candidates; ++position) {
            const int step = position % 2 == 1 ? (position + 1) / 2 : candidates - position / 2;
            row[position] = (shift + step) % candidates;
        }
        cycle.push_back(row);
        if (candidates % 2 == 1 && candidates > 1) {
            cycle.emplace_back(row.rbegin(), row.rend());
        }
    }
    std::vector<std::vector<int>> schedule;
    while (!cycle.empty() && std::ssize(schedule) < rounds) {
        schedule.insert(schedule.end(), cycle.begin(), cycle.end());
    }
    return schedule;
}

} // namespace solverscope
