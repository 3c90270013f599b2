#pragma once

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace solverscope {

/// Stands in for a view that has nothing to show: it says why, and may offer what to do.
class EmptyState : public QWidget {
    Q_OBJECT

public:
    explicit EmptyState(QWidget* parent = nullptr);

    void setMessage(const QString& title, const QString& explanation);
    QPushButton* addButton(const QString& text);

private:
    QLabel* m_title;
    QLabel* m_explanation;
    QHBoxLayout* m_buttons;
};

} // namespace solverscope
