#pragma once

// What someone has made of a stack of traces, and the options of --export that say the same.

#include "app/gui/traces/trace_stack.hpp"

namespace solverscope {

struct TraceChoice {
    std::optional<std::string> range;
    bool whole = false; ///< No range, not even the one that a capture measured.
    std::optional<int> repetition;
    std::map<std::size_t, std::int64_t> origins; ///< By trace, on its own clock.
    std::optional<TimeSlice> view;
    std::optional<TimeSlice> count;
    QString find;
    std::map<std::size_t, QString> labels;   ///< By trace, in place of the file's name.
    std::map<std::size_t, QString> warnings; ///< By trace.
    std::map<std::size_t, QString> hashes;   ///< The first digits of each file's SHA-256.
    std::map<std::size_t, std::vector<RowChoice>> rows;
    bool colourByName = false;
    QString table;  ///< Of the statistics.
    QString kernel; ///< Of the histogram: a part of its name.
    bool bottomUp = false;
    QString subject; ///< Of the statistics or the flame graph: "B", or "B-A" for a difference.

    [[nodiscard]] std::size_t subjectTrace() const {
        return subject.isEmpty() ? 0 : subject[0].unicode() - 'A';
    }

    bool operator==(const TraceChoice&) const = default;
};

/// The options of solverscope-gui that make this choice.
QStringList traceArguments(const TraceChoice& choice);

/// The sources with the choice's labels, warnings and hashes. Throws Error if one is for no source.
std::vector<TraceSource> labelled(std::vector<TraceSource> sources, const TraceChoice& choice);

/// Aligns the stack and sets its window. Throws Error for what its traces do not have.
void applyChoice(const TraceChoice& choice, TraceStack& stack);

/// The inverse of labelled() and applyChoice().
TraceChoice choiceOf(const TraceStack& stack);

/// The command that saves this view of the stack, or of one of its traces, ready for a shell.
QString traceExportCommand(const TraceStack& stack, std::optional<std::size_t> only,
                           const QString& view, const QStringList& moreOptions);

/// "FROM:TO", in nanoseconds.
QString sliceArgument(TimeSlice slice);

} // namespace solverscope
