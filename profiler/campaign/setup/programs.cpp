#include "profiler/campaign/setup/programs.hpp"

#include "profiler/model/code_hashes.hpp"
#include "profiler/system/sha256.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <sstream>

namespace solverscope {
namespace {

std::string commandHash(std::vector<std::string> words) {
    std::string content;
    words.front() = findProgram(words.front()).value_or(words.front());
    for (const std::string& word : words) {
        std::error_code error;
        content += std::filesystem::is_regular_file(word, error) ? sha256OfFile(word) : word;
        content += '\0';
    }
    return sha256(content);
}

void requireSameFact(const char* part, const char* fact, const Identity& stored,
                     const Identity& here) {
    if (here.contains(fact) && stored.contains(fact) && here.at(fact) != stored.at(fact)) {
        throw Error(fmt::format("the evidence is from another {} ({}; this is {}), and samples of "
                                "two machines are never pooled. 'replay' measures the plan anew",
                                part, stored.at(fact), here.at(fact)));
    }
}

/// Workers spell a GPU's name in their own ways, so the first one that gave it is asked again.
void requireSameGpu(const CampaignSetup& setup, const std::vector<Block>& blocks) {
    for (const Block& block : blocks) {
        const CandidateRegistry& registry = setup.registryOf(block.side);
        for (const WorkerIdentity& old : block.workers) {
            if (old.identity.contains("gpu") && !old.candidates.empty() &&
                registry.workerOf.contains(old.candidates.front())) {
                requireSameFact("GPU", "gpu", old.identity,
                                Worker(registry.specFor(old.candidates)).identify());
                return;
            }
        }
    }
}

std::vector<Program> programsOfCommands(const CommandWords& commands) {
    std::vector<Program> programs;
    const auto add = [&](const std::vector<std::string>& words, std::optional<Side> side) {
        programs.push_back(
            {std::filesystem::path(words.front()).filename(), commandHash(words), false, side});
    };
    add(commands.baseline, Side::Baseline);
    add(commands.current, Side::Current);
    if (!commands.check.empty()) {
        add(commands.check, std::nullopt);
    }
    return programs;
}

} // namespace

std::optional<std::string> findProgram(const std::string& name) {
    const auto runs = [](const std::filesystem::path& file) {
        std::error_code error;
        return std::filesystem::is_regular_file(file, error) && access(file.c_str(), X_OK) == 0;
    };
    if (name.find('/') != std::string::npos) {
        return runs(name) ? std::optional(name) : std::nullopt;
    }
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "/bin:/usr/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (std::filesystem::path file = std::filesystem::path(folder) / name; runs(file)) {
            return file;
        }
    }
    return std::nullopt;
}

std::vector<Program> programsOf(const CampaignSetup& setup) {
    if (setup.commands) {
        return programsOfCommands(*setup.commands);
    }
    std::set<std::size_t> used;
    for (const Candidate& candidate : setup.campaign.candidates) {
        if (!candidate.unavailable) {
            used.insert(setup.registry.workerOf.at(candidate.name));
        }
    }
    const std::string ourHash = commandHash(setup.registry.workers[NativeWorker].launch.command);
    std::vector<Program> programs;
    for (const std::size_t index : used) {
        const auto add = [&](std::optional<Side> side) {
            const WorkerSpec& spec = setup.registryOf(side).workers[index];
            const std::string hash =
                index == NativeWorker ? ourHash : commandHash(spec.launch.command);
            programs.push_back({spec.name, hash, index < OwnWorkerCount || hash == ourHash, side,
                                hashCode(spec.code)});
        };
        if (index == setup.testedWorker) {
            add(Side::Baseline);
            add(Side::Current);
        } else {
            add(std::nullopt);
        }
    }
    return programs;
}

std::optional<std::string> differenceFromAll(const Program& program,
                                             const std::vector<Program>& others) {
    std::optional<std::string> closest = "its SHA-256";
    for (const Program& other : others) {
        if (closest && other.side == program.side && other.sha256 == program.sha256) {
            closest = buildDifference(other, program);
        }
    }
    return closest;
}

void requireSameCode(const Block& block, const std::vector<Block>& earlier) {
    for (const Block& other : earlier) {
        if (other.configuration != block.configuration || other.side != block.side) {
            continue;
        }
        for (const WorkerIdentity& worker : block.workers) {
            const auto old =
                std::ranges::find(other.workers, worker.candidates, &WorkerIdentity::candidates);
            if (const auto name = old == other.workers.end()
                                      ? std::nullopt
                                      : differingCode(old->code, worker.code)) {
                throw Error(fmt::format(
                    "the worker '{}' is no longer the build of the earlier blocks: its {} differs, "
                    "and samples of two builds are never pooled. Put that build back",
                    worker.name, *name));
            }
        }
    }
}

void requireSameSetUp(const CampaignSetup& setup, const Evidence& stored) {
    for (const char* fact : {"cpu", "cpu_model"}) {
        requireSameFact("CPU", fact, stored.campaign.environment, setup.campaign.environment);
    }
    for (const Program& program : programsOf(setup)) {
        if (const auto difference = differenceFromAll(program, stored.campaign.programs)) {
            throw Error(fmt::format(
                "the {}{} '{}' is not the program that recorded the evidence: {} differs, and "
                "samples of two builds are never pooled. 'replay' measures the plan anew",
                program.side ? fmt::format("{} ", nameOf(*program.side)) : "",
                setup.commands ? "command" : "worker", program.name, *difference));
        }
    }
    requireSameGpu(setup, stored.blocks);
}

} // namespace solverscope
