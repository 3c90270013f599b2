#include "widgets/table/table_view.hpp"

#include "profiler/report/render/render.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTableView>

namespace solverscope {
namespace {

/// Keeps a number apart from the text in the next column. A style sheet's padding would cost the
/// rows their colours.
class PaddedNumbers : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (option->displayAlignment.testFlag(Qt::AlignRight)) {
            option->text += QString(2, QChar::Nbsp);
        }
    }
};

} // namespace

TableView::TableView(QWidget* parent)
    : QWidget(parent), m_model(new TableModel(this)), m_sorter(new TableSorter(m_model)),
      m_grid(new QTableView), m_caption(makeParagraph({}, "muted")) {
    m_grid->setModel(m_sorter);
    m_grid->setItemDelegate(new PaddedNumbers(this));
    m_grid->setShowGrid(false);
    m_grid->setWordWrap(false);
    m_grid->setTextElideMode(Qt::ElideMiddle); // Kernels often differ only at the end.
    m_grid->setAlternatingRowColors(true);
    m_grid->setTabKeyNavigation(false);
    m_grid->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_grid->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_grid->verticalHeader()->setDefaultSectionSize(23);
    m_grid->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_grid->horizontalHeader()->setHighlightSections(false);
    m_grid->horizontalHeader()->setSortIndicatorClearable(true);
    m_grid->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_grid->setSortingEnabled(true);
    m_grid->setContextMenuPolicy(Qt::ActionsContextMenu);
    QAction* sort = m_grid->addAction("Sort by this column", QKeySequence(Qt::Key_S), this,
                                      &TableView::sortByCurrentColumn);
    sort->setShortcutContext(Qt::WidgetShortcut);
    m_grid->addAction("Copy the rows", QKeySequence::Copy, this, &TableView::copyRows)
        ->setShortcutContext(Qt::WidgetShortcut);
    connect(m_grid->horizontalHeader(), &QHeaderView::sectionResized, this,
            [this](int column, int before, int width) {
                if (!m_fitting && before > 0 && width > 0) {
                    m_chosenWidths[toQt(table().columns[column].key)] = width;
                }
            });
    connect(m_grid->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& added) {
                if (!added.isEmpty() && !m_showingSelection) {
                    emit rowChosen(m_table.rows[m_sorter->mapToSource(added[0].topLeft()).row()]);
                }
            });
    connect(m_grid, &QTableView::activated, this, &TableView::activated);
    connect(m_grid->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &TableView::reportSelection);
    m_caption->setFont(figureFont(TextStyle::Small));

    layOut(this, makeColumn({{m_grid, 1}, m_caption}), {8, 2, 8, 6});
    setFocusProxy(m_grid);
}

void TableView::setTable(Table table, ShortTexts shortTexts) {
    const QScopedValueRollback fitting(m_fitting, true);
    const bool same = table.name == m_table.name;
    if (!same) {
        m_chosenWidths.clear();
    }
    const TableChoice before = same ? choice() : TableChoice();
    const int top = same ? m_grid->verticalScrollBar()->value() : 0;
    const int left = same ? m_grid->horizontalScrollBar()->value() : 0;
    m_grid->sortByColumn(-1, Qt::AscendingOrder);
    m_model->setTable(withoutEmptyColumns(table), std::move(shortTexts));
    m_names = rowNames(table);
    m_table = std::move(table);
    if (const auto column = findColumn(m_model->table(), before.sortBy)) {
        m_grid->sortByColumn(static_cast<int>(*column),
                             before.descending ? Qt::DescendingOrder : Qt::AscendingOrder);
    }
    measureColumns();
    setHiddenColumns(same ? m_hiddenColumns : QStringList());
    showSelection();
    m_grid->setAccessibleName(toQt(m_table.title));
    m_grid->verticalScrollBar()->setValue(top);
    m_grid->horizontalScrollBar()->setValue(left);

    // Notes can be as many as there are blocks, and must not crowd out the rows.
    constexpr qsizetype kMostNotes = 4;
    const QStringList notes = toQt(m_table.notes);
    QStringList lines = QStringList(toQt(m_table.caption)) + notes.mid(0, kMostNotes);
    if (notes.size() > kMostNotes) {
        lines << QString("… and %1 more: hover here, or copy or save the table.")
                     .arg(notes.size() - kMostNotes);
    }
    m_caption->setText(lines.join('\n'));
    m_caption->setToolTip(plainTooltip(notes.mid(kMostNotes).join('\n')));
}

void TableView::setHiddenColumns(const QStringList& keys) {
    m_hiddenColumns = keys;
    const Table& shown = m_model->table();
    for (int column = 0; column < m_model->columnCount(); ++column) {
        m_grid->setColumnHidden(column, keys.contains(toQt(shown.columns[column].key)) &&
                                            !isIndispensable(shown, column));
    }
    fitColumns();
}

