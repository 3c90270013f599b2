#pragma once

// A lesson is a script in resources/lessons, whose {names} are filled in from evidence, or a
// user's file of notes.

#include "app/gui/pages/learn/lesson_data.hpp"
#include "app/gui/scene/scene.hpp"

#include <QJsonArray>

namespace solverscope {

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
    bool markdown = false;
};

struct Lesson {
    QString name;
    QString title;
    QString summary;
    QString needs;           ///< What its data has to hold, to follow "This lesson needs".
    QStringList samples;     ///< The paths of its bundled data.
    QList<QStringList> runs; ///< The commands that measure such data afresh, without --output.
    QJsonArray script;
    Facts (*facts)(const LessonData&) = nullptr;
    std::vector<LessonStep>
        ownSteps; ///< Of a user's file, which has no script. `name` is its path.
};

const std::vector<Lesson>& lessons();

bool isNotesPath(const QString& path);

/// One of lessons(), or a file of notes. Throws Error, which lists the lessons or gives the line.
Lesson lessonNamed(const QString& name);

/// On these folders and traces, or else on the samples. It reads them. Throws Error.
std::vector<LessonStep> stepsOn(const Lesson& lesson, const QStringList& paths);

/// The steps for which the data has every figure; the last says how many others there are. Throws
/// Error if the first is not among them.
std::vector<LessonStep> lessonSteps(const Lesson& lesson, const LessonData& data);

} // namespace solverscope
