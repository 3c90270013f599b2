#pragma once

// The words that the charts share for a row.

#include "profiler/analysis/medians.hpp"
#include "widgets/chart/chart.hpp"

namespace solverscope {

/// Such as "GPU · jacobi/device".
QString settingHeading(Device device, const Configuration& configuration);

/// Where a row stands among the others of its case and candidate.
struct RowStep {
    QString heading; ///< What they have in common.
    QString step;    ///< What tells them apart: the scope, or the mode if the plan has one scope.
};

RowStep stepOf(const Plan& plan, Device device, Configuration configuration);

QString figureText(double value, Notation notation = Notation::Significant);

/// Such as "Gate passed: true residual 2.000e-07, threshold 3.000e-06", after the work.
QStringList solveFacts(const GatedSolve& solve);

/// Without a value. It stands for a row that was not accepted, until more is filled in.
ChartMark failureMark(const MedianRow& row);

/// The median with its range, or the failure.
ChartMark medianMark(const MedianRow& row);

/// Below the line that names the row.
void addDetails(ChartMark& mark, const QStringList& lines);

} // namespace solverscope
