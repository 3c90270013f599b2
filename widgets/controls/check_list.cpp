#include "widgets/controls/check_list.hpp"

#include <QMouseEvent>

namespace solverscope {

CheckList::CheckList(const QString& accessibleName, QWidget* parent) : QListWidget(parent) {
    setAccessibleName(accessibleName);
    setWordWrap(true);
    setResizeMode(QListView::Adjust);
    setSelectionMode(QAbstractItemView::NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
}

QListWidgetItem* CheckList::entry(const QString& name) {
    for (int row = 0; row < count(); ++row) {
        if (item(row)->data(Qt::UserRole).toString() == name) {
            return item(row);
        }
    }
    auto* added = new QListWidgetItem(name);
    added->setData(Qt::UserRole, name);
    added->setFlags(Qt::ItemIsEnabled);
    added->setCheckState(Qt::Unchecked);
    addItem(added);
    return added;
}

void CheckList::setChecked(const QStringList& names) {
    for (int row = 0; row < count(); ++row) {
        item(row)->setCheckState(Qt::Unchecked);
    }
    for (const QString& name : names) {
        entry(name)->setCheckState(Qt::Checked);
    }
    emit choiceChanged();
}

QStringList CheckList::checked() const {
    QStringList names;
    for (int row = 0; row < count(); ++row) {
        if (item(row)->checkState() == Qt::Checked) {
            names << item(row)->data(Qt::UserRole).toString();
        }
    }
    return names;
}

void CheckList::mouseReleaseEvent(QMouseEvent* event) {
    QListWidget::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton) {
        toggle(itemAt(event->position().toPoint()));
    }
}

void CheckList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space) {
        toggle(currentItem());
    } else {
        QListWidget::keyPressEvent(event);
    }
}

void CheckList::toggle(QListWidgetItem* item) {
    if (item != nullptr) {
        item->setCheckState(item->checkState() == Qt::Checked ? Qt::Unchecked : Qt::Checked);
        emit choiceChanged();
    }
}

} // namespace solverscope
