#include "app/cli/commands.hpp"

#include "app/cli/outputs.hpp"
#include "app/cli/verdicts.hpp"
#include "profiler/evidence/benchmark_json.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/strict/strict_report.hpp"
#include "profiler/report/strict/strict_tables.hpp"
#include "profiler/report/tables/headlines.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

bool namesEvidence(const std::filesystem::path& path) {
    std::error_code error;
    if (!std::filesystem::exists(path, error)) {
        throw Error(fmt::format("{}: no such file or folder", path.string()));
    }
    return std::filesystem::is_directory(path, error) || path.filename() == kManifestName;
}

struct FolderNotes {
    std::vector<std::string> sentences;
    std::vector<std::pair<std::string, VerdictRules>> declaredRules; ///< Of each A/B, by its name.
};

SideSamples readSide(const std::vector<std::string>& paths, Side side, const VerdictRules& rules,
                     FolderNotes& notes) {
    std::vector<Evidence> folders;
    std::vector<ImportedFile> files;
    for (const std::string& path : paths) {
        if (!namesEvidence(path)) {
            files.push_back(readBenchmarkJson(path));
            continue;
        }
        requireUndamaged(folders.emplace_back(readEvidence(path)));
        if (const auto& design = folders.back().campaign.ab; design && side == Side::Current) {
            notes.declaredRules.emplace_back(folders.back().name, design->rules);
        }
        for (const std::string& sentence : conditionHeadlines(folders.back())) {
            notes.sentences.push_back(
                fmt::format("{} ({}): {}", letterOf(side), folders.back().name, sentence));
        }
    }
    if (!files.empty() && rules.phase != JudgedPhase::Solve) {
        throw Error(
            "other tools' files have no set-up times, so --phase and --solves do not apply");
    }
    return files.empty() ? gatherSamples(folders, side, rules) : gatherSamples(files);
}

/// The variants of A/Bs that compare two: side A's of the baseline, and side B's of the current.
std::optional<VariantPair> declaredVariants(const CompareArguments& arguments) {
    const auto variantsOf = [](const std::string& path) {
        const auto design = namesEvidence(path) ? readEvidence(path).campaign.ab : std::nullopt;
        return design ? design->variants : std::nullopt;
    };
    const auto a = variantsOf(arguments.baseline.front());
    const auto b = variantsOf(arguments.current.front());
    return a && b ? std::optional(VariantPair{a->baseline, b->current}) : std::nullopt;
}

/// A misspelt name must not leave a merge ungated.
void requireDecidingRows(const Comparison& comparison) {
    for (const std::string& name : comparison.rules.gateOn) {
        if (std::ranges::none_of(comparison.rows, [&](const StrictRow& row) {
                return row.key.candidate == name || row.baseline == name ||
                       row.key.caseName == name;
            })) {
            throw Error(
                fmt::format("--gate-on names '{}', which is no row's candidate or case", name));
        }
    }
}

} // namespace

ExitCode compareCommand(const CompareArguments& arguments) {
    const OutputFormat format = outputFormat(arguments.format, arguments.json);
    std::vector<std::string> paths = arguments.baseline;
    paths.insert(paths.end(), arguments.current.begin(), arguments.current.end());
    if (const auto folders = std::ranges::count_if(paths, namesEvidence);
        folders > 0 && folders < std::ssize(paths)) {
        throw Error("evidence folders and other tools' files cannot be mixed in one comparison");
    }
    const std::optional<VariantPair> variants = declaredVariants(arguments);
    VerdictRules rules =
        applyArguments(VerdictRules{.basis = variants ? Basis::EqualTolerance : Basis::EqualWork},
                       arguments.rules);
    FolderNotes notes;
    SideSamples a = readSide(arguments.baseline, Side::Baseline, rules, notes);
    const SideSamples b = readSide(arguments.current, Side::Current, rules, notes);
    if (variants) {
        pairVariants(a, b, *variants);
    }
    if (rules.gateOn.empty()) {
        rules.gateOn = candidatesUnderTest(a, b);
    }
    const Comparison comparison = compare(a, b, rules);
    requireDecidingRows(comparison);

    Report report{strictHeadlines(comparison), {strictTable(comparison)}};
    for (const auto& [name, declared] : notes.declaredRules) {
        if (declared != rules) {
            report.headlines.push_back(
                fmt::format("These are not the rules that the A/B in '{}' declared; 'solverscope "
                            "report' gives its own verdict.",
                            name));
        }
    }
    std::ranges::move(notes.sentences, std::back_inserter(report.headlines));
    fmt::print("{}", format == OutputFormat::Json ? comparisonJson(comparison, report.headlines)
                                                  : render(report, format));
    return exitCodeOf(comparison.verdict);
}

} // namespace solverscope
