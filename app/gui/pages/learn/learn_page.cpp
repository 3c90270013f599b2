#include "app/gui/pages/learn/learn_page.hpp"

#include "app/gui/jobs/run_arguments.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"
#include "widgets/style/theme.hpp"

#include <QFileDialog>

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
    QPushButton* own = makeButton("Open your own lesson…");
    own->setToolTip("A Markdown file. Bookmark (Ctrl+B) adds the view in sight to one as a step.");
    connect(own, &QPushButton::clicked, this, [this] {
        const QString file =
            QFileDialog::getOpenFileName(this, "Open a lesson", {}, "Markdown (*.md)");
        if (!file.isEmpty()) {
            emit fileWanted(file);
        }
    });
    layout->addWidget(own, 0, Qt::AlignLeft);
    layout->addStretch();
    showFinished();
}

void LearnPage::setMeasuring(bool measuring) {
    for (QPushButton* button : m_measureButtons) {
        button->setEnabled(!measuring);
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
    connect(start, &QPushButton::clicked, this, [this, &lesson] { emit lessonWanted(lesson); });
    QPushButton* measure = m_measureButtons.emplace_back(makeButton("Measure it first"));
    measure->setAccessibleName("Measure: " + lesson.title);
    QStringList commands{"It needs " + lesson.needs};
    for (const QStringList& arguments : lesson.runs) {
        commands << commandText(arguments);
    }
    measure->setToolTip(plainTooltip(commands.join('\n')));
    connect(measure, &QPushButton::clicked, this,
            [this, &lesson] { emit measurementWanted(lesson); });
    QLabel* mark = m_marks[lesson.name] = makeLabel({}, "muted");
    mark->setObjectName("finished-" + lesson.name);

    QLayout* words =
        makeColumn({makeLabel(QString("%1  ").arg(m_marks.size()) + lesson.title, "step"),
                    makeParagraph(lesson.summary, "muted")});
    QLayout* row = makeRow({{words, 1}, mark, measure, start});
    row->setSpacing(8);
    QFrame* card = makeCard({}, {row});
    measure->setVisible(!lesson.runs.isEmpty());
    card->layout()->setContentsMargins(16, 8, 16, 8);
    return card;
}

void LearnPage::showFinished() {
    const QStringList names = windowSettings().value(kFinishedLessonsKey).toStringList();
    for (const auto& [name, mark] : m_marks.asKeyValueRange()) {
        mark->setText(names.contains(name) ? "✓ Finished" : "");
    }
}

} // namespace solverscope
