#include "app/gui/pages/plan/tune_box.hpp"

#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QComboBox>
#include <QSpinBox>

namespace solverscope {

TuneBox::TuneBox(QWidget* parent)
    : QWidget(parent), m_solves(new QSpinBox), m_seconds(new QSpinBox), m_solvers(new QComboBox),
      m_tune(makeButton("Tune", "primary")) {
    m_solves->setAccessibleName("Solves to tune for");
    m_solves->setToolTip("How many solves share one set-up");
    m_solves->setRange(1, 1'000'000'000);
    m_solves->setPrefix("Solves: ");
    m_seconds->setAccessibleName("Time limit");
    m_seconds->setToolTip("The seconds within which tuning ends; 0 for no limit");
    m_seconds->setRange(0, 10'000'000);
    m_seconds->setSingleStep(30);
    m_seconds->setSuffix(" s at most");
    m_seconds->setSpecialValueText("No time limit");
    m_solvers->setAccessibleName("Solvers to tune");
    m_solvers->setToolTip("Your variants and Python solvers are tried in either case");
    m_solvers->addItems({"Every solver", "The checked ones"});

    auto* grid = new QGridLayout;
    grid->addWidget(makeLabel("Find the fastest solver for it", "heading"), 0, 0, 1, 2);
    int place = 2;
    for (QWidget* part : std::initializer_list<QWidget*>{m_solves, m_seconds, m_solvers, m_tune}) {
        part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(part, place / 2, place % 2);
        grid->setColumnStretch(place++ % 2, 1);
    }
    layOut(this, grid, {0, 2, 0, 0}, 6);

    connect(m_solves, &QSpinBox::valueChanged, this, &TuneBox::changed);
    connect(m_seconds, &QSpinBox::valueChanged, this, &TuneBox::changed);
    connect(m_solvers, &QComboBox::currentIndexChanged, this, &TuneBox::changed);
    connect(m_tune, &QPushButton::clicked, this, &TuneBox::tuneWanted);
}

TuneChoice TuneBox::choice() const {
    return {m_solves->value(),
            m_seconds->value() > 0 ? std::optional(m_seconds->value()) : std::nullopt,
            m_solvers->currentIndex() == 0};
}

void TuneBox::showCommand(const QString& command, const QString& problem) {
    m_tune->setEnabled(problem.isEmpty());
    m_tune->setToolTip(plainTooltip(problem.isEmpty() ? command : problem));
}

} // namespace solverscope
