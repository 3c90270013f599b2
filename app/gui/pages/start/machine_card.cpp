#include "app/gui/pages/start/machine_card.hpp"

#include "profiler/model/checkup.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"
#include "widgets/style/theme.hpp"

#include <QDateTime>
#include <QFormLayout>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace solverscope {
namespace {

constexpr const char* kDoctorAnswerKey = "doctor/checks";
constexpr const char* kDoctorTimeKey = "doctor/checked";

struct SummaryLine {
    QString name;
    QString text;
    QString remedy;
    bool broken = false;
};

/// Keeps the main facts and every broken check, and lists the other candidates by name.
std::vector<SummaryLine> summariseChecks(const QJsonArray& checks) {
    const QStringList mainFacts{"cpu", "gpu", "python", "capture"};
    std::vector<SummaryLine> lines;
    QStringList working;
    QStringList absent;
    for (const auto& entry : checks) {
        const QJsonObject check = entry.toObject();
        const SummaryLine line{check["check"].toString(), check["finding"].toString(),
                               check["remedy"].toString(), check["broken"].toBool()};
        const bool measured = check["state"] == "measured";
        if (line.broken || mainFacts.contains(check["id"].toString())) {
            lines.push_back(line);
            lines.back().text.prepend(line.broken ? "✕ "
                                      : measured  ? ""
                                                  : check["state"].toString() + ": ");
        } else if (check["group"] == nameOf(CheckGroup::Candidate)) {
            (measured ? working : absent) << line.name;
        }
    }
    for (const auto& [name, names] :
         {std::pair{"Pass the gate", working}, {"Cannot run", absent}}) {
        if (!names.isEmpty()) {
            lines.push_back({name, names.join(", ")});
        }
    }
    return lines;
}

} // namespace

MachineCard::MachineCard(QWidget* parent)
    : QFrame(parent), m_lines(new QFormLayout), m_state(makeParagraph({}, "muted")),
      m_check(makeButton("Check now")) {
    setRole(this, "card");
    m_state->setObjectName("machineState");
    m_state->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_check->setToolTip("Runs solverscope doctor. The Tools page shows all its lines");
    QLayout* header = makeRow({makeLabel("This machine", "heading"), {m_state, 1}, m_check});
    m_lines->setHorizontalSpacing(14);
    m_lines->setVerticalSpacing(5);
    layOut(this, makeColumn({header, m_lines}), {14, 10, 14, 12});
    connect(m_check, &QPushButton::clicked, this, &MachineCard::check);
    connect(&m_process, &CliProcess::ended, this, &MachineCard::takeAnswer);
    showRemembered();
}

void MachineCard::checkIfStale() {
    const QDateTime last = windowSettings().value(kDoctorTimeKey).toDateTime();
    if (m_check->isEnabled() &&
        (!last.isValid() || last.addDays(1) < QDateTime::currentDateTime())) {
        check();
    }
}

void MachineCard::setMeasuring(bool measuring) {
    m_measuring = measuring;
    m_check->setEnabled(!measuring && !busy());
    if (measuring) {
        m_process.stop();
    }
}

void MachineCard::check() {
    m_check->setEnabled(false);
    m_state->setText("Solving a small system with every candidate…");
    m_process.launch({"doctor", "--json"});
}

void MachineCard::takeAnswer(int exitCode, const QString& problem) {
    const QByteArray answer = m_process.readAllStandardOutput();
    const bool answered = QJsonDocument::fromJson(answer)["rows"].isArray();
    if (answered) {
        windowSettings().setValue(kDoctorAnswerKey, answer);
        windowSettings().setValue(kDoctorTimeKey, QDateTime::currentDateTime());
    }
    showRemembered();
    if (!answered && !m_measuring) {
        m_state->setText("✕ " + m_process.failureText(exitCode, problem));
    }
    m_check->setEnabled(!m_measuring);
}

void MachineCard::showRemembered() {
    const QSettings settings = windowSettings();
    const QDateTime time = settings.value(kDoctorTimeKey).toDateTime();
    m_state->setText(time.isValid() ? time.toString("'Checked' yyyy-MM-dd HH:mm")
                                    : "Not checked yet");
    while (m_lines->rowCount() > 0) {
        m_lines->removeRow(0);
    }
    const QJsonDocument answer =
        QJsonDocument::fromJson(settings.value(kDoctorAnswerKey).toByteArray());
    for (const SummaryLine& line : summariseChecks(answer["rows"].toArray())) {
        QLabel* text = makeParagraph(line.broken ? line.text + ". " + line.remedy : line.text,
                                     line.broken ? "problem" : "");
        text->setObjectName("machine: " + line.name);
        text->setToolTip(line.remedy.isEmpty() ? QString() : plainTooltip(line.remedy));
        m_lines->addRow(makeLabel(line.name, "muted"), text);
    }
}

} // namespace solverscope