TableChoice TableView::choice() const {
    TableChoice choice{.descending = m_sorter->sortOrder() == Qt::DescendingOrder};
    if (m_sorter->sortColumn() >= 0) {
        choice.sortBy = m_model->table().columns[m_sorter->sortColumn()].key;
    }
    for (const Metric& column : table().columns) {
        if (!m_hiddenColumns.contains(toQt(column.key))) {
            choice.columns.emplace_back(column.key);
        }
    }
    if (choice.columns.size() == table().columns.size()) {
        choice.columns.clear();
    }
    return choice;
}

Table TableView::sortedTable() const {
    return chosenFrom(m_table, choice());
}

void TableView::setSelection(RowSet selection) {
    if (selection != m_selection) {
        m_selection = std::move(selection);
        showSelection();
    }
}

void TableView::showSelection() {
    QItemSelection rows;
    const int count = m_selection.empty() ? 0 : m_sorter->rowCount();
    const auto selected = [&](int row) { return row < count && m_selection.contains(nameAt(row)); };
    for (int first = 0, row = 0; row < count; ++row) {
        if (!selected(row)) {
            first = row + 1;
        } else if (!selected(row + 1)) {
            rows.select(m_sorter->index(first, 0),
                        m_sorter->index(row, m_model->columnCount() - 1));
        }
    }
    const QScopedValueRollback quiet(m_showingSelection, true);
    m_grid->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
}

void TableView::reportSelection() {
    if (m_showingSelection || m_names.empty() || !m_names.front().measured()) {
        return;
    }
    m_selection.clear();
    for (const QItemSelectionRange& range : m_grid->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            m_selection.insert(nameAt(row));
        }
    }
    emit selectionWanted(m_selection);
}

void TableView::sortByCurrentColumn() {
    const int column = m_grid->currentIndex().column();
    const bool again = column == m_sorter->sortColumn() && !choice().descending;
    m_grid->sortByColumn(column, again ? Qt::DescendingOrder : Qt::AscendingOrder);
}

const RowName& TableView::nameAt(int row) const {
    return m_names[m_sorter->mapToSource(m_sorter->index(row, 0)).row()];
}

/// Qt's own fitting keeps room for a sort arrow in every heading, which costs a screen three
/// columns.
void TableView::measureColumns() {
    constexpr int kWidestColumn = 720;
    constexpr int kMostMeasured = 400;
    m_neededWidths.clear();
    const QFontMetrics metrics = m_grid->fontMetrics();
    const int stride =
        m_model->rowCount() / kMostMeasured + 1; // A history can have a million rows.
    for (int column = 0; column < m_model->columnCount(); ++column) {
        int width = metrics.horizontalAdvance(
            m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        for (int row = 0; row < m_model->rowCount(); row += stride) {
            const QString text = m_model->index(row, column).data().toString();
            width = std::max(width, metrics.horizontalAdvance(text.left(kWidestColumn / 4)));
        }
        m_neededWidths.push_back(std::min(width + 18, kWidestColumn));
    }
}

/// If the columns need more than the room, the widest text gives way, and numbers never do.
void TableView::fitColumns() {
    constexpr int kNarrowestText = 340;
    const QScopedValueRollback fitting(m_fitting, true);
    std::vector<int> widths = m_neededWidths;
    int excess = 34 - width();
    std::optional<int> widest;
    for (int column = 0; column < std::ssize(widths); ++column) {
        if (!m_grid->isColumnHidden(column)) {
            excess += widths[column];
            if (!isNumeric(table().columns[column]) &&
                (!widest || widths[column] > widths[*widest])) {
                widest = column;
            }
        }
    }
    if (widest && excess > 0 && widths[*widest] > kNarrowestText) {
        widths[*widest] = std::max(widths[*widest] - excess, kNarrowestText);
    }
    for (int column = 0; column < std::ssize(widths); ++column) {
        m_grid->setColumnWidth(
            column, m_chosenWidths.value(toQt(table().columns[column].key), widths[column]));
    }
}

void TableView::resizeEvent(QResizeEvent* /*event*/) {
    fitColumns();
}

void TableView::copyRows() const {
    Table chosen = table();
    chosen.rows.clear();
    for (const QModelIndex& row : m_grid->selectionModel()->selectedRows()) {
        chosen.rows.push_back(table().rows[m_sorter->mapToSource(row).row()]);
    }
    QGuiApplication::clipboard()->setText(toQt(solverscope::render(chosen, OutputFormat::Csv)));
}

} // namespace solverscope
