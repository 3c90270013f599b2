#pragma once

#include "profiler/report/row_name.hpp"
#include "profiler/report/table_choice.hpp"
#include "widgets/table/table_model.hpp"

#include <QWidget>

class QLabel;
class QTableView;

namespace solverscope {

/// A sortable report table above its caption.
class TableView : public QWidget {
    Q_OBJECT

public:
    explicit TableView(QWidget* parent = nullptr);

    /// A newer version of the same table keeps the order, the columns with the widths
    /// that the user gave them, and the scroll position.
    void setTable(Table table, ShortTexts shortTexts = {});
    /// Shows only the rows that hold these words. See holdsWords().
    void setWords(const QString& words) { m_sorter->setWords(words); }
    /// Without the columns that hold no value.
    [[nodiscard]] const Table& table() const { return m_model->table(); }

    void setHiddenColumns(const QStringList& keys);
    [[nodiscard]] TableChoice choice() const;
    /// The columns that are not hidden, with the rows in the order in which they are shown.
    [[nodiscard]] Table sortedTable() const;

    void setSelection(RowSet selection);

signals:
    void selectionWanted(const solverscope::RowSet& selection);
    /// A double click, or Enter, on a row.
    void activated();
    /// The user has gone to this row of the table that was set.
    void rowChosen(const solverscope::TableRow& row);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void copyRows() const;
    void measureColumns();
    void fitColumns();
    void showSelection();
    void reportSelection();
    void sortByCurrentColumn();
    /// Of a row as it is shown.
    [[nodiscard]] const RowName& nameAt(int row) const;

    Table m_table;
    std::vector<RowName> m_names;
    QStringList m_hiddenColumns;
    std::vector<int> m_neededWidths;
    QHash<QString, int> m_chosenWidths; ///< By the column's key.
    bool m_fitting = false;
    RowSet m_selection;
    bool m_showingSelection = false;
    TableModel* m_model;
    TableSorter* m_sorter;
    QTableView* m_grid;
    QLabel* m_caption;
};

} // namespace solverscope
