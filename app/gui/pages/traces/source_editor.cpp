#include "app/gui/pages/traces/source_editor.hpp"

#include "profiler/system/shell_words.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"
#include "widgets/style/theme.hpp"

#include <QFileDialog>
#include <QInputDialog>
#include <QProcess>

namespace solverscope {
namespace {

constexpr const char* kSourceFoldersKey = "sources/folders";

/// An absolute path, or empty if the user gives up.
QString locateSource(QWidget* parent, const QString& file, const QString& traceFile) {
    QStringList folders = windowSettings().value(kSourceFoldersKey).toStringList();
    for (const QString& folder : QStringList{QFileInfo(traceFile).path(), "."} + folders) {
        for (const QString& name : {file, QFileInfo(file).fileName()}) {
            if (const QFileInfo found(QDir(folder), name); found.isFile()) {
                return found.absoluteFilePath();
            }
        }
    }
    const QString chosen = QFileDialog::getOpenFileName(parent, "Where is " + file + "?");
    if (!chosen.isEmpty()) {
        folders.prepend(chosen.endsWith('/' + file) ? chosen.chopped(file.size())
                                                    : QFileInfo(chosen).path());
        windowSettings().setValue(kSourceFoldersKey, folders.mid(0, 20));
    }
    return chosen;
}

} // namespace

bool askForEditor(QWidget* parent) {
    QStringList commands{windowSettings().value(kEditorKey).toString(),
                         "code --goto {file}:{line}",
                         "clion --line {line} {file}",
                         "emacsclient -n +{line} {file}",
                         "kate --line {line} {file}",
                         "x-terminal-emulator -e vim +{line} {file}"};
    commands.removeAll("");
    bool accepted = false;
    const QString command = QInputDialog::getItem(
        parent, "Your editor", "The command that opens {file} at {line}:", commands, 0, true,
        &accepted);
    if (accepted) {
        windowSettings().setValue(kEditorKey, command.trimmed());
    }
    return accepted && !command.trimmed().isEmpty();
}

void openInEditor(QWidget* parent, const QString& file, int line, const QString& traceFile) {
    const QString path = locateSource(parent, file, traceFile);
    if (path.isEmpty() ||
        (windowSettings().value(kEditorKey).toString().isEmpty() && !askForEditor(parent))) {
        return;
    }
    const QString command = windowSettings().value(kEditorKey).toString();
    QStringList words = toQt(splitWords(command.toStdString()));
    if (!command.contains("{file}")) {
        words << "{file}";
    }
    words.replaceInStrings("{line}", QString::number(line)).replaceInStrings("{file}", path);
    if (!QProcess::startDetached(words.front(), words.mid(1))) {
        throw Error("the editor '" + words.front().toStdString() +
                    "' could not be started; right-click the details to choose another");
    }
}

} // namespace solverscope
