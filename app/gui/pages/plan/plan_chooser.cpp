#include "app/gui/pages/plan/plan_chooser.hpp"

#include "profiler/evidence/reader.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QComboBox>
#include <QFileInfo>

#include <algorithm>

namespace solverscope {

PlanChooser::PlanChooser(QWidget* parent)
    : QWidget(parent), m_combo(new QComboBox), m_description(makeParagraph({}, "muted")) {
    m_combo->setAccessibleName("Preset");
    m_combo->setFixedWidth(150);
    layOut(this, makeRow({makeLabel("Preset", "heading"), m_combo, {m_description, 1}}), {}, 10);
    add("custom",
        "Our solver beside the libraries, with the set-up timed. Drop a matrix on the window to "
        "use your own.",
        {{.cases = {{"poisson-128"}},
          .candidates = {"native", "petsc", "hypre", "cholmod", "pyamg"},
          .scopes = {Scope::Prepared},
          .preconditioners = {kJacobi}}});
    for (const Preset& preset : presets()) {
        const QString name = toQt(preset.plan.name);
        add(name, toQt(preset.description), {preset.plan, {"--preset", name}});
    }
    choose(0);
    connect(m_combo, &QComboBox::activated, this, &PlanChooser::choose);
}

void PlanChooser::choosePreset(const QString& name) {
    choose(m_combo->findText(toQt(presetPlan(name.toStdString()).name)));
}

void PlanChooser::chooseFile(const QString& file) {
    const QFileInfo info(file);
    const QString path = info.absoluteFilePath();
    NamedPlan read{readPlan(path.toStdString()), {"--plan", path}};
    const auto index =
        std::ranges::find(m_plans, read.arguments, &NamedPlan::arguments) - m_plans.begin();
    if (index == std::ssize(m_plans)) {
        add(info.fileName(), "The plan in " + path, std::move(read));
    } else {
        m_plans[index] = std::move(read);
    }
    choose(static_cast<int>(index));
}

const NamedPlan& PlanChooser::base() const {
    return m_plans[m_combo->currentIndex()];
}

bool PlanChooser::custom() const {
    return m_combo->currentIndex() == 0;
}

void PlanChooser::add(const QString& title, const QString& description, NamedPlan plan) {
    m_plans.push_back(std::move(plan));
    m_descriptions << description;
    m_combo->addItem(title);
    m_combo->setItemData(m_combo->count() - 1, plainTooltip(description), Qt::ToolTipRole);
}

void PlanChooser::choose(int index) {
    m_combo->setCurrentIndex(index);
    m_description->setText(m_descriptions[index]);
    emit chosen();
}

} // namespace solverscope
