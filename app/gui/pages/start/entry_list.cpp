#include "app/gui/pages/start/entry_list.hpp"

#include "widgets/style/text.hpp"
#include "widgets/style/theme.hpp"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace solverscope {
namespace {

enum EntryRole { DetailRole = Qt::AccessibleDescriptionRole, RemarkRole = Qt::UserRole };

class EntryPainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                                 const QModelIndex& /*index*/) const override {
        return {200, 2 * kLine + 2 * kMargin};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Theme& theme = currentTheme();
        painter->save();
        if (option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus)) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(Qt::NoPen);
            painter->setBrush(theme.selection);
            painter->drawRoundedRect(option.rect, 6, 6);
        }
        QRect line = option.rect.adjusted(kMargin, kMargin, -kMargin, 0);
        line.setHeight(kLine);
        const QString title = index.data().toString();
        drawLabel(*painter, line, title, TextStyle::Heading, theme.text);
        drawLabel(*painter, line.adjusted(textWidth(title, TextStyle::Heading) + 16, 0, 0, 0),
                  index.data(RemarkRole).toString(), TextStyle::Small, theme.muted, Qt::AlignRight);
        drawLabel(*painter, line.translated(0, kLine), index.data(DetailRole).toString(),
                  TextStyle::Body, theme.muted);
        painter->restore();
    }

private:
    static constexpr int kLine = 18;
    static constexpr int kMargin = 7;
};

} // namespace

EntryList::EntryList(const QString& name, QWidget* parent) : QListWidget(parent) {
    setAccessibleName(name);
    setItemDelegate(new EntryPainter(this));
    setSelectionMode(NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    viewport()->setCursor(Qt::PointingHandCursor);
    connect(this, &QListWidget::clicked, this,
            [this](const QModelIndex& index) { emit chosen(index.row()); });
}

void EntryList::addEntry(const QString& title, const QString& detail) {
    auto* entry = new QListWidgetItem(title, this);
    entry->setData(DetailRole, detail);
    entry->setToolTip(plainTooltip(detail));
}

void EntryList::setRemark(int row, const QString& remark) {
    item(row)->setData(RemarkRole, remark);
}

void EntryList::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentRow() >= 0) {
        emit chosen(currentRow());
    } else {
        QListWidget::keyPressEvent(event);
    }
}

} // namespace solverscope
