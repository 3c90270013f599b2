#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace solverscope {

/// The samples of one side, by process. There is at least one block, and none is empty.
using BlockSamples = std::vector<std::vector<double>>;

struct SampleSides {
    const BlockSamples* a;
    const BlockSamples* b;
};

struct Interval {
    double low = 0;
    double high = 0;

    bool operator==(const Interval&) const = default;
};

struct BootstrapOptions {
    double confidence = 0.95;
    int resamples = 10'000;
    std::uint64_t seed = 20261015;
};

/// The median of all samples, whichever block they are in.
double pooledMedian(const BlockSamples& blocks);

/// Each row's percentile interval on pooledMedian(b) / pooledMedian(a). The bootstrap resamples
/// the blocks, then the rounds within each drawn block. No row's result depends on the others.
std::vector<Interval> bootstrapRatios(std::span<const SampleSides> rows,
                                      const BootstrapOptions& options = {});

} // namespace solverscope
