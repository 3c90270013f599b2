#include "app/worker/openblas_kernels.hpp"
#include "app/worker/server.hpp"
#include "profiler/environment/host.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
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
        std::signal(SIGPIPE, SIG_IGN);
        // Replies get a descriptor of their own, so that a library that prints cannot garble them.
        const int replies = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
        dup2(STDERR_FILENO, STDOUT_FILENO);
        Channel channel(STDIN_FILENO, replies);

        std::vector<std::unique_ptr<Backend>> backends;
        backends.push_back(makeCpuBackend());
        backends.push_back(makeEigenBackend());
        backends.push_back(makeGpuBackend());
        Server(channel, std::move(backends)).serve();
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "solverscope-worker: " << error.what() << "\n";
        return 2;
    }
}
