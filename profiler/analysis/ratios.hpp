#pragma once

#include "profiler/analysis/medians.hpp"

#include <string>
#include <vector>

namespace solverscope {

/// A native row's time divided by a reference row's, from the blocks that both completed.
struct RatioRow {
    RowKey key;
    std::string reference;
    double nativeMs = 0;
    double referenceMs = 0;
    double ratio = 0;
    double minRatio = 0; ///< The lowest ratio within one block.
    double maxRatio = 0;
    Work work;
    Work referenceWork;

    [[nodiscard]] bool loss() const { return ratio >= 1; }

    /// The name of the one side that restarted, if the other did not.
    [[nodiscard]] std::optional<std::string> onlyRestarted() const;
};

// A row that failed its gate, on either side, gives no ratio in any of these.

/// Every native row against one candidate.
std::vector<RatioRow> ratiosAgainst(const std::vector<MedianRow>& rows,
                                    const std::string& reference);

/// Every native row against every control on its own kind of device, and every row against its
/// candidate's references.
std::vector<RatioRow> ratiosAgainstControls(const std::vector<MedianRow>& rows);

/// All the ratios of one candidate, in one CUDA mode, over one reference.
struct RatioSummary {
    std::string candidate;
    std::optional<Mode> mode;
    std::string reference;
    int rows = 0;
    int losses = 0;
    double geometricMean = 0;
    RatioRow worst;
};

std::vector<RatioSummary> summarise(const std::vector<RatioRow>& ratios);

} // namespace solverscope
