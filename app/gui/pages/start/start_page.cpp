#include "app/gui/pages/start/start_page.hpp"

#include "app/gui/pages/start/entry_list.hpp"
#include "app/gui/pages/start/machine_card.hpp"
#include "profiler/model/plan.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"
#include "widgets/style/theme.hpp"

#include <QDateTime>
#include <QDir>

#include <utility>

namespace solverscope {
namespace {

constexpr const char* kRecentKey = "start/recent";
constexpr int kMostRecent = 12;

} // namespace

StartPage::StartPage(QWidget* parent)
    : QWidget(parent), m_samples(bundledSamples()),
      m_quick(makeButton("Run the quick campaign", "primary")),
      m_sampleList(new EntryList("Samples")), m_recentList(new EntryList("Recent")),
      m_noneRecent(makeParagraph("Evidence and traces that you open are listed here.", "muted")),
      m_machine(new MachineCard) {
    QFrame* samples = makeCard(m_samples.empty() ? "The samples are not installed"
                                                 : "Samples: real runs that need no GPU to explore",
                               {m_sampleList});
    auto* cards = new QGridLayout;
    cards->setSpacing(8);
    cards->addWidget(samples, 0, 0, 2, 1);
    cards->addWidget(m_machine, 0, 1);
    cards->addWidget(makeCard("Recent", {m_noneRecent, m_recentList}), 1, 1);
    cards->setColumnStretch(0, 6);
    cards->setColumnStretch(1, 5);
    cards->setRowStretch(1, 1);

    QLabel* question = makeLabel("Is this solver really faster, and why?", "hero");
    QLabel* purpose = makeParagraph("Measure solvers beside their peers, check every answer, and "
                                    "open the traces that explain the difference.",
                                    "prose");
    layOut(this, makeColumn({question, purpose, Gap{2}, makeActions(), Gap{8}, {cards, 1}}),
           {0, 14, 0, 0}, 10);

    for (const Sample& sample : m_samples) {
        m_sampleList->addEntry(sample.title, sample.description);
    }
    connect(m_sampleList, &EntryList::chosen, this,
            [this](int row) { emit sceneWanted(m_samples[row].scene); });
    connect(m_recentList, &EntryList::chosen, this,
            [this](int row) { emit sceneWanted(sceneAt({m_recent[row]})); });
}

void StartPage::remember(const QStringList& paths) {
    QSettings settings = windowSettings();
    QStringList recent;
    for (const QString& path : paths) {
        if (!isSample(path)) {
            recent << QDir::cleanPath(QFileInfo(path).absoluteFilePath());
        }
    }
    recent << settings.value(kRecentKey).toStringList();
    recent.removeDuplicates();
    if (settings.value(kRecentKey).toStringList() != recent.mid(0, kMostRecent)) {
        settings.setValue(kRecentKey, recent.mid(0, kMostRecent));
    }
}

void StartPage::setMeasuring(bool measuring) {
    m_quick->setEnabled(!measuring);
    m_machine->setMeasuring(measuring);
}

bool StartPage::busy() const {
    return m_labelling.busy() || m_machine->busy();
}

void StartPage::showEvent(QShowEvent* /*event*/) {
    listRecent();
    if (!std::exchange(m_labelled, true)) {
        labelSamples();
    }
}

QLayout* StartPage::makeActions() {
    m_quick->setToolTip(plainTooltip(toQt(presets().front().description)));
    QPushButton* evidence = makeButton("Open evidence…");
    QPushButton* traces = makeButton("Open traces…");
    connect(m_quick, &QPushButton::clicked, this, &StartPage::quickWanted);
    connect(evidence, &QPushButton::clicked, this, &StartPage::folderWanted);
    connect(traces, &QPushButton::clicked, this, &StartPage::tracesWanted);
    QLayout* row = makeRow(
        {m_quick,
         evidence,
         traces,
         {makeLabel("or drop evidence, traces or a matrix anywhere on the window", "muted"), 1}});
    row->setSpacing(8);
    return row;
}

void StartPage::listRecent() {
    m_recent = windowSettings().value(kRecentKey).toStringList();
    m_recent.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    m_recentList->clear();
    for (const QString& path : m_recent) {
        const QFileInfo file(path);
        m_recentList->addEntry(file.fileName(), file.path());
        m_recentList->setRemark(m_recentList->count() - 1,
                                (file.isDir() ? "evidence, " : "trace, ") +
                                    file.lastModified().toString("yyyy-MM-dd HH:mm"));
    }
    m_noneRecent->setVisible(m_recent.isEmpty());
}

void StartPage::labelSamples() {
    m_labelling.start([this, samples = m_samples](const std::stop_token& stop, const auto&) {
        QStringList labels;
        for (const Sample& sample : samples) {
            try {
                labels << (stop.stop_requested() ? QString() : hardwareOf(sample));
            } catch (const std::exception&) {
                labels << "cannot be read"; // Opening it says why.
            }
        }
        return [this, labels] {
            for (int row = 0; row < labels.size(); ++row) {
                m_sampleList->setRemark(row, labels[row]);
            }
        };
    });
}

} // namespace solverscope
