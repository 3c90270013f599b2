#pragma once

#include "solverscope/names.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace solverscope {

enum class KernelClass : std::uint8_t {
    Collective,
    Attention,
    Convolution,
    Sparse,
    Gemm,
    Normalisation,
    SortOrScan,
    Reduction,
    Indexing,
    Elementwise,
    Other,
};

/// Judged by the words in the name, so it is a guide and no more.
KernelClass classifyKernel(std::string_view name);

/// Whether the kernel exchanges data between ranks.
bool isCollective(std::string_view name);

/// The name without its return type, template arguments and parameters.
std::string kernelBaseName(std::string_view name);

template <>
struct EnumNames<KernelClass> {
    static constexpr auto kKind = "class of kernel";
    static constexpr std::array kNames{"collective", "attention",     "convolution",  "sparse",
                                       "gemm",       "normalisation", "sort or scan", "reduction",
                                       "indexing",   "elementwise",   "other"};
};

} // namespace solverscope
