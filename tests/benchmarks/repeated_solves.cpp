// Usage: repeated_solves command|worker N
//
// Work whose amount is known exactly. As a command, it solves poisson-32 N times. As a worker, it
// solves the case N times in each call.

#include "solverscope/cpu.hpp"
#include "solverscope/problems.hpp"
#include "solverscope/worker.hpp"

#include <algorithm>
#include <string>

using namespace solverscope;

namespace {

int solveRepeatedly(const MatrixView& a, const worker::Call& call, int times) {
    const std::vector<double> guess(call.x.begin(), call.x.end());
    int iterations = 0;
    for (int i = 0; i < times; ++i) {
        iterations =
            cpu::solve(a, {.b = call.b, .x = call.x, .x0 = guess}, {.rtol = call.rtol}).iterations;
    }
    return iterations;
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        return 2;
    }
    const int times = std::stoi(argv[2]);
    if (std::string(argv[1]) == "worker") {
        return worker::serve({.name = "repeated"},
                             [times](const worker::System& system, const worker::Call& call) {
                                 return solveRepeatedly(system.a, call, times);
                             });
    }
    const Problem problem = builtInCase("poisson-32");
    std::vector<double> x(problem.b.size());
    return solveRepeatedly(problem.a.view(), {problem.b, x, Options{}.rtol}, times) > 0 ? 0 : 1;
}
