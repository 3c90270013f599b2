#pragma once

#include "app/gui/scene/scene.hpp"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace solverscope {

/// Asks for a title and a note, and appends them with a scene to a file of notes.
class BookmarkDialog : public QDialog {
    Q_OBJECT

public:
    /// Without a `file`, it suggests one beside the scene's first path.
    BookmarkDialog(Scene scene, const QString& file, QWidget* parent);

    [[nodiscard]] QString file() const;

    void accept() override;

private:
    Scene m_scene;
    QLineEdit* m_title;
    QPlainTextEdit* m_note;
    QLineEdit* m_file;
    QLabel* m_problem;
};

} // namespace solverscope
