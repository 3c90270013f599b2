#include "app/cli/commands.hpp"

#include "app/cli/outputs.hpp"
#include "profiler/evidence/documents.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/report/tables/trend_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <set>

namespace solverscope {
namespace {

/// A folder that is no evidence itself stands for the evidence folders directly in it.
std::vector<std::filesystem::path> evidenceFoldersAt(const std::filesystem::path& path) {
    std::set<std::filesystem::path> inside;
    std::error_code error;
    if (!std::filesystem::exists(path / kManifestName, error)) {
        for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
            if (std::filesystem::exists(entry.path() / kManifestName, error)) {
                inside.insert(entry.path());
            }
        }
    }
    return inside.empty() ? std::vector{path} : std::vector(inside.begin(), inside.end());
}

/// Numbers within the values compare as numbers, so that v10 follows v9.
void sortByLabel(std::vector<Evidence>& folders, const std::string& key) {
    for (const Evidence& evidence : folders) {
        if (!evidence.campaign.labels.contains(key)) {
            throw Error(fmt::format("{} has no label '{}' to order it by", evidence.name, key));
        }
    }
    std::ranges::stable_sort(folders, [&](const Evidence& a, const Evidence& b) {
        return strverscmp(a.campaign.labels.at(key).c_str(), b.campaign.labels.at(key).c_str()) < 0;
    });
}

} // namespace

ExitCode trendCommand(const TrendArguments& arguments) {
    const OutputFormat format = outputFormat(arguments.format, arguments.json);
    std::vector<Evidence> given;
    for (const std::string& path : arguments.folders) {
        for (const std::filesystem::path& folder : evidenceFoldersAt(path)) {
            Evidence evidence = readEvidence(folder);
            requireUndamaged(evidence);
            // A folder that is named twice is still one run.
            if (std::ranges::count(given, evidence.hash, &Evidence::hash) == 0) {
                given.push_back(std::move(evidence));
            }
        }
    }
    if (arguments.orderBy) {
        sortByLabel(given, *arguments.orderBy);
    }
    const Trend trend = trendOf(given, arguments.smallestChange.value_or(kUsualSmallestChange),
                                arguments.orderBy ? RunOrder::AsGiven : RunOrder::ByStart);
    fmt::print("{}", format == OutputFormat::Json
                         ? trendJson(trend)
                         : render(Report{trendHeadlines(trend), {trendTable(trend)}}, format));
    return Good;
}

} // namespace solverscope
