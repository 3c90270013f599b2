#include "app/gui/pages/plan/matrix_card.hpp"

#include "app/gui/jobs/matrix_survey.hpp"
#include "solverscope/problems.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QFileDialog>
#include <QLocale>
#include <QMenu>

namespace solverscope {
namespace {

constexpr int kLongestFileName = 200;
constexpr const char* kFactTitles =
    "Unknowns\nNonzero entries\nPer row\nBandwidth\nDiagonal\nDominant diagonal";

QString groupedText(qlonglong count) {
    return QLocale(QLocale::English).toString(count);
}

/// One line for each of kFactTitles.
QStringList factValues(const MatrixSurvey& survey) {
    const QString lowest = QString::number(survey.lowestDiagonal, 'g', 3);
    const QString highest = QString::number(survey.highestDiagonal, 'g', 3);
    const double percent = std::clamp(100.0 * survey.dominantRows / survey.n, 0.1, 99.9);
    return {groupedText(survey.n),
            groupedText(survey.entries),
            QString("%1 to %2, median %3")
                .arg(survey.shortestRow)
                .arg(survey.longestRow)
                .arg(survey.medianRow),
            groupedText(survey.bandwidth),
            lowest == highest ? lowest : lowest + " to " + highest,
            survey.dominantRows == survey.n ? "in every row"
            : survey.dominantRows == 0
                ? "in no row"
                : "in " + QString::number(percent, 'g', 3) + "% of the rows"};
}

QString shortFileName(const QLabel& label, const std::string& path, int width) {
    return label.fontMetrics().elidedText(QFileInfo(toQt(path)).fileName(), Qt::ElideMiddle, width);
}

} // namespace

MatrixCard::MatrixCard(QWidget* footer, QWidget* parent)
    : QWidget(parent), m_name(makeLabel({}, "heading")), m_pattern(new PatternView),
      m_facts(new QWidget), m_values(makeLabel({})), m_message(makeParagraph({})),
      m_rhs(makeLabel({})), m_rhsMenu(makeButton("Change", "menu")) {
    m_values->setObjectName("matrixFacts");
    m_values->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_message->setObjectName("matrixMessage");
    m_message->setAlignment(Qt::AlignTop);
    m_message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (QLabel* label : {m_name, m_values, m_rhs}) {
        label->setMinimumWidth(1);
    }
    m_facts->setToolTip(
        "A row's diagonal is dominant if it is at least the sum of the other magnitudes");
    layOut(m_facts, makeRow({makeLabel(kFactTitles, "muted"), {m_values, 1}}), {}, 10);
    QFrame* card =
        makeCard({}, {m_name, {m_pattern, 1}, {m_message, 1}, m_facts, makeRhsRow(), footer});
    layOut(this, makeColumn({card}));
    setMinimumWidth(310);
    connect(&m_reading, &LatestJob::failed, this,
            [this](const QString& reason) { showMessage(reason, "problem"); });
}

void MatrixCard::showCase(const CaseSource& source) {
    const bool other = source.matrix != m_source.matrix;
    m_source = source;
    if (other) {
        m_name->setText(shortFileName(*m_name, source.matrix, kLongestFileName + 60));
        m_name->setToolTip(plainTooltip(toQt(source.matrix)));
        reread();
    }
    showRhs();
}

void MatrixCard::reread() {
    m_reading.cancel();
    m_holdsRhs.reset();
    m_due = !isCostlyBuiltInCase(m_source.matrix);
    showMessage(!m_due        ? "This case is too large to build just for a picture."
                : m_measuring ? "It will be read once the campaign has ended."
                              : "Reading…",
                "muted");
    readIfDue();
}

void MatrixCard::setMeasuring(bool measuring) {
    m_measuring = measuring;
    readIfDue();
}

void MatrixCard::showEvent(QShowEvent* /*event*/) {
    readIfDue();
}

QLayout* MatrixCard::makeRhsRow() {
    m_rhs->setObjectName("rightHandSide");
    m_rhsMenu->setAccessibleName("Right-hand side");
    auto* menu = new QMenu(m_rhsMenu);
    m_rhsMenu->setMenu(menu);
    menu->addAction("From a file…", this, [this] {
        const QString file = QFileDialog::getOpenFileName(this, "The right-hand side",
                                                          QFileInfo(toQt(m_source.matrix)).path());
        if (!file.isEmpty()) {
            emit rhsChosen(file.toStdString());
        }
    });
    menu->addAction("The default", this, [this] { emit rhsChosen(std::nullopt); });
    return makeRow({makeLabel("b =", "muted"), {m_rhs, 1}, m_rhsMenu});
}

void MatrixCard::readIfDue() {
    if (!m_due || m_measuring || !isVisible()) {
        return;
    }
    m_due = false;
    m_reading.start([this, matrix = m_source.matrix](const std::stop_token&, const auto&) {
        return [this, survey = surveyCase(matrix)] { showSurvey(survey); };
    });
}

void MatrixCard::showSurvey(const MatrixSurvey& survey) {
    m_pattern->setPattern(survey.pattern);
    m_values->setText(factValues(survey).join('\n'));
    m_holdsRhs = survey.holdsRhs;
    m_message->hide();
    m_pattern->show();
    m_facts->show();
    showRhs();
}

void MatrixCard::showMessage(const QString& text, const char* role) {
    m_pattern->hide();
    m_facts->hide();
    m_message->setText(text);
    setRole(m_message, role);
    m_message->show();
}

void MatrixCard::showRhs() {
    m_rhs->setText(m_source.rhs ? shortFileName(*m_rhs, *m_source.rhs, kLongestFileName - 20)
                   : isBuiltInCase(m_source.matrix) ? "A·x, for a random x"
                   : !m_holdsRhs                    ? "the file's own, or A·1"
                   : *m_holdsRhs                    ? "the file's own"
                                                    : "A·1, as the file has none");
    m_rhs->setToolTip(plainTooltip(toQt(m_source.rhs.value_or("The right-hand side"))));
}

} // namespace solverscope
