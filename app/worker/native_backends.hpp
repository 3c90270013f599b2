#pragma once

#include "app/worker/server/backend.hpp"

namespace solverscope {

std::unique_ptr<Backend> makeCpuBackend();
std::unique_ptr<Backend> makeEigenBackend();

/// In a build without CUDA, its candidates are unavailable and say why.
std::unique_ptr<Backend> makeGpuBackend();
std::vector<Candidate> gpuCandidates();

} // namespace solverscope
