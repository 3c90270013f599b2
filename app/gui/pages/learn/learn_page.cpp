#include "app/gui/pages/learn/learn_page.hpp"

#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"
#include "widgets/style/theme.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <utility>

namespace solverscope {
namespace {

constexpr const char* kFinishedLessonsKey = "learn/finished";

} // namespace

LearnPage::LearnPage(QWidget* parent) : QWidget(parent) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    layout->addWidget(makeLabel("Learn", "title"));
    layout->addWidget(makeParagraph(
        "Each lesson takes a few minutes and drives the real views, which stay yours to explore. "
        "Its numbers come from the data: the samples, or a short campaign of your own. F5 presents "
        "it in large type.",
        "muted"));
    for (const Lesson& lesson : lessons()) {
        layout->addWidget(makeLessonCard(lesson));
    }
    layout->addStretch();
    showFinished();
}

void LearnPage::setMeasuring(bool measuring) {
    for (QPushButton* button : m_measureButtons) {
        button->setEnabled(!measuring);
    }
}

void LearnPage::takeOutcome(const CampaignOutcome& outcome) {
    if (m_measured == nullptr) {
        return;
    }
    // A failed gate or an inconclusive verdict may be just what the lesson is about.
    if (outcome.cancelled || !outcome.problem.isEmpty()) {
        m_measured = nullptr;
    } else if (m_folders.size() < m_measured->runs.size()) {
        measureNext();
    } else {
        emit lessonWanted(*std::exchange(m_measured, nullptr), m_folders);
    }
}

void LearnPage::markFinished(const QString& lessonName) {
    QSettings settings = windowSettings();
    QStringList names = settings.value(kFinishedLessonsKey).toStringList() << lessonName;
    names.removeDuplicates();
    settings.setValue(kFinishedLessonsKey, names);
    showFinished();
}

QWidget* LearnPage::makeLessonCard(const Lesson& lesson) {
    QPushButton* start = makeButton("Start", "primary");
    start->setAccessibleName("Start: " + lesson.title);
    connect(start, &QPushButton::clicked, this, [this, &lesson] { emit lessonWanted(lesson, {}); });
    QPushButton* measure = m_measureButtons.emplace_back(makeButton("Measure it first"));
    measure->setAccessibleName("Measure: " + lesson.title);
    QStringList commands{"It needs " + lesson.needs};
    for (const QStringList& arguments : lesson.runs) {
        commands << commandText(arguments);
    }
    measure->setToolTip(plainTooltip(commands.join('\n')));
    connect(measure, &QPushButton::clicked, this, [this, &lesson] {
        m_measured = &lesson;
        m_folders.clear();
        measureNext();
    });
    QLabel* mark = m_marks[lesson.name] = makeLabel({}, "muted");
    mark->setObjectName("finished-" + lesson.name);

    auto* words = new QVBoxLayout;
    words->addWidget(makeLabel(QString("%1  ").arg(m_marks.size()) + lesson.title, "step"));
    words->addWidget(makeParagraph(lesson.summary, "muted"));
    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addLayout(words, 1);
    row->addWidget(mark);
    row->addWidget(measure);
    row->addWidget(start);
    QFrame* card = makeCard();
    static_cast<QVBoxLayout*>(card->layout())->addLayout(row);
    card->layout()->setContentsMargins(16, 16, 16, 16);
    return card;
}

void LearnPage::showFinished() {
    const QStringList names = windowSettings().value(kFinishedLessonsKey).toStringList();
    for (const auto& [name, mark] : m_marks.asKeyValueRange()) {
        mark->setText(names.contains(name) ? "✓ Finished" : "");
    }
}

void LearnPage::measureNext() {
    const QStringList arguments = m_measured->runs[m_folders.size()];
    m_folders << freshEvidenceFolder();
    emit runRequested({arguments + QStringList{"--output", m_folders.back()}, m_folders.back()});
}

} // namespace solverscope
