#include "app/gui/jobs/results_loader.hpp"

#include "profiler/analysis/ranking.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/report/tables/captions.hpp"
#include "widgets/style/text.hpp"

#include <QFileInfo>

#include <algorithm>
#include <functional>

namespace solverscope {
namespace {

/// Says what comes next. Returns false if the job is no longer wanted.
using LoadStep = std::function<bool(const QString&)>;

QStringList sharedCandidates(const std::vector<Evidence>& folders) {
    QStringList names;
    for (const Candidate& candidate : folders.front().campaign.candidates) {
        if (std::ranges::all_of(folders, [&](const Evidence& evidence) {
                const Candidate* same = evidence.campaign.findCandidate(candidate.name);
                return same != nullptr && !same->unavailable;
            })) {
            names << toQt(candidate.name);
        }
    }
    return names;
}

/// A terminal prints the table `ineligible` with the headlines. Here it lies behind a tab.
QStringList absenceNotice(const Campaign& campaign) {
    QStringList names;
    for (const Ineligible& entry : campaign.ineligible) {
        if (!entry.caseName && !entry.setting) {
            names << toQt(entry.candidate);
        }
    }
    if (names.isEmpty()) {
        return {};
    }
    return {"Could not run: " + names.join(", ") + ". The table Ineligible says why."};
}

void analyseFolders(Results& results, const LoadStep& step) {
    const std::vector<Evidence>& folders = results.folders;
    results.references = sharedCandidates(folders);
    if (!results.references.contains(toQt(results.options.reference.value_or("")))) {
        results.options.reference.reset();
    }
    QStringList names;
    QStringList hardware;
    for (const Evidence& evidence : folders) {
        names << folderLabel(folders, evidence);
        hardware << toQt(hardwareOf(evidence));
        for (const QString& sentence :
             toQt(headlines(evidence, results.options)) + absenceNotice(evidence.campaign)) {
            results.headlines << (folders.size() == 1 ? sentence : names.back() + ": " + sentence);
        }
    }
    const std::vector<RankedVariant> ranking = rankingOf(folders.front());
    if (const RankedVariant* winner = winnerOf(ranking); winner != nullptr && folders.size() == 1) {
        results.winner = toQt(winner->screening.variant.name);
        results.recipe = toQt(winner->screening.recipe);
    }
    hardware.removeDuplicates();
    results.title = names.join(", ");
    results.subtitle = hardware.join(" | ");
    results.flagged = flaggedRowsOf(folders, results.options);
    results.compared = ComparedSources(folders);
    results.facetValues = facetValuesOf(buildTable("medians", folders));
    for (const std::string& name : viewNames()) {
        if (!step("Analysing " + results.title)) {
            return;
        }
        results.views.push_back(buildView(name, folders, results.options));
    }
}

Results loadResults(const QStringList& paths, const ReportOptions& options, const LoadStep& step) {
    Results results{.options = options};
    for (const QString& path : paths) {
        if (!step("Reading " + path)) {
            return {};
        }
        try {
            results.folders.push_back(readEvidence(path.toStdString()));
            const QFileInfo named(path);
            results.paths << (named.isDir() ? path : named.path());
        } catch (const std::exception& error) {
            results.errors << error.what();
        }
    }
    try {
        if (!results.folders.empty()) {
            analyseFolders(results, step);
        }
    } catch (const std::exception& error) {
        return {.errors = results.errors << error.what()};
    }
    return results;
}

} // namespace

void ResultsLoader::load(const QStringList& paths, const ReportOptions& options) {
    start([this, paths, options](const std::stop_token& stop, const auto&) {
        const auto total = static_cast<int>(paths.size() + std::ssize(viewNames()));
        int steps = 0;
        const auto step = [&](const QString& text) {
            deliver(stop,
                    [this, text, total, done = steps++] { emit stepStarted(text, done, total); });
            return !stop.stop_requested();
        };
        const auto results = std::make_shared<const Results>(loadResults(paths, options, step));
        return [this, results] { emit loaded(results); };
    });
}

} // namespace solverscope
