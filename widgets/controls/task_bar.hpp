#pragma once

#include <QFrame>
#include <QTimer>

class QLabel;
class QProgressBar;

namespace solverscope {

/// The progress of some work in the background, and a button to stop it. It stays out of sight if
/// the work is quick.
class TaskBar : public QFrame {
    Q_OBJECT

public:
    explicit TaskBar(const QString& cancelText, QWidget* parent = nullptr);

    void showProgress(const QString& text, int done, int total);
    void finish();

signals:
    void cancelWanted();

private:
    QLabel* m_text;
    QProgressBar* m_progress;
    QTimer m_delay;
};

} // namespace solverscope
