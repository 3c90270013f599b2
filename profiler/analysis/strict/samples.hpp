#pragma once

// One side of a comparison, gathered from evidence or from other tools' files.

#include "profiler/analysis/row_key.hpp"
#include "profiler/analysis/strict/bootstrap.hpp"
#include "profiler/model/imported.hpp"

#include <map>
#include <set>
#include <span>

namespace solverscope {

/// Two times measure the same work only if these are equal.
struct WorkSignature {
    std::string inputHash;
    SolveOptions options;
    int repetitions = 0;
    Work work;
    SettingValues settings; ///< Those of a variant.
};

/// All that one side holds about one row.
struct Series {
    RowKey key;
    Role role = Role::Native;
    Device device = Device::Cpu;
    bool gated = true;
    BlockSamples blocksMs;
    std::vector<WorkSignature> signatures; ///< One per gated solve.
    std::optional<GatedSolve> solve;       ///< A failed one, or else the largest residual.
    std::set<std::string> failures;
    std::map<std::string, int> omissions; ///< What gave no sample, and how often.
    int contendedBlocks = 0;
    std::optional<std::string> standsFor; ///< The variant that ran, if the key is its rival's.
    std::map<int, double> pairMediansMs;  ///< In a paired A/B: by the number of the pair.
    double seconds = 0;                   ///< In a paired A/B: what its blocks took in all.
    std::optional<OutputCheck> outputCheck;
    std::optional<double> cpuMs; ///< The median over a command's runs.
    std::optional<std::int64_t> peakBytes;
};

using Conditions = std::map<std::string, std::set<std::string>>;

struct SideSamples {
    std::vector<Series> rows; ///< In reading order.
    /// What cannot differ in a strict comparison, by kind: "CPU", "GPU" and so on.
    Conditions conditions;
    std::set<std::string> sources; ///< The hashes of what was read.
    bool unfinished = false;
    /// The hashes of the A/Bs among them. If both sides have the same ones, the sides took turns.
    std::set<std::string> abs;
    bool paired = false; ///< Whether all of it is from one paired A/B.
};

/// Pools the folders, taking that side of each A/B and the phase that the rules judge.
/// Throws Error for a repeated one, and for
/// folders from different builds of a worker.
SideSamples gatherSamples(std::span<const Evidence> folders, Side side,
                          const VerdictRules& rules = {});

/// The CPU, the GPU and the threads of a folder, by kind.
Conditions conditionsOf(const Evidence& evidence);

/// Such as "NVIDIA H100; AMD EPYC; 1 thread".
std::string hardwareText(const Conditions& conditions);

/// Throws Error for a repeated file.
SideSamples gatherSamples(std::span<const ImportedFile> files);

} // namespace solverscope
