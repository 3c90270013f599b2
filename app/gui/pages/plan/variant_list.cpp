#include "app/gui/pages/plan/variant_list.hpp"

#include "app/gui/pages/plan/variant_dialog.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QListWidget>
#include <QMenu>

#include <algorithm>

namespace solverscope {
namespace {

constexpr int kVariantRowsInSight = 3;

template <class T>
void replaceOrAppend(std::vector<T>& items, std::size_t index, T item) {
    items.resize(std::max(items.size(), index + 1));
    items[index] = std::move(item);
}

} // namespace

VariantList::VariantList(QWidget* parent)
    : QWidget(parent), m_list(new QListWidget), m_edit(makeButton("Edit…")),
      m_remove(makeButton("Remove")), m_variantDialog(new VariantDialog(this)),
      m_solverDialog(new SolverDialog(this)) {
    m_list->setAccessibleName("Your solvers");
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    setRole(m_list, "findings");
    QPushButton* add = makeButton("Add yours", "menu");
    auto* menu = new QMenu(add);
    add->setMenu(menu);
    menu->addAction("A variant of a candidate…", this, [this] { editVariant(m_variants.size()); });
    menu->addAction("A Python solver…", this, [this] { editSolver(m_solvers.size()); });
    layOut(this, makeColumn({makeRow({add, Stretch{1}, m_edit, m_remove}), m_list}), {}, 6);
    relist(0);

    connect(m_edit, &QPushButton::clicked, this, &VariantList::editCurrent);
    connect(m_list, &QListWidget::itemActivated, this, &VariantList::editCurrent);
    connect(m_remove, &QPushButton::clicked, this, &VariantList::removeCurrent);
    connect(m_variantDialog, &QDialog::accepted, this, [this] {
        replaceOrAppend(m_variants, m_edited, m_variantDialog->variant());
        relist(m_edited);
    });
    connect(m_solverDialog, &QDialog::accepted, this, [this] {
        replaceOrAppend(m_solvers, m_edited, m_solverDialog->solver());
        relist(m_variants.size() + m_edited);
    });
}

void VariantList::showOffer(const std::vector<Candidate>& candidates) {
    m_variantDialog->showOffer(candidates);
}

void VariantList::setVariants(std::vector<Variant> variants) {
    m_variants = std::move(variants);
    relist(0);
}

void VariantList::editVariant(std::size_t index) {
    m_edited = index;
    const Variant variant = index < m_variants.size() ? m_variants[index] : Variant();
    m_variantDialog->edit(variant, namesBut(toQt(variant.name)));
}

void VariantList::editSolver(std::size_t index) {
    m_edited = index;
    const PythonSolver solver = index < m_solvers.size() ? m_solvers[index] : PythonSolver();
    m_solverDialog->edit(solver, namesBut(solver.function));
}

void VariantList::editCurrent() {
    const auto row = static_cast<std::size_t>(m_list->currentRow());
    if (row < m_variants.size()) {
        editVariant(row);
    } else {
        editSolver(row - m_variants.size());
    }
}

void VariantList::removeCurrent() {
    const int row = m_list->currentRow();
    if (row < std::ssize(m_variants)) {
        m_variants.erase(m_variants.begin() + row);
    } else {
        m_solvers.erase(m_solvers.begin() + (row - std::ssize(m_variants)));
    }
    relist(static_cast<std::size_t>(row));
}

void VariantList::relist(std::size_t currentRow) {
    m_list->clear();
    const auto add = [this](const QString& name, const QString& detail) {
        auto* item = new QListWidgetItem(name + '\n' + detail, m_list);
        item->setToolTip(plainTooltip(item->text()));
    };
    for (const Variant& variant : m_variants) {
        add(toQt(variant.name),
            toQt(variant.candidate +
                 (variant.settings.empty() ? "" : " with " + settingsText(variant.settings))));
    }
    for (const PythonSolver& solver : m_solvers) {
        add(solver.function, solver.text());
    }
    const int count = m_list->count();
    for (QWidget* part : std::initializer_list<QWidget*>{m_list, m_edit, m_remove}) {
        part->setHidden(count == 0);
    }
    if (count > 0) {
        m_list->ensurePolished();
        m_list->setFixedHeight(std::min(count, kVariantRowsInSight) * m_list->sizeHintForRow(0));
        m_list->setCurrentRow(std::min(static_cast<int>(currentRow), count - 1));
    }
    emit changed();
}

QStringList VariantList::namesBut(const QString& name) const {
    QStringList names;
    for (const Variant& variant : m_variants) {
        names << toQt(variant.name);
    }
    for (const PythonSolver& solver : m_solvers) {
        names << solver.function;
    }
    names.removeOne(name);
    return names;
}

} // namespace solverscope
