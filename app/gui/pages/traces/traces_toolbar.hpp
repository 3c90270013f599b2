#pragma once

#include "app/gui/traces/trace_stack.hpp"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace solverscope {

/// The row above the timeline: buttons to add and arrange traces, and one that shows their health.
class TracesToolbar : public QWidget {
    Q_OBJECT
public:
    /// `alignment` and `search` are placed in the middle of the row.
    TracesToolbar(QWidget* alignment, QWidget* search);

    void present(const TraceStack& stack, bool colourByName);

signals:
    void filesWanted();
    void firstWanted(std::ptrdiff_t trace);
    void closeWanted(std::ptrdiff_t trace);
    void closeAllWanted();
    void healthWanted();
    void coloursChosen(bool byName);

private:
    void fillMenu(const TraceStack& stack);
    void showHealth(const TraceStack& stack);

    QPushButton* m_arrange;
    QComboBox* m_colours;
    QPushButton* m_health;
};

} // namespace solverscope
