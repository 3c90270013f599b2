#pragma once

#include <QListWidget>

namespace solverscope {

/// Names to choose from. A click anywhere on one, or the space bar, checks it.
class CheckList : public QListWidget {
    Q_OBJECT

public:
    explicit CheckList(const QString& accessibleName, QWidget* parent = nullptr);

    /// The item of that name, which is appended if there is none. Its text may be changed freely.
    QListWidgetItem* entry(const QString& name);

    /// Checks these alone, adding those that are new.
    void setChecked(const QStringList& names);
    [[nodiscard]] QStringList checked() const;

signals:
    void choiceChanged();

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void toggle(QListWidgetItem* item);
};

} // namespace solverscope
