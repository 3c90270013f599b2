#include "app/gui/pages/plan/sides_row.hpp"

#include "profiler/system/shell_words.hpp"
#include "solverscope/error.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLineEdit>

namespace solverscope {

SidesRow::SidesRow(QWidget* parent)
    : QWidget(parent), m_workers(new QWidget), m_variants(new QWidget),
      m_baselineVariant(new QComboBox), m_currentVariant(new QComboBox), m_phase(new QComboBox),
      m_solves(new QSpinBox), m_budget(new QDoubleSpinBox),
      m_simultaneous(new QCheckBox("Simultaneous")), m_seconds(new QSpinBox) {
    auto* workers = new QHBoxLayout;
    layOut(m_workers, workers);
    m_baseline = addWorker(workers, "Baseline", "A worker's command; none: a self-test");
    m_current = addWorker(workers, "Current", {});
    makeVariantChoice();
    m_budget->setAccessibleName("Budget");
    m_budget->setToolTip("The slowdown that counts as a regression");
    m_budget->setDecimals(1);
    m_budget->setRange(0.1, 100);
    m_budget->setSuffix("%");
    m_budget->setValue(100 * VerdictRules().maxRegression);
    m_simultaneous->setAccessibleName("Simultaneous");
    m_simultaneous->setToolTip("Widen the intervals, so that they hold for all rows at once");
    m_simultaneous->setChecked(VerdictRules().simultaneous);
    m_seconds->setAccessibleName("Time limit of the A/B");
    m_seconds->setToolTip("The A/B ends when its verdict is clear, or else after this time");
    m_seconds->setRange(0, 999'999);
    m_seconds->setSingleStep(30);
    m_seconds->setSuffix(" s");
    m_seconds->setSpecialValueText("Default");
    layOut(this, makeRow({{m_workers, 1},
                          {m_variants, 1},
                          Stretch{},
                          makeLabel("Budget", "muted"),
                          m_budget,
                          makeLabel("Time limit", "muted"),
                          m_seconds,
                          m_simultaneous}));
    connect(m_budget, &QDoubleSpinBox::valueChanged, this, &SidesRow::changed);
    connect(m_seconds, &QSpinBox::valueChanged, this, &SidesRow::changed);
    connect(m_simultaneous, &QCheckBox::toggled, this, &SidesRow::changed);
}

AbChoice SidesRow::choice() const {
    AbChoice ab{
        m_baseline->text().trimmed(),
        m_current->text().trimmed(),
        {.maxRegression = m_budget->value() / 100, .simultaneous = m_simultaneous->isChecked()}};
    if (m_seconds->value() > 0) {
        ab.seconds = m_seconds->value();
    }
    if (m_variants->isHidden()) {
        return ab;
    }
    if (m_sides.empty()) {
        throw Error("add the two variants");
    }
    ab.variants = {m_sides[m_baselineVariant->currentIndex()],
                   m_sides[m_currentVariant->currentIndex()]};
    ab.rules.phase = allValues<JudgedPhase>()[m_phase->currentIndex()];
    ab.rules.solves = m_solves->value();
    return ab;
}

void SidesRow::showKind(CampaignKind kind, std::vector<Variant> sides) {
    const bool wasOffered = !m_variants->isHidden();
    setVisible(kind != CampaignKind::Candidates);
    m_workers->setVisible(kind == CampaignKind::TwoWorkers);
    m_variants->setVisible(kind == CampaignKind::TwoVariants);
    m_simultaneous->setVisible(kind != CampaignKind::TwoCommands);
    if (sides == m_sides) {
        return;
    }
    m_sides = std::move(sides);
    int usual = 0;
    for (QComboBox* combo : {m_baselineVariant, m_currentVariant}) {
        const QSignalBlocker quiet(combo);
        const QString chosen = combo->currentText();
        combo->clear();
        for (const Variant& side : m_sides) {
            combo->addItem(toQt(side.name));
        }
        const int kept = wasOffered ? combo->findText(chosen) : -1;
        combo->setCurrentIndex(kept >= 0 ? kept : std::min(usual, combo->count() - 1));
        ++usual;
    }
}

void SidesRow::makeVariantChoice() {
    m_baselineVariant->setAccessibleName("Baseline variant");
    m_currentVariant->setAccessibleName("Current variant");
    for (QComboBox* combo : {m_baselineVariant, m_currentVariant}) {
        combo->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        combo->setToolTip(
            "The other checked candidates and variants run on both sides, as controls");
        connect(combo, &QComboBox::currentIndexChanged, this, &SidesRow::changed);
    }
    m_phase->setAccessibleName("Phase");
    m_phase->addItems({"the solve", "the set-up", "the total"});
    m_solves->setAccessibleName("Solves in the total");
    m_solves->setToolTip("The total is the set-up and this many solves");
    m_solves->setRange(1, 1'000'000'000);
    m_solves->setPrefix("Solves: ");
    m_solves->setFixedWidth(140);
    layOut(m_variants, makeRow({makeLabel("Baseline", "muted"),
                                {m_baselineVariant, 1},
                                makeLabel("Current", "muted"),
                                {m_currentVariant, 1},
                                makeLabel("Judge", "muted"),
                                m_phase,
                                m_solves}));
    m_solves->hide();
    connect(m_solves, &QSpinBox::valueChanged, this, &SidesRow::changed);
    connect(m_phase, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_solves->setVisible(allValues<JudgedPhase>()[index] == JudgedPhase::Total);
        emit changed();
    });
}

void SidesRow::showRemote(bool remote) {
    m_current->setPlaceholderText(remote ? "Its command on the remote machine"
                                         : "This build's worker");
    for (QPushButton* choose : findChildren<QPushButton*>()) {
        choose->setEnabled(!remote);
    }
}

QLineEdit* SidesRow::addWorker(QHBoxLayout* layout, const QString& title,
                               const QString& whenEmpty) {
    auto* command = new QLineEdit;
    command->setAccessibleName(title);
    command->setPlaceholderText(whenEmpty);
    QPushButton* choose = makeButton("…");
    choose->setAccessibleName("Choose: " + title);
    connect(command, &QLineEdit::textChanged, this, &SidesRow::changed);
    connect(choose, &QPushButton::clicked, this, [this, command, title] {
        const QString file = QFileDialog::getOpenFileName(this, title + " worker");
        if (!file.isEmpty()) {
            command->setText(toQt(joinWords(std::vector{file.toStdString()})));
        }
    });
    layout->addWidget(makeLabel(title, "muted"));
    layout->addWidget(command, 1);
    layout->addWidget(choose);
    return command;
}

} // namespace solverscope
