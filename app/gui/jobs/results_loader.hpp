#pragma once

#include "app/gui/jobs/latest_job.hpp"
#include "app/gui/views/sources.hpp"
#include "app/gui/views/view_choice.hpp"

#include <memory>

namespace solverscope {

/// Evidence folders, read and analysed, and ready to show.
struct Results {
    QStringList paths;  ///< The folders that could be read.
    QStringList errors; ///< Why the others could not.
    std::vector<Evidence> folders;
    QString title;
    QString subtitle;
    QStringList headlines;
    QStringList references; ///< The candidates that ran in every folder.
    QString winner;         ///< Of `tune`, if that made the only folder.
    QString recipe;         ///< How to get the winner in one's own program.
    ReportOptions options;
    std::vector<View> views; ///< In the order of viewNames(); none if no folder could be read.
    FlaggedRows flagged;
    FacetValues facetValues;
    ComparedSources compared;
};

/// Reads and analyses evidence in the background. Only the latest request is delivered.
class ResultsLoader : public LatestJob {
    Q_OBJECT
public:
    void load(const QStringList& paths, const ReportOptions& options = {});

signals:
    void stepStarted(const QString& text, int done, int total);
    void loaded(const std::shared_ptr<const solverscope::Results>& results);
};

} // namespace solverscope
