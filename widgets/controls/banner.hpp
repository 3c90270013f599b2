#pragma once

#include <QFrame>

class QLabel;

namespace solverscope {

/// Says what went wrong without stopping anyone, until it is dismissed.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    void showProblem(const QString& text);
    [[nodiscard]] QString text() const;

private:
    QLabel* m_text;
};

} // namespace solverscope
