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

/// OpenBLAS chooses as it is loaded, so this starts the program again if it has chosen badly. A
/// choice of the user's stands.
void restartIfOpenBlasIsSlowed(char** argv);

} // namespace solverscope
