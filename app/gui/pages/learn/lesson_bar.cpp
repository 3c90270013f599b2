#include "app/gui/pages/learn/lesson_bar.hpp"

#include "app/gui/pages/learn/slides.hpp"
#include "app/gui/views/view_choice.hpp"
#include "profiler/evidence/output_guard.hpp"
#include "widgets/controls/controls.hpp"

#include <QComboBox>
#include <QFileDialog>
#include <QShortcut>
#include <QTextDocument>

#include <algorithm>

namespace solverscope {

LessonBar::LessonBar(QWidget* parent)
    : QFrame(parent), m_title(new QComboBox), m_place(makeLabel({}, "muted")),
      m_text(makeParagraph({}, "prose")), m_choices(new QHBoxLayout),
      m_reply(makeParagraph({}, "prose")), m_back(makeButton("Back")),
      m_next(makeButton("Next", "primary")), m_tools(new QWidget) {
    setRole(m_title, "step");
    m_title->setAccessibleName("Step");
    m_title->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_title->setMaximumWidth(520);
    connect(m_title, &QComboBox::activated, this, &LessonBar::goTo);
    setRole(this, "lesson");
    setAccessibleName("Lesson");
    m_text->setObjectName("lessonText");
    m_reply->setObjectName("lessonReply");
    m_place->setObjectName("lessonPlace");
    m_place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QPushButton* leaveButton = makeButton("Leave the lesson");
    QPushButton* slides = makeButton("Slides…");
    slides->setToolTip("Save all the steps as a PDF");
    connect(slides, &QPushButton::clicked, this, &LessonBar::askAndSaveSlides);
    layOut(m_tools, makeRow({slides, leaveButton}));
    QLayout* header = makeRow({m_title, Gap{8}, {m_place, 1}, m_tools, m_back, m_next});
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
    connect(&m_saving, &LatestJob::failed, this, &LessonBar::failed);
    connect(&m_saving, &LatestJob::busyChanged, slides,
            [this, slides] { slides->setEnabled(!m_saving.busy()); });
    hide();
}

void LessonBar::start(const Lesson& lesson, const QStringList& paths, int step) {
    m_job.start([this, lesson, paths, step](const auto&, const auto&) {
        return [this, lesson, paths, step, steps = stepsOn(lesson, paths)] {
            m_lesson = lesson;
            m_title->clear();
            for (const LessonStep& each : steps) {
                m_title->addItem(each.title);
            }
            m_paths = paths;
            m_steps = steps;
            show();
            goTo(std::clamp(step, 1, static_cast<int>(steps.size())) - 1);
        };
    });
}

void LessonBar::leave() {
    m_job.cancel();
    m_lesson.reset();
    hide();
}

void LessonBar::hideTools() {
    m_tools->hide();
}

QString LessonBar::notesFile() const {
    return m_lesson && !m_lesson->ownSteps.empty() ? m_lesson->name : QString();
}

void LessonBar::askAndSaveSlides() {
    QFileDialog dialog(this, "Save the slides", {}, "PDF document (*.pdf)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("pdf");
    if (dialog.exec() == QDialog::Accepted) {
        m_saving.start([title = m_lesson->title, steps = m_steps,
                        file = dialog.selectedFiles().value(0)](const auto&, const auto&) {
            requireOutsideEvidence(file.toStdString());
            saveSlides(title, steps, file);
            return [] {};
        });
    }
}

QStringList LessonBar::arguments() const {
    if (!m_lesson) {
        return {};
    }
    return QStringList{"--lesson", m_lesson->name, "--step", QString::number(m_index + 1)} +
           absolutePaths(m_paths);
}

void LessonBar::goTo(int index) {
    m_index = index;
    const LessonStep& step = m_steps[index];
    m_title->setCurrentIndex(index);
    m_place->setText(QString("%1 of %2 · ").arg(index + 1).arg(m_steps.size()) + m_lesson->title);
    QTextDocument document;
    document.setDefaultFont(m_text->font());
    setStepText(document, step);
    m_text->setTextFormat(step.markdown ? Qt::RichText : Qt::PlainText);
    m_text->setText(step.markdown ? document.toHtml() : step.text);
    m_text->setVisible(!step.text.isEmpty());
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
