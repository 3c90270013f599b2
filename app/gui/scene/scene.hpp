#pragma once

#include "app/gui/traces/trace_choice.hpp"
#include "profiler/report/row_filter.hpp"

namespace solverscope {

/// What the window has open, and which part is in sight. The command line, a sample and a step of a
/// lesson each describe one.
struct Scene {
    QStringList folders;
    std::vector<TraceSource> traces;
    /// One of sceneNames(). If it is empty, the traces are in sight, or else the evidence.
    QString show;
    QString tab; ///< The tab of the traces, where `show` is the timeline.
    QString reference;
    RowFilter filter;
    TraceChoice traceChoice;
    QStringList matrices; ///< They join the plan, which is in sight if nothing else is.

    [[nodiscard]] bool showsEvidence() const;
    [[nodiscard]] bool showsTraces() const;
};

/// The timeline, the tabs of the traces, and the views of evidence.
QStringList shownViewNames();

/// The pages, and those views.
QStringList sceneNames();

/// Evidence folders, traces and matrices, told apart.
Scene sceneAt(const QStringList& paths);

/// The arguments with which solverscope-gui opens the same scene, from any working folder.
QStringList sceneArguments(const Scene& scene);

} // namespace solverscope
