#pragma once

#include "profiler/model/measurement.hpp"
#include "profiler/model/plan.hpp"
#include "profiler/model/tuning.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace solverscope {

/// A case as it was loaded, with the defaults that came with it resolved.
struct CaseInfo {
    std::string name;
    Format format = Format::Dense;
    std::int64_t n = 0;
    std::int64_t nnz = 0;
    std::string inputHash;
    int maxIterations = 0;
    int residualRefresh = 0;
};

/// Combinations of the plan that cannot run. An empty field means all of them.
struct Ineligible {
    std::string candidate;
    std::optional<std::string> caseName;
    std::optional<std::string> setting; ///< Such as "mode graph".
    std::string reason;

    bool operator==(const Ineligible&) const = default;
};

/// A worker's program, known by its content. Evidence stores no command to run.
struct Program {
    std::string name;
    std::string sha256; ///< Of its command, with each file in it replaced by that file's hash.
    bool ours = true;
    std::optional<Side> side; ///< Empty unless an A/B compares it.
    CodeHashes code;          ///< What it had loaded when it described its candidates.

    bool operator==(const Program&) const = default;
};

/// What the user says about the measured code, such as its commit.
using Labels = std::map<std::string, std::string>;

/// Everything that is known before the first block runs.
struct Campaign {
    Plan plan;
    std::string started; ///< UTC, ISO 8601.
    Labels labels;
    std::vector<CaseInfo> cases; ///< None in an A/B of two commands.
    std::vector<Candidate> candidates;
    std::vector<Ineligible> ineligible;
    /// One entry per block. A paired A/B goes through it again and again, two blocks an entry.
    std::vector<Configuration> schedule;
    Identity environment;
    /// Bytes read plus written, by the name of each Device that was measured.
    std::map<std::string, double> copyBytesPerSecond;
    std::vector<Program> programs;
    std::optional<AbDesign> ab;
    std::optional<Tuning> tuning;
    std::optional<CommandDesign> commands; ///< Set if the sides of its A/B are two commands.

    [[nodiscard]] bool paired() const { return ab && ab->paired(); }

    [[nodiscard]] const Configuration& configurationOfBlock(std::size_t index) const;
    /// The side that goes first in a pair is drawn from the plan's seed.
    [[nodiscard]] std::optional<Side> sideOfBlock(std::size_t index) const;
    /// The blocks in which every configuration runs for the first time.
    [[nodiscard]] std::size_t blocksOfFirstPass() const;
    /// Such as "3 of 12 blocks", or "14 blocks" where their number is not fixed.
    [[nodiscard]] std::string blocksText(std::size_t finished) const;

    /// False for the variant of the other side.
    [[nodiscard]] bool runsOn(const std::string& candidate, std::optional<Side> side) const {
        return !side || !ab || !ab->variants ||
               candidate !=
                   ab->variants->of(side == Side::Current ? Side::Baseline : Side::Current);
    }

    [[nodiscard]] const Candidate* findCandidate(const std::string& name) const {
        const auto it = std::ranges::find(candidates, name, &Candidate::name);
        return it == candidates.end() ? nullptr : &*it;
    }

    [[nodiscard]] const CaseInfo* findCase(const std::string& name) const {
        const auto it = std::ranges::find(cases, name, &CaseInfo::name);
        return it == cases.end() ? nullptr : &*it;
    }
};

enum class CampaignState {
    Unfinished, ///< Still running, or killed.
    Cancelled,
    Complete,
};

/// A campaign stopped, and was resumed.
struct Interruption {
    CampaignState state = CampaignState::Unfinished; ///< As it was found.
    std::int64_t blocks = 0;                         ///< Finished by then.
    std::string resumed;                             ///< UTC, ISO 8601.
};

/// An evidence folder in memory. Every name in its blocks and captures is in its campaign.
struct Evidence {
    std::string name; ///< The folder's name.
    std::string hash; ///< SHA-256 of the manifest, which holds the hash of every other file.
    CampaignState state = CampaignState::Unfinished;
    Campaign campaign;
    std::vector<Block> blocks;
    std::vector<Capture> captures;
    std::vector<std::string> problems; ///< Files that could not be used, each with the reason.
    std::vector<Interruption> interruptions;
    std::vector<Block> originalBlocks; ///< Of a confirmation: those of the A/B that it confirms.
};

template <>
struct EnumNames<CampaignState> {
    static constexpr auto kKind = "campaign state";
    static constexpr std::array kNames{"unfinished", "cancelled", "complete"};
};

} // namespace solverscope
