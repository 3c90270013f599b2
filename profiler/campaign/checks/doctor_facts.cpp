#include "profiler/campaign/checks/doctor_facts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

namespace solverscope {
namespace {

/// Lists the facts that are known, each after its label.
Check factCheck(const char* id, const char* name, const Identity& identity,
                std::initializer_list<std::pair<const char*, const char*>> labelsAndKeys,
                const std::string& whyNone) {
    std::vector<std::string> parts;
    for (const auto& [prefix, key] : labelsAndKeys) {
        if (identity.contains(key)) {
            parts.push_back(prefix + identity.at(key));
        }
    }
    if (parts.empty()) {
        return {id, name, CheckState::NotAvailable, whyNone};
    }
    return {id, name, CheckState::Measured, fmt::format("{}", fmt::join(parts, ", "))};
}

Check wslCheck(const Identity& machine) {
    const std::string& kernel = machine.at("kernel");
    if (kernel.find("icrosoft") == std::string::npos) {
        return {"wsl", "WSL", CheckState::Measured, "no"};
    }
    return {"wsl", "WSL", CheckState::Measured,
            "yes: launches cost more, and CUPTI may give no device records",
            "Take figures for publication on native Linux"};
}

/// On a processor newer than itself, OpenBLAS silently falls back to its oldest kernels.
Check withOpenBlasRemedy(Check check, const Identity& native) {
    const std::string simd = native.contains("simd") ? native.at("simd") : "";
    const auto mentions = [&](const char* core) {
        return check.finding.find(core) != std::string::npos;
    };
    if (simd.starts_with("AVX") && (mentions("Prescott") || mentions("Katmai"))) {
        check.remedy = fmt::format("This OpenBLAS runs kernels without AVX, which slows whatever "
                                   "uses it: update it, or export OPENBLAS_CORETYPE={}",
                                   simd == "AVX2" ? "Haswell" : "SkylakeX");
    }
    return check;
}

Check architecturesCheck(const Identity& native, const std::string& whyNoGpu) {
    Check check{"architectures", "Architectures", CheckState::NotTested, whyNoGpu};
    if (!native.contains("cuda_architectures") || !native.contains("compute_capability")) {
        return check;
    }
    const std::string& built = native.at("cuda_architectures");
    std::string capability = native.at("compute_capability");
    const std::optional<bool> covered = architecturesCover(built, capability);
    check.state = covered ? CheckState::Measured : CheckState::NotTested;
    check.finding = fmt::format("built for {}", built);
    if (covered) {
        check.finding += *covered ? ", which covers this GPU" : ", which does not cover this GPU";
    }
    if (covered == false) {
        std::erase(capability, '.');
        check.remedy =
            "Configure with -DCMAKE_CUDA_ARCHITECTURES=" + capability + " and build again";
        check.broken = true;
    }
    return check;
}

} // namespace

std::vector<Check> hostChecks(const Identity& machine, const Identity& native,
                              const Identity& python) {
    const std::string noNative = "the native worker did not run";
    std::vector<Check> checks{
        factCheck("cpu", "CPU", machine,
                  {{"", "cpu"},
                   {"", "cpu_model"},
                   {"logical CPUs: ", "logical_cpus"},
                   {"memory: ", "memory"}},
                  ""),
        factCheck("system", "System", machine, {{"", "os"}, {"", "kernel"}}, ""),
        wslCheck(machine),
        factCheck("simd", "SIMD", native, {{"", "simd"}}, noNative),
        withOpenBlasRemedy(factCheck("blas", "BLAS", native, {{"", "openblas"}}, noNative), native),
        factCheck("native_thread_pools", "Native thread pools", native, {{"", "thread_pools"}},
                  noNative),
        factCheck("python", "Python", python,
                  {{"", "python"},
                   {"NumPy ", "numpy"},
                   {"SciPy ", "scipy"},
                   {"PyTorch ", "torch"},
                   {"CuPy ", "cupy"},
                   {"JAX ", "jax"}},
                  "no Python control can run"),
        withOpenBlasRemedy(factCheck("python_thread_pools", "Python thread pools", python,
                                     {{"", "thread_pools"}, {"PyTorch: ", "torch_threads"}},
                                     "no Python control can run"),
                           native)};
    if (Check& pools = checks.back(); pools.finding.starts_with("not measured")) {
        pools.state = CheckState::NotTested;
        pools.remedy = "Install threadpoolctl into that Python";
    }
    return checks;
}

std::vector<Check> gpuChecks(const Identity& native, const std::optional<std::string>& whyNoGpu) {
    const std::string why = whyNoGpu.value_or("the driver does not say");
    Check gpu = factCheck("gpu", "GPU", native, {{"", "gpu"}}, why);
    if (gpu.state != CheckState::Measured) {
        gpu.remedy = "GPU solvers and captures need an NVIDIA GPU and driver, and a build with "
                     "CUDA 12.4 or later";
    }
    return {gpu,
            factCheck("compute_capability", "Compute capability", native,
                      {{"", "compute_capability"}}, why),
            factCheck("gpu_memory", "GPU memory", native, {{"", "gpu_memory"}}, why),
            factCheck("driver", "Driver", native, {{"", "driver"}, {"CUDA ", "cuda_driver"}}, why),
            factCheck("toolkit", "Toolkit", native,
                      {{"", "cuda_compiler"},
                       {"runtime ", "cuda_runtime"},
                       {"cuBLAS ", "cublas"},
                       {"cuSPARSE ", "cusparse"}},
                      why),
            architecturesCheck(native, native.contains("cuda_architectures")
                                           ? "built for " + native.at("cuda_architectures") +
                                                 ", with no GPU to compare them with"
                                           : why)};
}

std::vector<Check> gpuUseChecks(const GpuStatus& status) {
    Check processes{"other_gpu_processes", "Other GPU processes", CheckState::NotAvailable,
                    "the driver does not say"};
    if (status.computeProcesses) {
        processes.state = CheckState::Measured;
        processes.finding = fmt::format(
            "{} computing{}", *status.computeProcesses,
            status.graphicsProcesses ? fmt::format(", {} drawing", *status.graphicsProcesses) : "");
        if (*status.computeProcesses > 0) {
            processes.remedy = "Stop them before measuring, or the blocks are marked as contended; "
                               "nvidia-smi lists them";
        }
    }
    Check throttling{"throttling", "Throttling", CheckState::NotAvailable,
                     "the driver does not say"};
    if (status.throttling) {
        throttling = {throttling.id, throttling.name, CheckState::Measured, "none"};
        if (!status.throttling->empty()) {
            throttling.finding = fmt::format("by {}", fmt::join(*status.throttling, " and "));
            throttling.remedy = "Let the GPU cool and check its power limit before measuring";
        }
    }
    Check mode{"compute_mode", "Compute mode", CheckState::NotAvailable, "the driver does not say"};
    if (status.exclusive) {
        mode = {mode.id, mode.name, CheckState::Measured,
                *status.exclusive ? "exclusive process" : "shared"};
        if (*status.exclusive) {
            mode.remedy = "Native and Python candidates need a process each: measure them apart, "
                          "or have the compute mode set to default";
        }
    }
    return {processes, throttling, mode};
}

std::optional<bool> architecturesCover(const std::string& architectures,
                                       const std::string& capability) {
    int major = 0;
    int minor = 0;
    char dot = 0;
    if (!(std::istringstream(capability) >> major >> dot >> minor)) {
        return std::nullopt;
    }
    std::istringstream words(architectures);
    bool covered = false;
    for (std::string word; words >> word;) {
        int built = 0;
        if (!(std::istringstream(word) >> built)) {
            return std::nullopt;
        }
        // PTX runs on every later GPU; machine code only on later GPUs of its own generation.
        covered = covered || (built <= 10 * major + minor &&
                              (!word.ends_with("-real") || built / 10 == major));
    }
    return covered;
}

} // namespace solverscope
