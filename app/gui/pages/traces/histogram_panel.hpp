#pragma once

#include "app/gui/traces/event_choices.hpp"

#include <QWidget>

class QComboBox;

namespace solverscope {

class BoxView;

/// The durations of a kernel that the user chooses.
class HistogramPanel : public QWidget {
    Q_OBJECT

public:
    explicit HistogramPanel(Choose choose);

    void present(const Counted& counted);

    /// By its name or a part of it. It is kept for as long as the traces have it.
    void chooseKernel(const QString& text);

    /// Empty if there is none.
    [[nodiscard]] std::string kernel() const;

private:
    void showKernel();

    Choose m_choose;
    Counted m_counted;
    QString m_wanted;
    QComboBox* m_kernels;
    BoxView* m_view;
};

} // namespace solverscope
