#include "profiler/analysis/traces/kernels/kernel_names.hpp"

#include <algorithm>
#include <cctype>
#include <span>
#include <vector>

namespace solverscope {
namespace {

/// By KernelClass. The first class with a word in the name is taken.
const std::array<std::vector<std::string_view>, 10> kClassWords{{
    {"nccl", "rccl", "nvshmem", "cross_device_reduce"},
    {"flash", "fmha", "attention", "attn"},
    {"conv2d", "conv3d", "convolve", "conv_", "fprop", "dgrad", "wgrad", "winograd", "scudnn"},
    {"sparse", "csr", "spmv", "spmm"},
    {"gemm", "gemv", "symv", "nvjet", "matmul", "cijk_", "xmma", "cutlass"},
    {"layer_norm", "layernorm", "batch_norm", "batchnorm", "bn_fw", "bn_bw", "rms_norm", "rmsnorm",
     "group_norm", "groupnorm", "softmax"},
    {"sort", "scan", "topk"},
    {"reduc", "triton_red", "triton_per", "dot_kernel", "nrm2"},
    {"index", "gather", "scatter", "embedding", "permute", "transpose", "catarray"},
    {"elementwise", "pointwise", "triton_poi", "multi_tensor_apply", "axpy"},
}};

std::string lowerCased(std::string_view name) {
    std::string lower(name);
    for (char& c : lower) {
        c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }
    return lower;
}

bool hasAnyWord(std::string_view name, std::span<const std::string_view> words) {
    return std::ranges::any_of(words, [&](auto word) { return name.find(word) != name.npos; });
}

} // namespace

bool isCollective(std::string_view name) {
    return hasAnyWord(lowerCased(name), kClassWords.front());
}

KernelClass classifyKernel(std::string_view name) {
    if (isCollective(name)) {
        return KernelClass::Collective;
    }
    // Template arguments count only if the base name says nothing, as with cutlass::Kernel.
    for (const std::string& text : {lowerCased(kernelBaseName(name)), lowerCased(name)}) {
        for (std::size_t i = 0; i < kClassWords.size(); ++i) {
            if (hasAnyWord(text, kClassWords[i])) {
                return static_cast<KernelClass>(i);
            }
        }
    }
    return KernelClass::Other;
}

std::string kernelBaseName(std::string_view name) {
    constexpr std::string_view kAnonymous = "(anonymous namespace)::";
    std::string base;
    int depth = 0;
    std::size_t at = 0;
    for (; at < name.size() &&
           (depth > 0 || name[at] != '(' || name.substr(at).starts_with(kAnonymous));
         ++at) {
        if (name.substr(at).starts_with(kAnonymous)) {
            at += kAnonymous.size() - 1;
        } else if (name[at] == '<' || (name[at] == '>' && depth > 0)) {
            depth += name[at] == '<' ? 1 : -1;
        } else if (depth == 0) {
            base += name[at];
        }
    }
    base.erase(base.find_last_not_of(' ') + 1);
    if (name.ends_with(')') || base.starts_with("void ")) {
        base.erase(0, base.rfind(' ') + 1);
    }
    return base.empty() ? std::string(name) : base;
}

} // namespace solverscope
