#pragma once

#include "profiler/report/table.hpp"

#include <QAbstractTableModel>
#include <QSortFilterProxyModel>

namespace solverscope {

/// "▲" for a loss and "✕" for a failure, so that neither is told by colour alone.
QString markSymbol(RowMark mark);

/// What is shown in place of some long texts. Tooltips and copies have the whole text.
using ShortTexts = QHash<QString, QString>;

class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(Table table, ShortTexts shortTexts = {});
    [[nodiscard]] const Table& table() const { return m_table; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;

private:
    Table m_table;
    ShortTexts m_shortTexts;
};

/// Sorts by value, as comesBefore does.
class TableSorter : public QSortFilterProxyModel {
    Q_OBJECT

public:
    explicit TableSorter(TableModel* source);

    /// Keeps the rows for which holdsWords() is true.
    void setWords(const QString& words);

protected:
    [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override;
    [[nodiscard]] bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;

private:
    const TableModel* m_source;
    QString m_words;
};

/// Whether each word is in a text of the row, in any letter case, and none that follows a minus is.
bool holdsWords(const TableRow& row, const QString& words);

} // namespace solverscope
