#include "app/gui/pages/plan/candidates_card.hpp"

#include "app/gui/pages/plan/variant_list.hpp"
#include "widgets/controls/check_list.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/candidate_style.hpp"
#include "widgets/style/text.hpp"

#include <QEvent>
#include <QPainter>

namespace solverscope {
namespace {

QIcon markerIcon(const QString& candidate) {
    QPixmap pixmap(32, 32);
    pixmap.setDevicePixelRatio(2);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    drawMarker(painter, {8, 8}, candidateStyle(candidate, currentTheme()));
    painter.end();
    return pixmap;
}

} // namespace

CandidatesCard::CandidatesCard(QWidget* parent)
    : QWidget(parent), m_list(new CheckList("Candidates")), m_status(makeParagraph({}, "muted")),
      m_own(new VariantList) {
    m_status->setObjectName("candidatesStatus");
    layOut(this, makeColumn({makeCard("Candidates", {{m_list, 1}, m_status, m_own})}));
    connect(m_list, &CheckList::choiceChanged, this, &CandidatesCard::changed);
    connect(m_own, &VariantList::changed, this, &CandidatesCard::changed);
}

void CandidatesCard::showPlan(const Plan& plan) {
    m_list->setChecked(toQt(plan.candidates));
    m_own->setVariants(plan.variants);
}

void CandidatesCard::fillPlan(Plan& plan) const {
    plan.candidates = toStd(m_list->checked());
    plan.variants = m_own->variants();
    // A Python solver joins any plan, but a plan has to name something.
    if (plan.candidates.empty() && plan.variants.empty()) {
        for (const PythonSolver& solver : m_own->solvers()) {
            plan.candidates.push_back(solver.function.toStdString());
        }
    }
}

QStringList CandidatesCard::solverArguments() const {
    QStringList arguments;
    for (const PythonSolver& solver : m_own->solvers()) {
        arguments << "--solver" << solver.text();
    }
    return arguments;
}

std::vector<Variant> CandidatesCard::possibleSides() const {
    QStringList names;
    for (const PythonSolver& solver : m_own->solvers()) {
        names << solver.function;
    }
    names << m_list->checked();
    for (const Candidate& candidate : m_offer) {
        if (!candidate.unavailable) {
            names << toQt(candidate.name);
        }
    }
    names.removeDuplicates();
    std::vector<Variant> sides = m_own->variants();
    for (const std::string& name : toStd(names)) {
        sides.push_back({name, name});
    }
    return sides;
}

void CandidatesCard::showOffer(const std::vector<Candidate>& candidates) {
    m_offer.clear();
    for (const Device device : allValues<Device>()) {
        std::ranges::copy_if(
            candidates, std::back_inserter(m_offer),
            [&](const Candidate& candidate) { return candidate.device == device; });
    }
    const QStringList chosen = m_list->checked();
    m_own->showOffer(candidates);
    m_list->clear();
    decorate();
    m_list->setChecked(chosen);
    m_status->hide();
}

void CandidatesCard::showWaiting(const QString& text) {
    for (const Candidate& candidate : std::exchange(m_offer, {})) {
        QListWidgetItem* item = m_list->entry(toQt(candidate.name));
        item->setText(toQt(candidate.name));
        item->setData(Qt::ForegroundRole, {});
    }
    m_own->showOffer({});
    m_status->setText(text);
    setRole(m_status, "muted");
    m_status->show();
}

void CandidatesCard::showProblem(const QString& reason) {
    m_status->setText("Cannot tell which of these can run: " + reason);
    setRole(m_status, "problem");
}

void CandidatesCard::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) {
        decorate();
    }
    QWidget::changeEvent(event);
}

void CandidatesCard::decorate() {
    for (const Candidate& candidate : m_offer) {
        const QString name = toQt(candidate.name);
        const QString detail = candidate.unavailable
                                   ? "Unavailable: " + toQt(*candidate.unavailable)
                                   : toQt(candidate.description);
        QListWidgetItem* item = m_list->entry(name);
        item->setText(QString("%1  ·  %2 %3\n%4")
                          .arg(name, QString(nameOf(candidate.device)).toUpper(),
                               nameOf(candidate.role), detail));
        item->setToolTip(plainTooltip(toQt(candidate.description)));
        item->setIcon(markerIcon(name));
        item->setForeground(candidate.unavailable ? currentTheme().muted : currentTheme().text);
    }
}

} // namespace solverscope
