#pragma once

#include <QPushButton>

#include <vector>

namespace solverscope {

struct Choice {
    QString key;
    QString text;
    bool locked = false; ///< It cannot be hidden.
};

/// A button whose menu checks any of a list, and stays open meanwhile. Its text says how many are
/// checked unless all are.
class ChoiceButton : public QPushButton {
    Q_OBJECT

public:
    explicit ChoiceButton(const QString& title, QWidget* parent = nullptr);

    void setChoices(std::vector<Choice> choices, const QStringList& hiddenKeys);

signals:
    void hiddenChanged(const QStringList& keys);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fillMenu();
    void take(const QAction& action, bool alone);
    void showState();

    QString m_title;
    std::vector<Choice> m_choices;
    QStringList m_hidden;
};

} // namespace solverscope
