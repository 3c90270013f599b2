#include "app/gui/pages/learn/lesson_data.hpp"

#include "profiler/analysis/strict/sides.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/report/table.hpp"
#include "profiler/report/tables/captions.hpp"
#include "profiler/trace/calls/spans.hpp"
#include "profiler/trace/formats/open_trace.hpp"
#include "widgets/style/text.hpp"

#include <QDir>
#include <QLocale>

namespace solverscope {
namespace {

void addLessonCapture(LessonData& data, const QString& path) {
    const Trace trace = openTrace(path.toStdString());
    const LinkedTrace linked(trace);
    if (LessonCapture steps{path, traceStats(linked, NamedRange{std::string(kStepRange)})};
        steps.stats.summary.health.healthy() && steps.stats.account) {
        data.trainings.push_back(std::move(steps));
    }
    LessonCapture capture{path, traceStats(linked, NamedRange{kRepetitionRange})};
    if (capture.stats.summary.health.healthy() && capture.fact("gate") == "passed" &&
        capture.fact("probe") == "solve") {
        data.captures.push_back(std::move(capture));
    }
}

void addLessonFolder(LessonData& data, const QString& path) {
    const Evidence& evidence = data.folders.emplace_back(readEvidence(path.toStdString()));
    data.paths << path;
    for (const MedianRow& row : solverRows(oneSide(evidence, Side::Baseline))) {
        data.rows.push_back(
            {row, data.folders.size() - 1, *evidence.campaign.findCase(row.key.caseName)});
    }
    for (const Capture& capture : evidence.captures) {
        if (capture.traceFile) {
            addLessonCapture(data, QDir(path).filePath(toQt(*capture.traceFile)));
        }
    }
}

} // namespace

bool LessonRow::counted() const {
    return gatePassed && timeMs && solve && solve->work.iterations > 0;
}

double LessonRow::iterations() const {
    return static_cast<double>(*solve->work.iterations);
}

std::string LessonCapture::fact(const std::string& key) const {
    const auto found = stats.summary.metadata.find(key);
    return found == stats.summary.metadata.end() ? "" : found->second;
}

double LessonCapture::perSolve(Lifecycle what) const {
    return *stats.summary.perRepetition(what);
}

LessonData loadLessonData(const QStringList& paths) {
    LessonData data;
    for (const QString& path : paths) {
        (isTracePath(path) ? addLessonCapture : addLessonFolder)(data, path);
    }
    return data;
}

void addRowFacts(Facts& facts, const QString& prefix, const LessonData& data,
                 const LessonRow& row) {
    const auto put = [&](const char* name, const std::string& text) {
        facts[prefix + '_' + name] = toQt(text);
    };
    put("case", row.key.caseName);
    put("candidate", row.key.candidate);
    put("preconditioner", row.key.configuration.preconditioner);
    put("folder", data.paths[static_cast<qsizetype>(row.folder)].toStdString());
    put("hardware", hardwareOf(data.folders[row.folder]));
    if (row.counted()) {
        put("ms", displayText(row.timeMs->median, Notation::Significant));
        put("iterations", std::to_string(*row.solve->work.iterations));
        facts[prefix + "_us"] = roughly(1000 * row.timeMs->median / row.iterations());
    }
}

QString roughly(double value) {
    return QLocale(QLocale::English).toString(value, 'f', value >= 100 ? 0 : value >= 10 ? 1 : 2);
}

} // namespace solverscope
