#pragma once

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace solverscope {

/// Below the ranking: the lines that give the winner in the user's own program.
class RecipePanel : public QWidget {
    Q_OBJECT

public:
    explicit RecipePanel(QWidget* parent = nullptr);

    void setRecipe(const QString& winner, const QString& recipe);

signals:
    void breakEvenWanted();

private:
    QString m_recipe;
    QLabel* m_heading;
    QPlainTextEdit* m_text;
    QPushButton* m_copy;
};

} // namespace solverscope
