#include "app/gui/pages/learn/notes_file.hpp"

#include "app/gui/scene/scene_options.hpp"
#include "profiler/evidence/output_guard.hpp"
#include "profiler/notes/notes.hpp"
#include "profiler/system/files.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"

namespace solverscope {

Lesson readNotesFile(const QString& path) {
    const std::string file = path.toStdString();
    const Notes notes = parseNotes(readFile(file, kLargestNotesFile), file);
    const QFileInfo info(path);
    Lesson lesson{.name = info.absoluteFilePath(),
                  .title = notes.title.empty() ? info.completeBaseName() : toQt(notes.title)};
    for (const NotesStep& written : notes.steps) {
        LessonStep step{.title = toQt(written.title), .text = toQt(written.text), .markdown = true};
        try {
            step.scene = written.view.empty() ? lesson.ownSteps.back().scene
                                              : parseScene(toQt(written.view), info.absoluteDir());
        } catch (const Error& error) {
            throw Error(file + ':' + std::to_string(written.viewLine) + ": " + error.what());
        }
        for (const NotesAnswer& answer : written.answers) {
            step.choices.push_back({toQt(answer.text), answer.right, toQt(answer.reply)});
        }
        lesson.ownSteps.push_back(std::move(step));
    }
    return lesson;
}

void appendStep(const QString& path, const QString& title, const QString& text,
                const Scene& scene) {
    if (!isNotesPath(path)) {
        throw Error(path.toStdString() + ": the name of a file of notes has to end in .md");
    }
    const QFileInfo info(path);
    QStringList words = sceneArguments(scene);
    for (qsizetype i = 0; i < scene.folders.size() + std::ssize(scene.traces); ++i) {
        words[i] = info.absoluteDir().relativeFilePath(words[i]);
        words[i].prepend(words[i].startsWith('-') ? "./" : "");
    }
    const std::string file = path.toStdString();
    requireOutsideEvidence(file);
    const std::string content =
        (info.exists() ? readFile(file, kLargestNotesFile)
                       : "# " + info.completeBaseName().toStdString() + '\n') +
        stepMarkdown({title.toStdString(), text.toStdString(), toStd(words)});
    parseNotes(content, file); // Some other Markdown file is left alone.
    writeFileAtomically(file, content);
}

} // namespace solverscope
