#include "app/gui/pages/plan/settings_card.hpp"

#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QCheckBox>
#include <QFormLayout>
#include <QSpinBox>

#include <algorithm>

namespace solverscope {
namespace {

template <NamedEnum E>
QStringList namesOfAll() {
    return {EnumNames<E>::kNames.begin(), EnumNames<E>::kNames.end()};
}

/// Box i stands for all[i], here and in checkedValues.
template <class T>
void checkValues(const std::vector<QCheckBox*>& boxes, const std::vector<T>& all,
                 const std::vector<T>& chosen) {
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        boxes[i]->setChecked(std::ranges::count(chosen, all[i]) > 0);
    }
}

template <class T>
std::vector<T> checkedValues(const std::vector<QCheckBox*>& boxes, const std::vector<T>& all) {
    std::vector<T> chosen;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (boxes[i]->isChecked()) {
            chosen.push_back(all[i]);
        }
    }
    return chosen;
}

} // namespace

SettingsCard::SettingsCard(QWidget* parent) : QWidget(parent), m_form(new QFormLayout) {
    m_form->setVerticalSpacing(4);
    m_form->setRowWrapPolicy(QFormLayout::WrapAllRows);
    m_scopes = addChoices("Scopes", namesOfAll<Scope>(),
                          "What a solver may keep between calls.\napi: nothing\nsession: workspace "
                          "and handles\nprepared: also the operator, Jacobi and the output");
    m_preconditioners = addChoices("Preconditioners", namesOfAll<Preconditioner>(),
                                   "Jacobi is the inverse of the diagonal.");
    m_modes = addChoices("GPU modes", namesOfAll<Mode>(),
                         "Where a GPU solver's scalars and control flow live.");
    m_fused = addChoices("CPU kernels", {"fused", "unfused"},
                         "Whether the native solver's updates and reductions share passes.");
    m_rounds = addNumber("Rounds", 100'000, "A round times each candidate once.");
    m_passes = addNumber("Passes", 1000, "Each pass measures every row in a fresh process.");
    const Boxes extras = addChoices("Also record, outside timing", {"captures", "residuals"},
                                    "captures: each GPU row's CUDA calls, in a process of its own\n"
                                    "residuals: the norms behind the convergence plot");
    m_capture = extras[0];
    m_history = extras[1];

    QFrame* card = makeCard("Settings", {{m_form, 1}});
    card->layout()->setSpacing(12);
    layOut(this, makeColumn({card}));
}

void SettingsCard::showPlan(const Plan& plan) {
    checkValues(m_scopes, allValues<Scope>(), plan.scopes);
    checkValues(m_preconditioners, allValues<Preconditioner>(), plan.preconditioners);
    checkValues(m_modes, allValues<Mode>(), plan.modes);
    checkValues(m_fused, {true, false}, plan.fused);
    m_rounds->setValue(plan.rounds);
    m_passes->setValue(plan.passes);
    m_capture->setChecked(plan.capture);
    m_history->setChecked(plan.history);
    m_history->setEnabled(!plan.history); // No option turns off a preset's history.
    listPreconditioners();
}

void SettingsCard::fillPlan(Plan& plan) const {
    plan.scopes = checkedValues(m_scopes, allValues<Scope>());
    plan.preconditioners = checkedValues(m_preconditioners, allValues<Preconditioner>());
    plan.modes = checkedValues(m_modes, allValues<Mode>());
    plan.fused = checkedValues<bool>(m_fused, {true, false});
    plan.rounds = m_rounds->value();
    plan.passes = m_passes->value();
    plan.capture = m_capture->isChecked();
    plan.history = m_history->isChecked();
}

void SettingsCard::showOffer(const std::vector<Candidate>& candidates) {
    m_offer = candidates;
    listPreconditioners();
}

/// A checked preconditioner stays in the list even if no candidate offers it.
void SettingsCard::listPreconditioners() {
    for (const Preconditioner value : allValues<Preconditioner>()) {
        const auto offers = [value](const Candidate& candidate) {
            return std::ranges::count(candidate.preconditioners, value) > 0;
        };
        QCheckBox* box = m_preconditioners[static_cast<std::size_t>(value)];
        box->setHidden(!box->isChecked() && std::ranges::none_of(m_offer, offers));
    }
}

void SettingsCard::offerPasses(bool offered) {
    m_form->setRowVisible(m_passes, offered);
}

SettingsCard::Boxes SettingsCard::addChoices(const QString& title, const QStringList& names,
                                             const QString& meaning) {
    constexpr int kAcross = 3;
    auto* grid = new QGridLayout;
    grid->setSpacing(6);
    grid->setContentsMargins(0, 0, 0, 4);
    Boxes boxes;
    for (const QString& name : names) {
        auto* box = new QCheckBox(name);
        box->setAccessibleName(title + ": " + name);
        box->setToolTip(plainTooltip(meaning));
        connect(box, &QCheckBox::toggled, this, &SettingsCard::changed);
        const auto place = static_cast<int>(boxes.size());
        grid->addWidget(box, place / kAcross, place % kAcross);
        boxes.push_back(box);
    }
    for (int column = 0; column < kAcross; ++column) {
        grid->setColumnMinimumWidth(column, 90);
        grid->setColumnStretch(column, 1);
    }
    m_form->addRow(makeLabel(title, "muted"), grid);
    return boxes;
}

QSpinBox* SettingsCard::addNumber(const QString& title, int most, const QString& meaning) {
    auto* number = new QSpinBox;
    number->setRange(1, most);
    number->setFixedWidth(100);
    number->setAccessibleName(title);
    number->setToolTip(plainTooltip(meaning));
    connect(number, &QSpinBox::valueChanged, this, &SettingsCard::changed);
    m_form->addRow(makeLabel(title, "muted"), number);
    return number;
}

} // namespace solverscope
