#pragma once

#include <optional>
#include <string_view>

namespace solverscope {

/// On a processor newer than itself, OpenBLAS falls back to kernels without AVX and says nothing.
/// This gives the OPENBLAS_CORETYPE that corrects that, if `chosen` is such a fallback.
constexpr std::optional<const char*> betterOpenBlasKernels(std::string_view chosen, bool hasAvx2,
                                                           bool hasAvx512) {
    if (!hasAvx2 || (chosen != "Prescott" && chosen != "Katmai")) {
        return std::nullopt;
    }
    return hasAvx512 ? "SkylakeX" : "Haswell";
}

/// Restarts the program if OpenBLAS chose slow kernels, which it does while it is being loaded. A
/// choice by the user is respected.
void restartIfOpenBlasIsSlowed(char** argv);

} // namespace solverscope
