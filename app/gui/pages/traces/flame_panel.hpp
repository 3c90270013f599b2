#pragma once

#include "app/gui/jobs/latest_job.hpp"
#include "app/gui/pictures/flame_tree.hpp"
#include "app/gui/traces/event_choices.hpp"
#include "app/gui/traces/trace_choice.hpp"
#include "widgets/figure_export.hpp"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;

namespace solverscope {

class BoxView;

/// The flame graph of one trace or of a difference, which zooms into a frame.
class FlamePanel : public QWidget {
    Q_OBJECT

public:
    explicit FlamePanel(Choose choose);

    void present(const Counted& counted);
    /// The subject changes when the next figures are presented.
    void applyChoice(const TraceChoice& choice);
    void describe(TraceChoice& choice) const;

    [[nodiscard]] bool busy() const { return m_job.busy(); }
    [[nodiscard]] Figure figure() const;

private:
    [[nodiscard]] FlameChoice choice() const;
    void build();
    void zoomTo(std::size_t root);

    Choose m_choose;
    Counted m_counted;
    std::shared_ptr<const FlameTree> m_tree;
    std::size_t m_root = 0;
    QString m_wantedSubject;
    QComboBox* m_subject;
    QCheckBox* m_bottomUp;
    QPushButton* m_zoomOut;
    QLabel* m_caption;
    BoxView* m_view;
    LatestJob m_job;
};

} // namespace solverscope
