#include "app/gui/pages/results/recipe_panel.hpp"

#include "widgets/controls/controls.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>

namespace solverscope {

RecipePanel::RecipePanel(QWidget* parent)
    : QWidget(parent), m_heading(makeParagraph({}, "heading")), m_text(new QPlainTextEdit),
      m_copy(makeButton("Copy recipe", "primary")) {
    m_text->setAccessibleName("Recipe");
    m_text->setReadOnly(true);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setPlaceholderText("Its worker gave no recipe.");
    m_text->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    QPushButton* plot = makeButton("Break-even plot");
    QLayout* buttons = makeColumn({m_copy, plot, Stretch{1}});
    QFrame* card = makeCard({}, {makeRow({{makeColumn({m_heading, {m_text, 1}}), 1}, buttons})});
    layOut(this, makeColumn({card}), {8, 0, 8, 6});

    connect(plot, &QPushButton::clicked, this, &RecipePanel::breakEvenWanted);
    connect(m_copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_recipe); });
}

void RecipePanel::setRecipe(const QString& winner, const QString& recipe) {
    m_heading->setText("How to use " + winner + " in your own program");
    m_copy->setEnabled(!recipe.isEmpty());
    if (recipe != m_recipe) {
        m_recipe = recipe;
        m_text->setPlainText(recipe.trimmed());
    }
}

} // namespace solverscope
