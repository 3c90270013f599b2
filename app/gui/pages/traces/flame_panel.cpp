#include "app/gui/pages/traces/flame_panel.hpp"

#include "app/gui/pages/traces/trace_tables.hpp"
#include "app/gui/pictures/flame_picture.hpp"
#include "app/gui/pictures/picture_figures.hpp"
#include "solverscope/error.hpp"
#include "widgets/boxes/box_view.hpp"
#include "widgets/controls/controls.hpp"

#include <QCheckBox>
#include <QComboBox>

namespace solverscope {

FlamePanel::FlamePanel(Choose choose)
    : m_choose(std::move(choose)), m_subject(makeTraceCombo("Trace of the flame graph")),
      m_bottomUp(new QCheckBox("Bottom-up")), m_zoomOut(makeButton("Zoom out")),
      m_caption(makeLabel({}, "muted")), m_view(new BoxView("Flame graph")) {
    m_bottomUp->setAccessibleName("Bottom-up");
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QLayout* tools = makeRow({m_subject, m_bottomUp, m_zoomOut, {m_caption, 1}});
    tools->setContentsMargins(8, 0, 8, 0);
    tools->setSpacing(8);
    layOut(this, makeColumn({tools, {m_view, 1}}), {}, 2);
    connect(m_subject, &QComboBox::activated, this, [this] {
        m_wantedSubject = m_subject->currentData().toString();
        build();
    });
    connect(m_bottomUp, &QCheckBox::toggled, this, &FlamePanel::build);
    connect(m_zoomOut, &QPushButton::clicked, this, [this] { zoomTo(0); });
    connect(m_view, &BoxView::backWanted, this, [this] { zoomTo(0); });
}

void FlamePanel::present(const Counted& counted) {
    if (std::exchange(m_counted, counted) == counted) {
        return;
    }
    const auto traces = counted ? counted->stack.traces.size() : 0;
    m_subject->clear();
    for (std::size_t trace = 1; trace < traces; ++trace) {
        m_subject->addItem(traceLetter(trace) + " against A", traceLetter(trace) + "-A");
    }
    for (std::size_t trace = 0; trace < traces; ++trace) {
        m_subject->addItem(traceLetter(trace), traceLetter(trace));
    }
    m_subject->setCurrentIndex(std::max(m_subject->findData(m_wantedSubject), 0));
    m_subject->setVisible(traces > 1);
    build();
}

void FlamePanel::applyChoice(const TraceChoice& choice) {
    m_wantedSubject = choice.subject;
    m_bottomUp->setChecked(choice.bottomUp);
}

void FlamePanel::describe(TraceChoice& choice) const {
    choice.subject = m_subject->count() > 1 ? m_subject->currentData().toString() : QString();
    choice.bottomUp = m_bottomUp->isChecked();
}

FlameChoice FlamePanel::choice() const {
    TraceChoice shown;
    describe(shown);
    return {shown.subjectTrace(), shown.subject.endsWith("-A"), shown.bottomUp};
}

Figure FlamePanel::figure() const {
    if (!m_tree) {
        throw Error("nothing to export yet: the flame graph is being built");
    }
    return flameFigure(m_counted, m_tree, m_root);
}

void FlamePanel::build() {
    m_tree.reset();
    m_view->setBoxes({});
    if (!m_counted) {
        m_job.cancel();
        return;
    }
    m_job.start([this, counted = m_counted, chosen = choice()](const auto&, const auto&) {
        return [this, tree = std::make_shared<FlameTree>(flameTree(*counted, chosen))] {
            m_tree = tree;
            m_caption->setText(
                tree->choice.difference
                    ? "Orange takes longer than in A, and blue less. Double-click to zoom."
                    : "Width is GPU time. Double-click to zoom.");
            m_caption->setToolTip(plainTooltip(flameCaption(tree->choice)));
            zoomTo(0);
        };
    });
}

void FlamePanel::zoomTo(std::size_t root) {
    if (m_tree) {
        m_root = root;
        m_zoomOut->setEnabled(root != 0);
        m_view->setBoxes(
            flamePicture(m_tree, root, m_choose, [this](std::size_t to) { zoomTo(to); }));
    }
}

} // namespace solverscope
