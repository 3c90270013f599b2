#pragma once

#include "app/gui/jobs/latest_job.hpp"
#include "widgets/figure_export.hpp"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace solverscope {

/// Shows a figure as it will be saved, and saves it. Both happen on another thread.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `name` suggests the file's. Saving never replaces one of the `inputs`.
    ExportDialog(Figure figure, QString name, std::vector<std::string> inputs, QWidget* parent);

private:
    QLayout* makeControls();
    [[nodiscard]] FigureStyle chosenStyle() const;
    void preview();
    void askAndSave();

    Figure m_figure;
    QString m_name;
    std::vector<std::string> m_inputs;
    QComboBox* m_preset;
    QDoubleSpinBox* m_width;
    QDoubleSpinBox* m_font;
    QCheckBox* m_bare;
    QCheckBox* m_grey;
    QLabel* m_picture;
    QLabel* m_status;
    LatestJob m_job;
};

} // namespace solverscope
