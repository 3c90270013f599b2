#include "app/gui/pages/plan/cases_card.hpp"

#include "solverscope/problems.hpp"
#include "widgets/controls/check_list.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QFileDialog>
#include <QLineEdit>

#include <algorithm>
#include <cstring>

namespace solverscope {
namespace {

/// By family and then by size, with repeats.
std::vector<std::string> casesOfPresets() {
    std::vector<std::string> names;
    for (const Preset& preset : presets()) {
        std::ranges::transform(preset.plan.cases, std::back_inserter(names), &CaseSource::matrix);
    }
    std::ranges::sort(
        names, [](const auto& a, const auto& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
    return names;
}

} // namespace

CasesCard::CasesCard(QWidget* parent)
    : QWidget(parent), m_list(new CheckList("Cases")), m_entry(new QLineEdit),
      m_problem(makeParagraph({}, "problem")) {
    for (const std::string& name : casesOfPresets()) {
        m_list->entry(toQt(name));
    }
    m_entry->setAccessibleName("Another case");
    m_entry->setPlaceholderText("Type one: poisson3d-32");
    m_problem->hide();
    QPushButton* browse = makeButton("Add matrix files…");

    layOut(this, makeColumn({makeCard("Cases", {m_list, m_problem, m_entry, browse})}));

    connect(m_list, &CheckList::choiceChanged, this, &CasesCard::changed);
    connect(browse, &QPushButton::clicked, this, &CasesCard::chooseFiles);
    connect(m_entry, &QLineEdit::textEdited, m_problem, &QWidget::hide);
    connect(m_entry, &QLineEdit::returnPressed, this, [this] {
        if (addCase(m_entry->text().trimmed())) {
            m_entry->clear();
        }
    });
}

void CasesCard::showPlan(const Plan& plan) {
    QStringList names;
    for (const CaseSource& source : plan.cases) {
        names << toQt(source.matrix);
    }
    m_list->setChecked(names);
}

void CasesCard::fillPlan(Plan& plan) const {
    plan.cases.clear();
    for (const QString& name : m_list->checked()) {
        plan.cases.push_back({.matrix = name.toStdString()});
    }
}

bool CasesCard::addCase(const QString& nameOrFile) {
    const bool builtIn = isBuiltInCase(nameOrFile.toStdString());
    const QFileInfo file(nameOrFile);
    if (!builtIn && !file.isFile()) {
        m_problem->setText(
            QString("“%1” is no file, and not dense-N, poisson-G or poisson3d-G.").arg(nameOrFile));
        m_problem->show();
        return false;
    }
    m_problem->hide();
    const QString name = builtIn ? nameOrFile : file.absoluteFilePath();
    QListWidgetItem* item = m_list->entry(name);
    item->setText(file.fileName());
    item->setToolTip(plainTooltip(name));
    m_list->setChecked(m_list->checked() << name);
    m_list->scrollToItem(item);
    return true;
}

void CasesCard::chooseFiles() {
    for (const QString& file : QFileDialog::getOpenFileNames(
             this, "Add matrix files", {}, "Matrix Market (*.mtx *.mtx.gz);;All files (*)")) {
        addCase(file);
    }
}

} // namespace solverscope
