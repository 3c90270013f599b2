#pragma once

#include "profiler/model/campaign.hpp"

#include <compare>
#include <string>

namespace solverscope {

/// What identifies a row in every table and plot.
struct RowKey {
    std::string caseName;
    std::string candidate;
    Configuration configuration; ///< Without the settings of the other kind of device.
    /// False for a command or another tool's benchmark, whose configuration means nothing.
    bool configured = true;

    auto operator<=>(const RowKey&) const = default;
};

RowKey keyOf(const Campaign& campaign, const Block& block, const CaseRun& run,
             const Measurement& measurement);
RowKey keyOf(const Campaign& campaign, const Capture& capture);

/// What one process measured for one row.
struct PlacedMeasurement {
    RowKey key;
    const Block& block;
    const CaseRun& run;
    const Measurement& measurement;
};

/// In the order of the blocks.
std::vector<PlacedMeasurement> measurementsOf(const Evidence& evidence);

/// Such as "cuda-native on dense-64 (api/jacobi/device)", or the case alone without a
/// configuration.
std::string label(const RowKey& key);

/// Orders rows for reading: the plan's cases, then device, settings and the plan's candidates, and
/// the scope last, so that a row's three scopes stand together.
struct ReadingOrder {
    const Campaign* campaign;

    bool operator()(const RowKey& a, const RowKey& b) const;
};

/// Why a timing or a capture was not accepted; empty if it was.
std::optional<std::string> rejection(const Validation& validation);

} // namespace solverscope
