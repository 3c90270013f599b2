#pragma once

#include "app/gui/traces/trace_stack.hpp"

#include <QWidget>

class QComboBox;
class QSpinBox;

namespace solverscope {

/// Chooses the NVTX range that is one repetition, and the occurrence at which traces are aligned.
class RepetitionChooser : public QWidget {
    Q_OBJECT

public:
    explicit RepetitionChooser(QWidget* parent = nullptr);

    void present(const TraceStack& stack);

signals:
    void chosen(const solverscope::Repetition& repetition);

private:
    [[nodiscard]] Repetition current() const;
    void limitNumber();

    std::vector<std::pair<std::string, int>> m_counts; ///< The list's entries after its first.
    QComboBox* m_range;
    QSpinBox* m_number;
};

} // namespace solverscope
