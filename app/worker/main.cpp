#include "app/worker/native_backends.hpp"
#include "app/worker/nvml.hpp"
#include "app/worker/openblas_kernels.hpp"
#include "app/worker/server/server.hpp"
#include "profiler/environment/host.hpp"

#include <iostream>

int main(int argc, char** argv) {
    using namespace solverscope;
    try {
        if (argc > 1) {
            const std::string_view flag = argv[1];
            std::cout << "solverscope-worker " << versionText() << "\n";
            if (flag != "--version") {
                std::cout << "Runs solvers for solverscope, which starts it and talks to it over "
                             "standard input and output.\n";
            }
            return flag == "--version" || flag == "--help" ? 0 : 2;
        }
        restartIfOpenBlasIsSlowed(argv);
        const int replies = takeOverStandardOutput();
        std::vector<std::unique_ptr<Backend>> backends;
        backends.push_back(makeCpuBackend());
        backends.push_back(makeEigenBackend());
        backends.push_back(makeGpuBackend());
        return serveCoordinator(replies, std::move(backends), gpuStatus);
    } catch (const std::exception& error) {
        std::cerr << "solverscope-worker: " << error.what() << "\n";
        return 2;
    }
}
