#pragma once

// From selected rows to the captures that would explain them.

#include "app/gui/jobs/results_loader.hpp"
#include "profiler/analysis/capture_match.hpp"

namespace solverscope {

struct CaptureRequest {
    QString label;
    QString problem; ///< Why the row can have no capture; then nothing below is set.
    QString path;
    /// Of the `solverscope` command that records it; none if the evidence holds it.
    QStringList arguments;
    RowOrigin origin;
    Identity identity; ///< What the evidence says of its own capture.
};

/// In the order of the medians table. A capture that the evidence lacks gets a path below the
/// user's data location, since nothing is ever added to an evidence folder.
std::vector<CaptureRequest> captureRequests(const Results& results, const RowSet& selection);

} // namespace solverscope
