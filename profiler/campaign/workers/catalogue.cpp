#include "profiler/campaign/workers/catalogue.hpp"

#include "profiler/campaign/workers/worker_specs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace solverscope {
namespace {

constexpr std::array kCatalogue{
    CatalogueEntry{"native", NativeWorker, Device::Cpu, Role::Native},
    CatalogueEntry{"native-blas", NativeWorker, Device::Cpu, Role::Native},
    CatalogueEntry{"numpy", PythonWorker, Device::Cpu, Role::Control},
    CatalogueEntry{"torch", PythonWorker, Device::Cpu, Role::Control, true},
    CatalogueEntry{"scipy-cg", PythonWorker, Device::Cpu, Role::Control},
    CatalogueEntry{"eigen-cg", NativeWorker, Device::Cpu, Role::Control},
    CatalogueEntry{"petsc", PetscWorker, Device::Cpu, Role::Control},
    CatalogueEntry{"hypre", HypreWorker, Device::Cpu, Role::Control},
    CatalogueEntry{"cholmod", CholmodWorker, Device::Cpu, Role::Control},
    CatalogueEntry{"pyamg", PythonWorker, Device::Cpu, Role::Control},
    CatalogueEntry{"cuda-native", NativeWorker, Device::Gpu, Role::Native},
    CatalogueEntry{"cuda-cublas", NativeWorker, Device::Gpu, Role::Native},
    CatalogueEntry{"cuda-cusparse", NativeWorker, Device::Gpu, Role::Native},
    CatalogueEntry{"torch-cuda", PythonWorker, Device::Gpu, Role::Control, true},
    CatalogueEntry{"torch-graph", PythonWorker, Device::Gpu, Role::Control, true},
    CatalogueEntry{"cupy-cg", PythonWorker, Device::Gpu, Role::Control, true},
    CatalogueEntry{"jax-cg", PythonWorker, Device::Gpu, Role::Control, true},
    CatalogueEntry{"hypre-cuda", HypreCudaWorker, Device::Gpu, Role::Control},
};

} // namespace

std::vector<std::string> builtInCandidates() {
    std::vector<std::string> names(kCatalogue.size());
    std::ranges::transform(kCatalogue, names.begin(), &CatalogueEntry::name);
    return names;
}

const CatalogueEntry* findBuiltIn(const std::string& name) {
    const auto* entry = std::ranges::find(kCatalogue, name, &CatalogueEntry::name);
    return entry == kCatalogue.end() ? nullptr : entry;
}

std::vector<WorkerSpec> ownWorkers(const Plan& plan, const Programs& programs) {
    return {nativeWorker(plan),
            pythonWorker(plan, programs.python),
            libraryWorker(plan, "petsc", true, programs.mpiLauncher),
            libraryWorker(plan, "hypre", true, programs.mpiLauncher),
            libraryWorker(plan, "hypre", false, {}),
            libraryWorker(plan, "cholmod", false, {})};
}

std::string remedyFor(OwnWorker worker) {
    const auto install = [](const char* package) {
        return fmt::format("run 'sudo apt install {}', and build SolverScope again", package);
    };
    switch (worker) {
    case PythonWorker:
        return "name a working interpreter with --python";
    case PetscWorker:
        return install("libpetsc-real-dev");
    case HypreWorker:
        return install("libhypre-dev");
    case HypreCudaWorker:
        return "build hypre for CUDA, and SolverScope with -DHYPRE_ROOT=ITS_PREFIX";
    case CholmodWorker:
        return install("libsuitesparse-dev");
    default:
        return "";
    }
}

} // namespace solverscope
