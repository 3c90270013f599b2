#include "app/gui/window/bookmark_dialog.hpp"

#include "app/gui/pages/learn/notes_file.hpp"
#include "app/gui/scene/samples.hpp"
#include "solverscope/error.hpp"
#include "widgets/controls/controls.hpp"

#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace solverscope {

BookmarkDialog::BookmarkDialog(Scene scene, const QString& file, QWidget* parent)
    : QDialog(parent), m_scene(std::move(scene)), m_title(new QLineEdit),
      m_note(new QPlainTextEdit), m_file(new QLineEdit(file)),
      m_problem(makeParagraph({}, "problem")) {
    setWindowTitle("Bookmark this view");
    setAccessibleName(windowTitle());
    if (file.isEmpty()) {
        const QFileInfo first(QDir::cleanPath(
            m_scene.traces.empty() ? m_scene.folders.front() : m_scene.traces.front().path));
        const QDir folder = isSample(first.filePath()) ? QDir::home() : first.absoluteDir();
        m_file->setText(folder.filePath(first.baseName() + "-notes.md"));
    }
    m_title->setAccessibleName("Title");
    m_note->setAccessibleName("Note");
    m_note->setTabChangesFocus(true);
    m_file->setAccessibleName("File of notes");
    m_problem->setObjectName("bookmarkProblem");
    QPushButton* browse = makeButton("Choose…");
    QPushButton* cancel = makeButton("Cancel");
    QPushButton* add = makeButton("Add", "primary");
    add->setDefault(true);
    auto* form = new QFormLayout;
    form->addRow("Title", m_title);
    form->addRow("Note", m_note);
    form->addRow("Add to", makeRow({{m_file, 1}, browse}));
    layOut(this, makeColumn({{form, 1}, makeRow({{m_problem, 1}, cancel, add})}), {14, 12, 14, 12},
           8);
    resize(620, 260);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(add, &QPushButton::clicked, this, &QDialog::accept);
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString chosen =
            QFileDialog::getSaveFileName(this, "Add to", m_file->text(), "Markdown (*.md)", nullptr,
                                         QFileDialog::DontConfirmOverwrite);
        if (!chosen.isEmpty()) {
            m_file->setText(chosen);
        }
    });
}

QString BookmarkDialog::file() const {
    return m_file->text();
}

void BookmarkDialog::accept() {
    try {
        appendStep(file(), m_title->text(), m_note->toPlainText(), m_scene);
        QDialog::accept();
    } catch (const Error& error) {
        m_problem->setText(error.what());
    }
}

} // namespace solverscope
