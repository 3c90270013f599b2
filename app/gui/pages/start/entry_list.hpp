#pragma once

#include <QListWidget>

namespace solverscope {

/// Things to open, by a click or by Enter. Each has a title above lines of small print.
class EntryList : public QListWidget {
    Q_OBJECT

public:
    explicit EntryList(const QString& name, QWidget* parent = nullptr);

    void addEntry(const QString& title, const QString& detail);
    /// At the right of the title.
    void setRemark(int row, const QString& remark);

signals:
    void chosen(int row);

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace solverscope
