#include "profiler/analysis/row_key.hpp"

#include <fmt/core.h>

#include <cmath>
#include <tuple>

namespace solverscope {

RowKey keyOf(const Campaign& campaign, const Block& block, const CaseRun& run,
             const Measurement& measurement) {
    Configuration own =
        configurationFor(*campaign.findCandidate(measurement.candidate), block.configuration);
    own.preconditioner = measurement.preconditioner.value_or(own.preconditioner);
    return {run.caseName, measurement.candidate, own, !campaign.commands};
}

RowKey keyOf(const Campaign& campaign, const Capture& capture) {
    return {capture.caseName, capture.candidate, capture.configuration, !campaign.commands};
}

std::vector<PlacedMeasurement> measurementsOf(const Evidence& evidence) {
    std::vector<PlacedMeasurement> all;
    for (const Block& block : evidence.blocks) {
        for (const CaseRun& run : block.cases) {
            for (const Measurement& measurement : run.measurements) {
                all.push_back(
                    {keyOf(evidence.campaign, block, run, measurement), block, run, measurement});
            }
        }
    }
    return all;
}

std::string label(const RowKey& key) {
    if (!key.configured) {
        return key.caseName;
    }
    return fmt::format("{} on {} ({})", key.candidate, key.caseName, label(key.configuration));
}

bool ReadingOrder::operator()(const RowKey& a, const RowKey& b) const {
    const auto rank = [this](const RowKey& key) {
        const Candidate* candidate = campaign->findCandidate(key.candidate);
        const Configuration& c = key.configuration;
        const auto unfused = c.fused ? std::optional(!*c.fused) : std::nullopt;
        return std::tuple(campaign->findCase(key.caseName), candidate->device,
                          c.preconditioner != kNoPreconditioner, c.preconditioner != kJacobi,
                          c.preconditioner, c.algorithm, c.mode, unfused, candidate, c.scope);
    };
    return rank(a) < rank(b);
}

std::optional<std::string> rejection(const Validation& validation) {
    for (const auto& [when, solve] :
         {std::pair{"before", validation.before}, {"after", validation.after}}) {
        if (solve && !solve->gate.passed) {
            const GateResult& gate = solve->gate;
            return fmt::format(
                "gate failed {} the run: the status is {}, and the residual {}", when,
                solve->work.statusText() +
                    (solve->work.reason ? " (" + *solve->work.reason + ")" : ""),
                std::isfinite(gate.residual)
                    ? fmt::format("{:.3e} is above {:.3e}", gate.residual, gate.threshold)
                    : "is not finite");
        }
    }
    if (validation.accepted()) {
        return std::nullopt;
    }
    return validation.error.value_or("it was not gated both before and after the run");
}

} // namespace solverscope
