// The comparisons that an A/B's own evidence holds.

#include "profiler/analysis/strict/comparison.hpp"

#include <algorithm>

namespace solverscope {
namespace {

Comparison compareBlocksBySide(const Evidence& evidence) {
    const AbDesign& design = *evidence.campaign.ab;
    SideSamples a = gatherSamples({&evidence, 1}, Side::Baseline, design.rules);
    SideSamples b = gatherSamples({&evidence, 1}, Side::Current, design.rules);
    if (design.variants) {
        pairVariants(a, b, *design.variants);
        if (b.conditions.contains("GPU")) {
            a.conditions.emplace("GPU", b.conditions["GPU"]);
        }
    }
    // Stored evidence has to open, so workers on different GPUs fail their rows and do not throw.
    if (a.conditions.contains("GPU") && b.conditions.contains("GPU") &&
        a.conditions["GPU"] != b.conditions["GPU"]) {
        for (Series& row : b.rows) {
            if (row.device == Device::Gpu) {
                row.failures.insert("its workers name other GPUs than A's");
            }
        }
    }
    b.conditions.clear();
    return compare(a, b, design.rules);
}

} // namespace

void pairVariants(SideSamples& a, const SideSamples& b, const VariantPair& pair) {
    for (Series& row : a.rows) {
        const auto rival = std::ranges::find_if(b.rows, [&](const Series& other) {
            return other.key.candidate == pair.current && other.key.caseName == row.key.caseName &&
                   other.key.configuration.scope == row.key.configuration.scope;
        });
        if (row.key.candidate == pair.baseline && rival != b.rows.end()) {
            row.standsFor = pair.baseline;
            row.key = rival->key;
        }
    }
}

std::optional<Comparison> compareSides(const Evidence& evidence) {
    if (!evidence.campaign.ab) {
        return std::nullopt;
    }
    Comparison comparison = compareBlocksBySide(evidence);
    const Comparison pooled = comparePooled(evidence).value_or(Comparison{});
    for (const StrictRow& row : pooled.rows) {
        if (row.decides && row.verdict > Verdict::Within &&
            std::ranges::count(comparison.rows, row.key, &StrictRow::key) == 0) {
            comparison.unconfirmed.push_back(row);
            comparison.verdict = std::max(comparison.verdict, row.verdict);
        }
    }
    return comparison;
}

std::optional<Comparison> comparePooled(const Evidence& evidence) {
    if (evidence.originalBlocks.empty()) {
        return std::nullopt;
    }
    Evidence pooled = evidence;
    // The pairs of the confirmation must not take the numbers of the original's.
    const int first = (evidence.originalBlocks.back().index / 2 + 1) * 2;
    for (Block& block : pooled.blocks) {
        block.index += first;
    }
    pooled.blocks.insert(pooled.blocks.begin(), evidence.originalBlocks.begin(),
                         evidence.originalBlocks.end());
    return compareBlocksBySide(pooled);
}

} // namespace solverscope
