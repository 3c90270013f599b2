#include "profiler/evidence/output_guard.hpp"

#include "profiler/evidence/documents.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/system/files.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace solverscope {

namespace fs = std::filesystem;

namespace {

constexpr std::array kEvidenceNames{kManifestName,   kDeclarationName, kConfirmationFolder,
                                    "campaign.json", "blocks",         "captures",
                                    "inputs",        "original",       "reports"};

/// A manifest.json alone proves nothing, since other programs write one too.
bool isEvidenceFolder(const fs::path& folder) {
    try {
        decodeManifest(readManifestText(folder));
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::vector<std::string> partsBetween(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        parts.emplace_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

} // namespace

void requireOutsideEvidence(const fs::path& output, bool confirms) {
    std::error_code ignored; // The later write reports a bad path.
    fs::path place = fs::weakly_canonical(fs::absolute(linkTarget(output), ignored), ignored);
    place = place.has_filename() ? place : place.parent_path();
    if (confirms && place.filename() == kConfirmationFolder) {
        return;
    }
    for (; place.has_filename(); place = place.parent_path()) {
        const fs::path name = place.filename();
        if (std::ranges::count(kEvidenceNames, name) > 0 && isEvidenceFolder(place.parent_path())) {
            throw Error(fmt::format("{}: '{}' belongs to the evidence in {}, which is never "
                                    "changed; write somewhere else",
                                    output.string(), name.string(), place.parent_path().string()));
        }
    }
}

void requireSafeOutput(const fs::path& output, const std::vector<std::string>& inputs,
                       std::string_view remedy) {
    std::error_code absent;
    for (const std::string& input : inputs) {
        if (fs::is_regular_file(output, absent) && fs::equivalent(output, input, absent)) {
            throw Error(fmt::format("{}: writing there would replace {}, which is an input; {}",
                                    output.string(), input, remedy));
        }
    }
    requireOutsideEvidence(output);
}

std::vector<std::string> pathsNamedBy(const std::vector<std::string>& command) {
    std::vector<std::string> paths = command;
    for (const std::string& word : command) {
        std::ranges::move(partsBetween(word, " \t\n=,;:<>|&@()'\""), std::back_inserter(paths));
        if (const auto equals = word.find('='); equals != std::string::npos) {
            paths.push_back(word.substr(equals + 1));
        }
    }
    if (const char* folders = std::getenv("PATH"); folders != nullptr && !command.empty()) {
        for (const std::string& folder : partsBetween(folders, ":")) {
            paths.push_back(fs::path(folder) / command.front());
        }
    }
    return paths;
}

} // namespace solverscope
