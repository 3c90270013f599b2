#pragma once

// The words that go with a table or a plot, so that it can stand alone in a paper.

#include "profiler/model/campaign.hpp"

#include <string>
#include <vector>

namespace solverscope {

/// Such as "NVIDIA H100 80GB HBM3; Intel Xeon Platinum 8480C, 1 thread".
std::string hardwareOf(const Evidence& evidence);

/// `caption`, followed by a sentence that names the hardware.
std::string withHardware(const Evidence& evidence, std::string_view caption);

/// Each gives the estimator, its caveat and the hardware in one line.
std::string mediansCaption(const Evidence& evidence);
std::string ratiosCaption(const Evidence& evidence);
std::string throughputCaption(const Evidence& evidence);
std::string rooflineCaption(const Evidence& evidence);
std::string lifecycleCaption(const Evidence& evidence);

/// The caveats of the candidates that ran, for the scopes that they ran in.
std::vector<std::string> candidateNotes(const Evidence& evidence);

/// "solve", or "run" for commands.
const char* unitOfWork(const Evidence& evidence);

/// What an empty table or plot of solverRows() says.
const char* whyNoSolverRows(const Evidence& evidence);

} // namespace solverscope
