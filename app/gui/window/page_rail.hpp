#pragma once

#include <QFrame>
#include <QKeySequence>

class QPushButton;
class QStackedWidget;
class QVBoxLayout;

namespace solverscope {

/// The strip at the window's left: its pages from the top, and its commands at the bottom.
class PageRail : public QFrame {
    Q_OBJECT

public:
    explicit PageRail(QStackedWidget* pages, QWidget* parent = nullptr);

    /// Adds the page to the stack, with a button and the next of Ctrl+1, Ctrl+2, ...
    void addPage(const QString& title, QWidget* page);
    QPushButton* addCommand(const QString& title, const QKeySequence& keys);

    /// A page's name is its title in lower case. Any other name is ignored.
    void showPage(const QString& name);
    [[nodiscard]] QString pageName() const;

private:
    QStackedWidget* m_pages;
    QVBoxLayout* m_layout;
    QStringList m_names;
};

} // namespace solverscope
