#include "profiler/evidence/reader.hpp"

#include "profiler/evidence/documents.hpp"
#include "profiler/evidence/inputs.hpp"
#include "profiler/system/files.hpp"
#include "profiler/system/sha256.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {

namespace fs = std::filesystem;

namespace {

constexpr std::uintmax_t kMaxDocumentBytes = std::uintmax_t{256} << 20;
constexpr std::uintmax_t kMaxPlanBytes = std::uintmax_t{4} << 20;

template <class Decode>
auto decodeFile(const fs::path& file, const std::string& text, Decode decode) {
    try {
        return decode(text);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", file.string(), error.what()));
    }
}

template <class Decode>
auto readListed(const fs::path& folder, const ManifestEntry& entry, Decode decode) {
    const fs::path file = insideFolder(folder, entry.path);
    const std::string text = readFile(file, kMaxDocumentBytes);
    if (sha256(text) != entry.sha256) {
        throw Error(fmt::format("{}: changed since it was recorded: its SHA-256 is not the one in "
                                "the manifest",
                                file.string()));
    }
    return decodeFile(file, text, decode);
}

void requireDeclared(const Campaign& campaign, const std::string& caseName,
                     const std::string& candidate) {
    const bool known = campaign.commands ? campaign.commands->name == caseName
                                         : campaign.findCase(caseName) != nullptr;
    if (!known || campaign.findCandidate(candidate) == nullptr) {
        throw Error(fmt::format("'{}' on '{}' is not part of the campaign", candidate, caseName));
    }
}

void requireKindOfWorkload(const Campaign& campaign, const Validation& validation) {
    if (validation.outputCheck.has_value() != campaign.commands.has_value()) {
        throw Error("a result must have an output check if, and only if, it is a command's");
    }
}

Block checkedBlock(const Campaign& campaign, Block block) {
    if (block.side.has_value() != campaign.ab.has_value()) {
        throw Error("a block must have a side if, and only if, it belongs to an A/B");
    }
    for (const CaseRun& run : block.cases) {
        for (const Measurement& measurement : run.measurements) {
            requireDeclared(campaign, run.caseName, measurement.candidate);
            requireKindOfWorkload(campaign, measurement.validation);
            const auto notPositive = [](std::int64_t ns) { return ns <= 0; };
            if (run.repetitions < 1 || std::ranges::any_of(measurement.nanoseconds, notPositive) ||
                std::ranges::any_of(measurement.setupNanoseconds, notPositive)) {
                throw Error("a time or a number of repetitions is not positive");
            }
        }
    }
    return block;
}

void addListed(Evidence& evidence, const fs::path& folder, const ManifestEntry& entry) {
    if (entry.kind == FileKind::Block || entry.kind == FileKind::OriginalBlock) {
        auto& blocks = entry.kind == FileKind::Block ? evidence.blocks : evidence.originalBlocks;
        blocks.push_back(readListed(folder, entry, [&](const std::string& text) {
            return checkedBlock(evidence.campaign, decodeBlock(text));
        }));
    } else if (entry.kind == FileKind::Capture) {
        evidence.captures.push_back(readListed(folder, entry, [&](const std::string& text) {
            Capture capture = decodeCapture(text);
            requireDeclared(evidence.campaign, capture.caseName, capture.candidate);
            requireKindOfWorkload(evidence.campaign, capture.validation);
            if (!std::ranges::all_of(capture.parts, [](const TimePart& part) {
                    return part.ns >= 0 && part.laterIdleNs >= 0;
                })) {
                throw Error("a part of its time is negative or missing");
            }
            insideFolder(folder, capture.traceFile.value_or("."));
            return capture;
        }));
    }
}

} // namespace

fs::path insideFolder(const fs::path& folder, const std::string& path) {
    std::error_code error;
    const fs::path below = fs::weakly_canonical(folder / path, error)
                               .lexically_relative(fs::weakly_canonical(folder, error));
    if (error || below.empty() || *below.begin() == "..") {
        throw Error(fmt::format("{}: '{}' lies outside the folder", folder.string(), path));
    }
    return folder / path;
}

fs::path evidenceFolder(const fs::path& path) {
    std::error_code error;
    if (path.filename() == kManifestName && fs::is_regular_file(path, error)) {
        return fs::absolute(path).parent_path();
    }
    if (!fs::exists(path / kManifestName, error)) {
        throw Error(fmt::format("{}: {}", path.string(),
                                fs::exists(path, error)
                                    ? "not an evidence folder: it has no manifest.json"
                                    : "no such folder"));
    }
    return path;
}

std::string readManifestText(const fs::path& folder) {
    return readFile(insideFolder(folder, kManifestName), kMaxDocumentBytes);
}

Evidence readEvidence(const fs::path& path) {
    const fs::path folder = evidenceFolder(path);
    const std::string text = readManifestText(folder);
    const Manifest manifest = decodeFile(folder / kManifestName, text, decodeManifest);
    const auto campaign =
        std::ranges::find(manifest.files, FileKind::Campaign, &ManifestEntry::kind);
    if (campaign == manifest.files.end()) {
        throw Error(fmt::format("{}: the manifest lists no campaign", folder.string()));
    }

    Evidence evidence{.name = fs::canonical(folder).filename(),
                      .hash = sha256(text),
                      .state = manifest.state,
                      .campaign = readListed(folder, *campaign, decodeCampaign),
                      .interruptions = manifest.interruptions};
    if (!checksumHolds(text)) {
        evidence.problems.push_back(
            fmt::format("{}: changed since it was written, so files may be missing or altered",
                        (folder / kManifestName).string()));
    }
    for (const ManifestEntry& entry : manifest.files) {
        try {
            addListed(evidence, folder, entry);
        } catch (const Error& problem) {
            evidence.problems.emplace_back(problem.what());
        }
    }
    return evidence;
}

void requireUndamaged(const Evidence& evidence) {
    if (!evidence.problems.empty()) {
        throw Error(fmt::format("the evidence is damaged: {}", evidence.problems.front()));
    }
}

std::optional<Declaration> readDeclaration(const fs::path& folder) {
    if (std::error_code error; !fs::exists(fs::symlink_status(folder / kDeclarationName, error))) {
        return std::nullopt;
    }
    const fs::path file = insideFolder(folder, kDeclarationName);
    return decodeFile(file, readFile(file, kMaxPlanBytes), decodeDeclaration);
}

Plan readPlan(const fs::path& file) {
    Plan plan = decodeFile(file, readFile(file, kMaxPlanBytes), decodePlan);
    for (std::string* input : inputFiles(plan)) {
        *input = file.parent_path() / *input;
    }
    return plan;
}

} // namespace solverscope
