#pragma once

#include "profiler/report/table.hpp"

#include <QAbstractTableModel>
#include <QSortFilterProxyModel>

namespace solverscope {

/// "▲" for a loss and "✕" for a failure, so that neither is told by colour alone.
QString markSymbol(RowMark mark);

class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(Table table);
    [[nodiscard]] const Table& table() const { return m_table; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;

private:
    Table m_table;
};

/// Sorts by value, as comesBefore does.
class TableSorter : public QSortFilterProxyModel {
    Q_OBJECT

public:
    explicit TableSorter(TableModel* source);

protected:
    [[nodiscard]] bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;

private:
    const TableModel* m_source;
};

} // namespace solverscope
