#include "app/gui/pages/plan/settings_card.hpp"

#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QCheckBox>
#include <QFormLayout>
#include <QSpinBox>

#include <algorithm>

namespace solverscope {
namespace {

constexpr int kBoxesAcross = 2;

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
    m_preconditionerGrid = addGrid("Preconditioners");
    listPreconditioners(Candidate().preconditioners);
    m_modes = addChoices("GPU modes", namesOfAll<Mode>(),
                         "Where a GPU solver's scalars and control flow live.");
    m_fused = addChoices("CPU kernels", {"fused", "unfused"},
                         "Whether the native solver's updates and reductions share passes.");
    m_rounds = makeNumber("Rounds", 100'000,
                          "A round times each candidate once.\nFitted, which is 0: up to 30, and "
                          "fewer where a solve is slow.");
    m_rounds->setMinimum(0);
    m_rounds->setSpecialValueText("Fitted");
    m_passes = makeNumber("Passes", 1000, "Each pass measures every row in a fresh process.");
    m_form->addRow(
        makeRow({m_rounds->parentWidget(), Gap{6}, m_passes->parentWidget(), Stretch{1}}));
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
    listPreconditioners(plan.preconditioners);
    checkValues(m_preconditioners, m_preconditionerNames, plan.preconditioners);
    checkValues(m_modes, allValues<Mode>(), plan.modes);
    checkValues(m_fused, {true, false}, plan.fused);
    m_rounds->setValue(plan.rounds.value_or(0));
    m_passes->setValue(plan.passes);
    m_capture->setChecked(plan.capture);
    m_history->setChecked(plan.history);
    listPreconditioners({});
}

void SettingsCard::fillPlan(Plan& plan) const {
    plan.scopes = checkedValues(m_scopes, allValues<Scope>());
    plan.preconditioners = checkedValues(m_preconditioners, m_preconditionerNames);
    plan.modes = checkedValues(m_modes, allValues<Mode>());
    plan.fused = checkedValues<bool>(m_fused, {true, false});
    plan.rounds = m_rounds->value() > 0 ? std::optional(m_rounds->value()) : std::nullopt;
    plan.passes = m_passes->value();
    plan.capture = m_capture->isChecked();
    plan.history = m_history->isChecked();
}

void SettingsCard::showOffer(const std::vector<Candidate>& candidates) {
    m_offer.clear();
    std::vector<std::string> names;
    // The preconditioners of a solver that has its own are chosen in a variant.
    for (const Candidate& candidate : candidates) {
        if (!candidate.ownPreconditioner) {
            m_offer.push_back(candidate);
            std::ranges::copy(candidate.preconditioners, std::back_inserter(names));
        }
    }
    listPreconditioners(names);
}

void SettingsCard::listPreconditioners(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        if (std::ranges::count(m_preconditionerNames, name) == 0) {
            m_preconditionerNames.push_back(name);
            m_preconditioners.push_back(addBox(m_preconditionerGrid, "Preconditioners", toQt(name),
                                               "For the candidates that have none of their "
                                               "own.\nJacobi is the inverse of the diagonal."));
        }
    }
    for (std::size_t i = 0; i < m_preconditioners.size(); ++i) {
        const auto offers = [&](const Candidate& candidate) {
            return std::ranges::count(candidate.preconditioners, m_preconditionerNames[i]) > 0;
        };
        QCheckBox* box = m_preconditioners[i];
        box->setHidden(!box->isChecked() && std::ranges::none_of(m_offer, offers));
    }
}

void SettingsCard::offerPasses(bool offered) {
    m_passes->parentWidget()->setVisible(offered);
}

QGridLayout* SettingsCard::addGrid(const QString& title) {
    auto* holder = new QWidget;
    auto* grid = new QGridLayout;
    layOut(holder, grid, {0, 0, 0, 4}, 6);
    for (int column = 0; column < kBoxesAcross; ++column) {
        grid->setColumnMinimumWidth(column, 90);
        grid->setColumnStretch(column, 1);
    }
    m_form->addRow(makeLabel(title, "muted"), holder);
    return grid;
}

QCheckBox* SettingsCard::addBox(QGridLayout* grid, const QString& title, const QString& name,
                                const QString& meaning) {
    auto* box = new QCheckBox(QString(name).replace('&', "&&"));
    box->setAccessibleName(title + ": " + name);
    box->setToolTip(plainTooltip(meaning));
    connect(box, &QCheckBox::toggled, this, &SettingsCard::changed);
    const int place = grid->count();
    grid->addWidget(box, place / kBoxesAcross, place % kBoxesAcross);
    return box;
}

SettingsCard::Boxes SettingsCard::addChoices(const QString& title, const QStringList& names,
                                             const QString& meaning) {
    QGridLayout* grid = addGrid(title);
    Boxes boxes;
    for (const QString& name : names) {
        boxes.push_back(addBox(grid, title, name, meaning));
    }
    return boxes;
}

/// Its parent holds it below its title.
QSpinBox* SettingsCard::makeNumber(const QString& title, int most, const QString& meaning) {
    auto* number = new QSpinBox;
    number->setRange(1, most);
    number->setFixedWidth(90);
    number->setAccessibleName(title);
    number->setToolTip(plainTooltip(meaning));
    connect(number, &QSpinBox::valueChanged, this, &SettingsCard::changed);
    layOut(new QWidget(this), makeColumn({makeLabel(title, "muted"), number}), {0, 0, 0, 4}, 4);
    return number;
}

} // namespace solverscope
