// Successive over-relaxation as a SolverScope worker, with the setting omega.

#include <solverscope/worker.hpp>

#include <numeric>

using namespace solverscope;

worker::Solve setUp(const worker::System& system) {
    const MatrixView& a = system.a;
    const double omega = std::stod(system.settings.at("omega"));
    return [&a, omega](const worker::Call& call) {
        const double bb = std::inner_product(call.b.begin(), call.b.end(), call.b.begin(), 0.0);
        int sweeps = 0;
        for (double rr = bb; rr > call.rtol * call.rtol * bb && sweeps < call.maxIterations;
             ++sweeps) {
            rr = 0;
            for (Index i = 0; i < a.n; ++i) {
                double r = call.b[i];
                double diagonal = 0;
                for (Index k = a.rowStarts[i]; k < a.rowStarts[i + 1]; ++k) {
                    r -= a.values[k] * call.x[a.columns[k]];
                    diagonal += a.columns[k] == i ? a.values[k] : 0;
                }
                call.x[i] += omega * r / diagonal;
                rr += r * r;
            }
        }
        return sweeps;
    };
}

int main() {
    return worker::serve({.name = "sor", .settings = {{"omega", "1.5"}}, .formats = {Format::Csr}},
                         setUp);
}
