#include "app/worker/native_backends.hpp"

namespace solverscope {

std::vector<Candidate> gpuCandidates() {
    return {{.name = "cuda-native",
             .description = "Our CUDA kernels",
             .device = Device::Gpu,
             .preconditioners = {kNoPreconditioner, kJacobi, kAmg},
             .algorithms = allValues<Algorithm>(),
             .modes = allValues<Mode>(),
             .setup = SetupKind::Timed,
             .takesNearNull = true},
            {.name = "cuda-cublas",
             .description = "Our CUDA loop with cuBLAS's matvec",
             .device = Device::Gpu,
             .formats = {Format::Dense},
             .algorithms = allValues<Algorithm>(),
             .modes = {Mode::Host, Mode::Device},
             .setup = SetupKind::Timed},
            {.name = "cuda-cusparse",
             .description = "Our CUDA loop with cuSPARSE's matvec",
             .device = Device::Gpu,
             .formats = {Format::Csr},
             .algorithms = allValues<Algorithm>(),
             .modes = {Mode::Host, Mode::Device},
             .setup = SetupKind::Timed}};
}

} // namespace solverscope
