#pragma once

// What a lesson is about, and the figures that it draws from it.

#include "app/gui/traces/trace_source.hpp"
#include "profiler/analysis/medians.hpp"
#include "profiler/analysis/traces/trace_stats.hpp"

#include <QMap>

namespace solverscope {

struct LessonRow : MedianRow {
    std::size_t folder = 0;
    CaseInfo info;

    /// Whether it passed the gate, and has a time and a count of iterations.
    [[nodiscard]] bool counted() const;
    [[nodiscard]] double iterations() const;
};

/// A healthy capture of solves.
struct LessonCapture {
    QString path;
    TraceStats stats;

    /// From its metadata; empty if that lacks the key.
    [[nodiscard]] std::string fact(const std::string& key) const;
    [[nodiscard]] double perSolve(Lifecycle what) const;
};

struct LessonData {
    QStringList paths; ///< Of the folders.
    std::vector<Evidence> folders;
    std::vector<LessonRow> rows; ///< Of an A/B, those of the baseline.
    std::vector<LessonCapture> captures;
    std::vector<LessonCapture> trainings; ///< Healthy traces of PyTorch's steps.
};

/// Reads evidence folders with their captures, and traces. Throws Error.
LessonData loadLessonData(const QStringList& paths);

/// The text for each {name} in a lesson. What the data cannot give is left out.
using Facts = QMap<QString, QString>;

Facts scopeFacts(const LessonData& data);
Facts launchFacts(const LessonData& data);
Facts residualFacts(const LessonData& data);
Facts restartFacts(const LessonData& data);
Facts verdictFacts(const LessonData& data);
Facts setupFacts(const LessonData& data);
Facts starvationFacts(const LessonData& data);

/// Adds PREFIX_case, _candidate, _preconditioner, _folder, _hardware and, as far as the row
/// has them, _ms, _iterations and _us, which is the time per iteration.
void addRowFacts(Facts& facts, const QString& prefix, const LessonData& data, const LessonRow& row);

/// Such as "1.05", "14.2" or "1,024".
QString roughly(double value);

} // namespace solverscope
