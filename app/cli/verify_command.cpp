#include "app/cli/commands.hpp"

#include "profiler/environment/host.hpp"
#include "profiler/evidence/integrity.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/json/codec.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/saved_reports.hpp"
#include "profiler/report/tables/cells.hpp"
#include "profiler/system/files.hpp"
#include "profiler/system/sha256.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {

namespace fs = std::filesystem;

namespace {

struct Verification {
    std::vector<FileCheck> failures;
    std::vector<std::string> notes;
    std::int64_t files = 0;
    std::int64_t reports = 0;

    void fail(const std::string& path, const std::string& problem) {
        failures.push_back({path, problem});
    }
};

/// The release that wrote a report must reproduce its bytes. Any other must reproduce its figures.
void recomputeReports(const fs::path& folder, const Manifest& manifest, const Evidence& evidence,
                      Verification& result) {
    const Identity& origin = evidence.campaign.environment;
    const bool sameRelease =
        origin.contains("solverscope") && origin.at("solverscope") == versionText();
    for (const auto& [name, text] : savedReports(evidence)) {
        const std::string path = "reports/" + name;
        if (std::ranges::count(manifest.files, path, &ManifestEntry::path) == 0) {
            result.fail(path, "a complete campaign has it, but the manifest does not list it");
            continue;
        }
        const std::string saved = readFile(insideFolder(folder, path), std::uintmax_t{256} << 20);
        const bool json = name.ends_with(".json");
        if (const auto difference =
                json && saved != text ? figureDifference(saved, text) : std::nullopt) {
            result.fail(path, "it does not follow from the samples: " + *difference);
        } else if (saved != text && sameRelease) {
            result.fail(path, "it is not the report that the samples give");
        } else if (saved != text && !json) {
            result.notes.push_back(path +
                                   " was worded by another release, so only its hash was checked.");
        } else {
            ++result.reports;
        }
    }
}

void recheckContent(const fs::path& folder, const Manifest& manifest, Verification& result) {
    const Evidence evidence = readEvidence(folder);
    for (const std::string& problem : evidence.problems) {
        result.fail(kManifestName, "it lists a file that cannot be used: " + problem);
    }
    if (evidence.state != CampaignState::Complete) {
        result.notes.push_back(fmt::format("The campaign is {}, with {} and no report yet.",
                                           nameOf(evidence.state),
                                           evidence.campaign.blocksText(evidence.blocks.size())));
    } else if (evidence.problems.empty() && !evidence.campaign.paired() &&
               evidence.blocks.size() != evidence.campaign.schedule.size()) {
        result.fail(kManifestName,
                    fmt::format("it lists {} of the {} scheduled blocks", evidence.blocks.size(),
                                evidence.campaign.schedule.size()));
    } else if (evidence.problems.empty()) {
        recomputeReports(folder, manifest, evidence, result);
    }
}

Verification verifyFolder(const fs::path& folder) {
    const Integrity integrity = checkHashes(folder);
    Verification result{.files = std::ssize(integrity.files)};
    std::ranges::copy_if(integrity.files, std::back_inserter(result.failures),
                         [](const FileCheck& file) { return file.problem.has_value(); });
    for (const std::string& path : integrity.unlisted) {
        result.notes.push_back(path +
                               " is not in the manifest, so it is not part of the evidence.");
    }
    if (result.failures.empty()) {
        recheckContent(folder, integrity.manifest, result);
    }
    return result;
}

/// The declaration, and the confirmation itself if it lies in the folder.
void verifyConfirmation(const fs::path& folder, Verification& result) {
    std::optional<Declaration> declaration;
    try {
        declaration = readDeclaration(folder);
    } catch (const Error& error) {
        result.fail(kDeclarationName, error.what());
    }
    if (!declaration) {
        if (std::error_code error;
            result.failures.empty() &&
            fs::exists(folder / kConfirmationFolder / kManifestName, error)) {
            result.fail(kDeclarationName, "missing, though the folder holds a confirmation");
        }
        return;
    }
    if (!checksumHolds(readFile(folder / kDeclarationName, 1 << 20))) {
        result.fail(kDeclarationName, "changed since it was written: its checksum does not match");
        return;
    }
    if (declaration->evidenceHash != sha256(readManifestText(folder))) {
        result.fail(kDeclarationName, "it was declared for other evidence");
    }
    const fs::path inner = insideFolder(folder, kConfirmationFolder);
    if (std::error_code error; !fs::exists(inner / kManifestName, error)) {
        result.notes.push_back(
            fmt::format("A confirmation was declared at {}, and is not in this folder.",
                        declaration->declared));
        return;
    }
    const Verification confirmation = verifyFolder(inner);
    for (const FileCheck& failure : confirmation.failures) {
        result.fail(kConfirmationFolder / fs::path(failure.path), *failure.problem);
    }
    for (const std::string& note : confirmation.notes) {
        result.notes.push_back("In the confirmation: " + note);
    }
    result.files += confirmation.files;
    result.reports += confirmation.reports;
    if (confirmation.failures.empty()) {
        const Campaign campaign = readEvidence(inner).campaign;
        if (campaign.started != declaration->declared ||
            campaign.schedule.at(0) != declaration->configuration) {
            result.fail(kDeclarationName, "it does not describe the confirmation in the folder");
        }
    }
}

} // namespace

ExitCode verifyCommand(const VerifyArguments& arguments) {
    const fs::path folder = evidenceFolder(arguments.folder);
    Verification result = verifyFolder(folder);
    if (result.failures.empty()) {
        verifyConfirmation(folder, result);
    }
    const bool verified = result.failures.empty();
    if (arguments.json) {
        JsonValue failures = JsonValue::array();
        for (const FileCheck& failure : result.failures) {
            failures.push_back({{"file", failure.path}, {"problem", *failure.problem}});
        }
        fmt::print("{}\n", dumpJson(versioned("solverscope-verification", 1,
                                              {{"verified", verified},
                                               {"files", result.files},
                                               {"reports", result.reports},
                                               {"failures", failures},
                                               {"notes", result.notes}}),
                                    1));
        return verified ? Good : Negative;
    }
    for (const FileCheck& failure : result.failures) {
        fmt::print("{}\n", printable((folder / failure.path).string() + ": " + *failure.problem));
    }
    for (const std::string& note : result.notes) {
        fmt::print("{}\n", printable(note));
    }
    fmt::print("{}\n",
               verified ? fmt::format(
                              "Verified: the hashes of {}, and {} recomputed from the raw samples.",
                              counted(result.files, "file"), counted(result.reports, "report"))
                        : "Verification failed.");
    return verified ? Good : Negative;
}

} // namespace solverscope
