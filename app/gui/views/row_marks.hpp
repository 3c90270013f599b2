#pragma once

// The words that the charts share for a row.

#include "profiler/analysis/medians.hpp"
#include "widgets/chart/chart.hpp"

namespace solverscope {

/// Such as "GPU · jacobi/device". Rows that ran in the same blocks share it, even if they have
/// preconditioners of their own.
QString settingHeading(const Campaign& campaign, Device device, const RowKey& key);

/// Names the preconditioners that the headings leave out. Empty if they leave out none.
QStringList preconditionerNotes(const Campaign& campaign);

/// Where a row stands among the others of its case and candidate.
struct RowStep {
    QString heading; ///< What they have in common.
    QString step;    ///< What tells them apart: the scope, or the mode if the plan has one scope.
};

RowStep stepOf(const Campaign& campaign, Device device, const RowKey& key);

QString figureText(double value, Notation notation = Notation::Significant);

/// Such as "Gate passed: true residual 2.000e-07, threshold 3.000e-06", after the work.
QStringList solveFacts(const GatedSolve& solve);

/// Without a value. It stands for a row that was not accepted, until more is filled in.
ChartMark failureMark(const MedianRow& row);

/// The median with its range, or the failure.
ChartMark medianMark(const MedianRow& row);

/// The set-up, and its sum with one solve, each with that name as its `row`. A solver that builds
/// nothing has only the sum. Empty if the row failed or its set-up is not known.
std::vector<ChartMark> setupMarks(const MedianRow& row);

/// Whether any of the rows has a timed set-up.
bool timesSetup(const std::vector<MedianRow>& rows);

/// Such as "set-up", or "graph: set-up" where the steps are modes.
QString phaseStep(const QString& step, const QString& phase);

/// Below the line that names the row.
void addDetails(ChartMark& mark, const QStringList& lines);

} // namespace solverscope
