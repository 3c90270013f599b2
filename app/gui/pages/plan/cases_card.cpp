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

/// The path without any of its endings.
QString stemOfPath(const QString& path) {
    const QFileInfo file(path);
    return file.absolutePath() + '/' + file.baseName();
}

} // namespace

CasesCard::CasesCard(QWidget* parent)
    : QWidget(parent), m_list(new CheckList("Cases")), m_entry(new QLineEdit),
      m_problem(makeParagraph({}, "problem")) {
    for (const std::string& name : casesOfPresets()) {
        list(toQt(name), {name});
    }
    m_entry->setAccessibleName("Another case");
    m_entry->setPlaceholderText("Or: poisson3d-32");
    m_problem->hide();
    m_list->setWordWrap(false);
    m_list->setTextElideMode(Qt::ElideMiddle);
    setFixedWidth(190);
    QPushButton* browse = makeButton("Add matrices…");

    layOut(this, makeColumn({makeCard("Cases", {m_list, m_problem, m_entry, browse})}));

    connect(m_list, &CheckList::choiceChanged, this, &CasesCard::changed);
    connect(m_list, &CheckList::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr) {
            makeCurrent(item->data(Qt::UserRole).toString());
        }
    });
    connect(browse, &QPushButton::clicked, this, &CasesCard::chooseFiles);
    connect(m_entry, &QLineEdit::textEdited, m_problem, &QWidget::hide);
    connect(m_entry, &QLineEdit::returnPressed, this, [this] {
        if (addCase(m_entry->text().trimmed())) {
            m_entry->clear();
        }
    });
}

void CasesCard::showPlan(const Plan& plan) {
    QStringList keys;
    for (const CaseSource& source : plan.cases) {
        QString key = toQt(source.matrix);
        for (int copy = 2; keys.contains(key); ++copy) {
            key = toQt(source.matrix) + QString(" (%1)").arg(copy);
        }
        list(key, source);
        keys << key;
    }
    m_list->setChecked(keys);
    if (!keys.isEmpty()) {
        makeCurrent(keys.front());
    }
}

void CasesCard::fillPlan(Plan& plan) const {
    plan.cases.clear();
    for (const QString& key : m_list->checked()) {
        plan.cases.push_back(m_sources.at(key));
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
    if (!m_sources.contains(name)) {
        list(name, {name.toStdString()});
    }
    m_list->setChecked(m_list->checked() << name);
    makeCurrent(name);
    return true;
}

void CasesCard::addFiles(const QStringList& files) {
    std::map<QString, QString> byStem;
    for (const QString& file : files) {
        byStem[stemOfPath(file)] = QFileInfo(file).absoluteFilePath();
    }
    for (const QString& file : files) {
        const QString stem = stemOfPath(file);
        const bool isRhs = stem.endsWith("_b") && byStem.contains(stem.chopped(2));
        if (!isRhs && addCase(file) && byStem.contains(stem + "_b")) {
            setCurrentRhs(byStem.at(stem + "_b").toStdString());
        }
    }
}

CaseSource CasesCard::current() const {
    return m_sources.at(m_current);
}

void CasesCard::setCurrentRhs(const std::optional<std::string>& file) {
    m_sources.at(m_current).rhs = file;
    emit changed();
}

void CasesCard::chooseFiles() {
    const QStringList files = QFileDialog::getOpenFileNames(
        this, "Add matrix files", {},
        "Matrices (*.mtx *.mtx.gz *.npy *.npz *.petsc *.dat *.bin *.tar.gz *.tgz);;All files (*)");
    if (!files.isEmpty()) {
        emit filesChosen(files);
    }
}

void CasesCard::list(const QString& key, const CaseSource& source) {
    m_sources[key] = source;
    m_current = m_current.isEmpty() ? key : m_current;
    QListWidgetItem* item = m_list->entry(key);
    item->setText(QFileInfo(key).fileName());
    item->setToolTip(plainTooltip(key));
}

void CasesCard::makeCurrent(const QString& key) {
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    m_list->entry(m_current)->setData(Qt::FontRole, {});
    m_current = key;
    QListWidgetItem* item = m_list->entry(key);
    item->setFont(bold);
    // Otherwise the list would make its first case the current one when it gets the focus.
    m_list->setCurrentItem(item);
    m_list->scrollToItem(item);
    emit changed();
}

} // namespace solverscope
