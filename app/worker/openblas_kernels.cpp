#include "app/worker/openblas_kernels.hpp"

#include <cblas.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

namespace solverscope {

void restartIfOpenBlasIsSlowed([[maybe_unused]] char** argv) {
#ifdef __x86_64__
    const auto better =
        betterOpenBlasKernels(openblas_get_corename(), __builtin_cpu_supports("avx2"),
                              __builtin_cpu_supports("avx512vl"));
    if (better && std::getenv("OPENBLAS_CORETYPE") == nullptr) {
        setenv("OPENBLAS_CORETYPE", *better, 1);
        execv(std::filesystem::read_symlink("/proc/self/exe").c_str(), argv);
    }
#endif
}

} // namespace solverscope
