#pragma once

#include "app/gui/jobs/latest_job.hpp"
#include "app/gui/views/views.hpp"

#include <QWidget>

#include <functional>

class QAction;

namespace solverscope {

/// What is in sight, ready to leave the window.
struct ShownView {
    QString name;
    View view;
    QString command;              ///< The one that exports it.
    std::optional<Figure> figure; ///< Stands in for a view that is neither a chart nor a table.
    std::vector<std::string> traceFiles; ///< Those that are open, which saving must not replace.
};

/// Copy and Save, for whatever `shown` gives when they are used.
class OutputButtons : public QWidget {
    Q_OBJECT

public:
    explicit OutputButtons(std::function<ShownView()> shown, QWidget* parent = nullptr);

    /// Only a table can be copied as text.
    void offerText(bool offered);

    /// Opens the dialog that previews and saves the view.
    void save();

signals:
    void failed(const QString& reason);

private:
    void copyImage();
    /// Reports what `output` throws.
    void attempt(const std::function<void(const ShownView&)>& output);

    std::function<ShownView()> m_shown;
    QList<QAction*> m_textActions;
    LatestJob m_drawing;
};

} // namespace solverscope
