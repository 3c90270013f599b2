#include "app/gui/pages/learn/lesson.hpp"

#include "app/gui/pages/learn/notes_file.hpp"
#include "app/gui/scene/samples.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"

#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace solverscope {
namespace {

Lesson readLesson(const QString& name, Facts (*facts)(const LessonData&)) {
    QFile file(":/lessons/" + name + ".json");
    const QJsonDocument json =
        QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : "");
    Lesson lesson{.name = name,
                  .title = json["title"].toString(),
                  .summary = json["summary"].toString(),
                  .needs = json["needs"].toString(),
                  .samples = samplePaths(json["samples"].toVariant().toStringList()),
                  .script = json["steps"].toArray(),
                  .facts = facts};
    for (const QString& command : json["runs"].toVariant().toStringList()) {
        lesson.runs << command.split(' ');
    }
    return lesson;
}

/// Fills in one step of a script, and notices if a fact is missing.
class StepWriter {
public:
    StepWriter(const Facts& facts, const LessonData& data) : m_facts(facts), m_data(data) {}

    std::optional<LessonStep> write(const QJsonObject& script) {
        LessonStep step{fill(script["title"]), fill(script["text"]),
                        sceneAt(fillAll(script["open"]))};
        if (!script.contains("open")) {
            step.scene.folders = m_data.paths;
        }
        step.scene.show = script["show"].toString();
        step.scene.tab = script["tab"].toString();
        step.scene.traceChoice.find = script["find"].toString();
        const QJsonObject only = script["only"].toObject();
        for (const QString& facet : only.keys()) {
            keepOnly(step.scene.filter, parseName<Facet>(facet.toStdString()),
                     fillAll(only[facet]));
        }
        for (const auto& entry : script["choices"].toArray()) {
            const QJsonObject choice = entry.toObject();
            step.choices.push_back(
                {fill(choice["text"]), choice["right"].toBool(), fill(choice["reply"])});
        }
        return m_complete ? std::optional(step) : std::nullopt;
    }

private:
    /// In one pass, so that braces in a case's name stay what they are.
    QString fill(const QJsonValue& value) {
        static const QRegularExpression name(R"(\{(\w+)\})");
        const QString pattern = value.toVariant().toStringList().join(' ');
        QString text;
        qsizetype from = 0;
        for (const QRegularExpressionMatch& match : name.globalMatch(pattern)) {
            m_complete &= m_facts.contains(match.captured(1));
            text += pattern.mid(from, match.capturedStart() - from) + m_facts[match.captured(1)];
            from = match.capturedEnd();
        }
        return text + pattern.mid(from);
    }

    QStringList fillAll(const QJsonValue& values) {
        QStringList texts;
        for (const auto& value : values.toArray()) {
            texts << fill(value);
        }
        texts.removeDuplicates();
        return texts;
    }

    void keepOnly(RowFilter& filter, Facet facet, const QStringList& kept) const {
        for (const LessonRow& row : m_data.rows) {
            const std::string value = rowName(row.key)[facet];
            if (!value.empty() && !kept.contains(toQt(value))) {
                filter.hidden.emplace(facet, value);
            }
        }
    }

    const Facts& m_facts;
    const LessonData& m_data;
    bool m_complete = true;
};

} // namespace

const std::vector<Lesson>& lessons() {
    static const std::vector<Lesson> all{
        readLesson("scopes", scopeFacts),      readLesson("launches", launchFacts),
        readLesson("residual", residualFacts), readLesson("restarts", restartFacts),
        readLesson("verdicts", verdictFacts),  readLesson("set-up", setupFacts),
        readLesson("starved", starvationFacts)};
    return all;
}

bool isNotesPath(const QString& path) {
    return path.endsWith(".md", Qt::CaseInsensitive);
}

std::vector<LessonStep> stepsOn(const Lesson& lesson, const QStringList& paths) {
    if (lesson.ownSteps.empty()) {
        return lessonSteps(lesson, loadLessonData(paths.isEmpty() ? lesson.samples : paths));
    }
    if (!paths.isEmpty()) {
        throw Error("a file of notes names its own traces and evidence, so give no other path");
    }
    return lesson.ownSteps;
}

Lesson lessonNamed(const QString& name) {
    if (isNotesPath(name)) {
        return readNotesFile(name);
    }
    QStringList names;
    for (const Lesson& lesson : lessons()) {
        if (lesson.name == name) {
            return lesson;
        }
        names << lesson.name;
    }
    throw Error(("unknown lesson '" + name + "'; choose from " + names.join(", ")).toStdString());
}

std::vector<LessonStep> lessonSteps(const Lesson& lesson, const LessonData& data) {
    const Facts facts = lesson.facts(data);
    std::vector<LessonStep> steps;
    for (const auto& script : lesson.script) {
        if (const auto step = StepWriter(facts, data).write(script.toObject())) {
            steps.push_back(*step);
        } else if (steps.empty()) {
            throw Error(
                ("This lesson needs " + lesson.needs + " The samples have that.").toStdString());
        }
    }
    if (const auto missing = lesson.script.size() - std::ssize(steps); missing > 0) {
        steps.back().text += QString(" (This data has nothing to show for %1 of the %2 steps; the "
                                     "samples have.)")
                                 .arg(missing)
                                 .arg(lesson.script.size());
    }
    return steps;
}

} // namespace solverscope
