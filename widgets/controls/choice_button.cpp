#include "widgets/controls/choice_button.hpp"

#include "widgets/controls/controls.hpp"

#include <QKeyEvent>
#include <QMenu>

#include <algorithm>

namespace solverscope {

ChoiceButton::ChoiceButton(const QString& title, QWidget* parent)
    : QPushButton(title, parent), m_title(title) {
    setAccessibleName(title);
    setFocusPolicy(Qt::TabFocus);
    setRole(this, "menu");
    setMenu(new QMenu(this));
    menu()->installEventFilter(this);
    connect(menu(), &QMenu::triggered, this, [this](QAction* action) { take(*action, false); });
}

void ChoiceButton::setChoices(std::vector<Choice> choices, const QStringList& hiddenKeys) {
    const bool same = std::ranges::equal(choices, m_choices, {}, &Choice::key, &Choice::key);
    m_choices = std::move(choices);
    m_hidden = hiddenKeys;
    if (!same) {
        fillMenu();
    }
    showState();
}

bool ChoiceButton::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QAction* action = nullptr;
    if (event->type() == QEvent::MouseButtonRelease) {
        action = menu()->actionAt(static_cast<QMouseEvent*>(event)->position().toPoint());
    } else if (event->type() == QEvent::KeyPress &&
               static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space) {
        action = menu()->activeAction();
    }
    if (action == nullptr || !action->isEnabled()) {
        return false;
    }
    take(*action, static_cast<QInputEvent*>(event)->modifiers().testFlag(Qt::ControlModifier));
    return true;
}

void ChoiceButton::fillMenu() {
    menu()->clear();
    for (const Choice& choice : m_choices) {
        QAction* action = menu()->addAction(QString(choice.text).replace('&', "&&"));
        action->setData(choice.key);
        action->setCheckable(true);
    }
    menu()->addSeparator();
    menu()->addAction("Show all");
    menu()->addAction("Ctrl+click shows one alone")->setEnabled(false);
}

void ChoiceButton::take(const QAction& action, bool alone) {
    const QString key = action.data().toString();
    QStringList hidden;
    for (const Choice& choice : m_choices) {
        const bool toggled = m_hidden.contains(choice.key) != (choice.key == key);
        if (action.isCheckable() && (alone ? choice.key != key : toggled)) {
            hidden << choice.key;
        }
    }
    // Hiding the last would leave nothing to look at.
    if (hidden.size() < std::ssize(m_choices)) {
        m_hidden = hidden;
    }
    showState();
    emit hiddenChanged(QStringList(m_hidden));
}

void ChoiceButton::showState() {
    const QList<QAction*> actions = menu()->actions();
    qsizetype index = 0;
    qsizetype shown = 0;
    for (const Choice& choice : m_choices) {
        const bool checked = choice.locked || !m_hidden.contains(choice.key);
        actions[index]->setChecked(checked);
        actions[index++]->setEnabled(!choice.locked);
        shown += checked ? 1 : 0;
    }
    setText(shown == index ? m_title : QString("%1 %2/%3").arg(m_title).arg(shown).arg(index));
    setRole(this, shown == index ? "menu" : "narrowed");
}

} // namespace solverscope
