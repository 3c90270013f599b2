#include "app/gui/pages/learn/lesson_bar.hpp"

#include "app/gui/views/view_choice.hpp"
#include "widgets/controls/controls.hpp"

#include <QShortcut>

#include <algorithm>

namespace solverscope {

LessonBar::LessonBar(QWidget* parent)
    : QFrame(parent), m_title(makeLabel({}, "step")), m_place(makeLabel({}, "muted")),
      m_text(makeParagraph({}, "prose")), m_choices(new QHBoxLayout),
      m_reply(makeParagraph({}, "prose")), m_back(makeButton("Back")),
      m_next(makeButton("Next", "primary")) {
    setRole(this, "lesson");
    setAccessibleName("Lesson");
    m_text->setObjectName("lessonText");
    m_reply->setObjectName("lessonReply");
    m_place->setObjectName("lessonPlace");
    m_place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QPushButton* leaveButton = makeButton("Leave the lesson");
    QLayout* header = makeRow({m_title, Gap{8}, {m_place, 1}, leaveButton, m_back, m_next});
    layOut(this, makeColumn({header, m_text, m_choices, m_reply}), {16, 6, 16, 10}, 4);

    // A presenter's remote control sends these keys.
    for (const auto& [button, key] :
         {std::pair{m_back, Qt::Key_PageUp}, {m_next, Qt::Key_PageDown}}) {
        button->setToolTip(QKeySequence(key).toString(QKeySequence::NativeText));
        new QShortcut(key, button, button, &QPushButton::click);
    }
    connect(leaveButton, &QPushButton::clicked, this, &LessonBar::leave);
    connect(m_back, &QPushButton::clicked, this, [this] { goTo(m_index - 1); });
    connect(m_next, &QPushButton::clicked, this, [this] {
        if (m_index + 1 < std::ssize(m_steps)) {
            goTo(m_index + 1);
        } else {
            emit finished(m_lesson->name);
            leave();
        }
    });
    connect(&m_job, &LatestJob::failed, this, &LessonBar::failed);
    hide();
}

void LessonBar::start(const Lesson& lesson, const QStringList& paths, int step) {
    m_job.start([this, &lesson, paths, step](const auto&, const auto&) {
        return [this, &lesson, paths, step,
                steps =
                    lessonSteps(lesson, loadLessonData(paths.isEmpty() ? lesson.samples : paths))] {
            m_lesson = &lesson;
            m_paths = paths;
            m_steps = steps;
            show();
            goTo(std::clamp(step, 1, static_cast<int>(steps.size())) - 1);
        };
    });
}

void LessonBar::leave() {
    m_job.cancel();
    m_lesson = nullptr;
    hide();
}

QStringList LessonBar::arguments() const {
    if (m_lesson == nullptr) {
        return {};
    }
    return QStringList{"--lesson", m_lesson->name, "--step", QString::number(m_index + 1)} +
           absolutePaths(m_paths);
}

void LessonBar::goTo(int index) {
    m_index = index;
    const LessonStep& step = m_steps[index];
    m_title->setText(step.title);
    m_place->setText(QString("%1 of %2 · ").arg(index + 1).arg(m_steps.size()) + m_lesson->title);
    m_text->setText(step.text);
    m_back->setEnabled(index > 0);
    m_next->setText(index + 1 < std::ssize(m_steps) ? "Next" : "Finish");
    m_next->setAccessibleName(m_next->text());
    offerChoices(step.choices);
    emit sceneWanted(step.scene);
}

void LessonBar::offerChoices(const std::vector<LessonChoice>& choices) {
    while (const QLayoutItem* item = m_choices->takeAt(0)) {
        delete item->widget();
        delete item;
    }
    m_reply->clear();
    m_reply->setVisible(!choices.empty());
    for (const LessonChoice& choice : choices) {
        QPushButton* button = makeButton(QString(choice.text).replace('&', "&&"), "toggle");
        button->setCheckable(true);
        button->setAutoExclusive(true);
        connect(button, &QPushButton::clicked, this, [this, choice] {
            m_reply->setText((choice.right ? "✓ Right. " : "✕ No. ") + choice.reply);
        });
        m_choices->addWidget(button);
    }
    m_choices->addStretch();
}

} // namespace solverscope
