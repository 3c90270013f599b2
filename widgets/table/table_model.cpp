#include "widgets/table/table_model.hpp"

#include "profiler/report/table_choice.hpp"
#include "widgets/style/text.hpp"
#include "widgets/style/theme.hpp"

namespace solverscope {
namespace {

int columnAlignment(const Metric& metric) {
    return static_cast<int>((isNumeric(metric) ? Qt::AlignRight : Qt::AlignLeft) |
                            Qt::AlignVCenter);
}

} // namespace

QString markSymbol(RowMark mark) {
    return mark == RowMark::Loss ? "▲" : mark == RowMark::Failed ? "✕" : "";
}

void TableModel::setTable(Table table, ShortTexts shortTexts) {
    beginResetModel();
    m_shortTexts = std::move(shortTexts);
    m_table = std::move(table);
    endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_table.rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const TableRow& row = m_table.rows[index.row()];
    const Metric& metric = m_table.columns[index.column()];
    const auto text = [&] { return toQt(displayText(row.cells[index.column()], metric.notation)); };
    switch (role) {
    case Qt::DisplayRole: {
        const QString whole = text();
        return m_shortTexts.value(whole, whole);
    }
    case Qt::AccessibleTextRole:
        return text();
    case Qt::ToolTipRole:
        return metric.notation == Notation::Text ? plainTooltip(text()) : QVariant();
    case Qt::TextAlignmentRole:
        return columnAlignment(metric);
    case Qt::BackgroundRole:
        return row.mark == RowMark::None ? QVariant() : currentTheme().wash;
    case Qt::ForegroundRole:
        return row.mark == RowMark::Failed ? currentTheme().danger : QVariant();
    case Qt::FontRole:
        if (isRejected(m_table, index.row(), index.column())) {
            QFont font;
            font.setStrikeOut(true);
            return font;
        }
        return {};
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (section < 0 || section >= (orientation == Qt::Vertical ? rowCount() : columnCount())) {
        return {};
    }
    if (orientation == Qt::Vertical) {
        if (role == Qt::TextAlignmentRole) {
            return static_cast<int>(Qt::AlignCenter);
        }
        return role == Qt::DisplayRole ? markSymbol(m_table.rows[section].mark) : QVariant();
    }
    const Metric& metric = m_table.columns[section];
    switch (role) {
    case Qt::DisplayRole:
        return toQt(heading(metric));
    case Qt::ToolTipRole:
        return plainTooltip(toQt(metric.meaning));
    case Qt::TextAlignmentRole:
        return columnAlignment(metric);
    default:
        return {};
    }
}

TableSorter::TableSorter(TableModel* source) : QSortFilterProxyModel(source), m_source(source) {
    QSortFilterProxyModel::setSourceModel(source);
}

void TableSorter::setWords(const QString& words) {
    m_words = words;
    invalidate();
}

bool TableSorter::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const {
    return m_words.isEmpty() || holdsWords(m_source->table().rows[row], m_words);
}

bool holdsWords(const TableRow& row, const QString& words) {
    QString texts;
    for (const Cell& cell : row.cells) {
        if (const auto* text = std::get_if<std::string>(&cell)) {
            texts += toQt(*text) + '\n';
        }
    }
    return std::ranges::all_of(words.split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
        const bool unwanted = word.size() > 1 && word.startsWith('-');
        return texts.contains(word.mid(unwanted ? 1 : 0), Qt::CaseInsensitive) != unwanted;
    });
}

bool TableSorter::lessThan(const QModelIndex& left, const QModelIndex& right) const {
    const Cell& a = m_source->table().rows[left.row()].cells[left.column()];
    const Cell& b = m_source->table().rows[right.row()].cells[right.column()];
    // Qt swaps the two for a descending order.
    return sortOrder() == Qt::AscendingOrder ? comesBefore(a, b, false) : comesBefore(b, a, true);
}

} // namespace solverscope
