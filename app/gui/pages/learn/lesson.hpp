#pragma once

// A lesson is a script in resources/lessons, whose {names} are filled in from evidence.

#include "app/gui/pages/learn/lesson_data.hpp"
#include "app/gui/scene/scene.hpp"

#include <QJsonArray>

namespace solverscope {

struct Lesson {
    QString name;
    QString title;
    QString summary;
    QString needs;           ///< What its data has to hold, to follow "This lesson needs".
    QStringList samples;     ///< The paths of its bundled data.
    QList<QStringList> runs; ///< The commands that measure such data afresh, without --output.
    QJsonArray script;
    Facts (*facts)(const LessonData&) = nullptr;
};

struct LessonChoice {
    QString text;
    bool right = false;
    QString reply;
};

struct LessonStep {
    QString title;
    QString text;
    Scene scene;
    std::vector<LessonChoice> choices; ///< If the text is a question.
};

const std::vector<Lesson>& lessons();

/// Throws Error, listing the lessons, if there is none of that name.
const Lesson& lessonNamed(const QString& name);

/// The steps for which the data has every figure; the last says how many others there are. Throws
/// Error if the first is not among them.
std::vector<LessonStep> lessonSteps(const Lesson& lesson, const LessonData& data);

} // namespace solverscope
