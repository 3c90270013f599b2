#pragma once

#include "app/gui/pages/learn/lesson.hpp"

#include <QWidget>

class QLabel;
class QPushButton;

namespace solverscope {

/// The lessons, to take on the samples or on campaigns that are run for them.
class LearnPage : public QWidget {
    Q_OBJECT

public:
    explicit LearnPage(QWidget* parent = nullptr);

    void setMeasuring(bool measuring);
    /// It is remembered.
    void markFinished(const QString& lessonName);

signals:
    void lessonWanted(const solverscope::Lesson& lesson);
    void fileWanted(const QString& path);
    void measurementWanted(const solverscope::Lesson& lesson);

private:
    QWidget* makeLessonCard(const Lesson& lesson);
    void showFinished();

    QMap<QString, QLabel*> m_marks;
    QList<QPushButton*> m_measureButtons;
};

} // namespace solverscope
