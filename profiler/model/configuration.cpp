#include "profiler/model/configuration.hpp"

namespace solverscope {

Options libraryOptions(const SolveOptions& options) {
    return {parseName<Preconditioner>(options.preconditioner),
            options.algorithm,
            options.rtol,
            options.atol,
            options.maxIterations,
            options.residualRefresh};
}

std::string labelWithoutScope(const Configuration& configuration) {
    std::string text = configuration.preconditioner;
    if (configuration.algorithm != Algorithm::Standard) {
        text.append("/").append(nameOf(configuration.algorithm));
    }
    if (configuration.mode) {
        text.append("/").append(nameOf(*configuration.mode));
    }
    if (configuration.fused) {
        text += *configuration.fused ? "/fused" : "/unfused";
    }
    return text;
}

std::string label(const Configuration& configuration) {
    return std::string(nameOf(configuration.scope)) + "/" + labelWithoutScope(configuration);
}

} // namespace solverscope
