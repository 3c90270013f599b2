#pragma once

#include "app/gui/views/sources.hpp"
#include "app/gui/views/view_choice.hpp"

#include <QObject>
#include <QThreadPool>

#include <atomic>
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
    ReportOptions options;
    std::vector<View> views; ///< In the order of viewNames(); none if no folder could be read.
    FlaggedRows flagged;
    FacetValues facetValues;
    ComparedSources compared;
};

/// Loads on a thread of its own. Jobs are numbered, and only the latest is ever delivered.
class ResultsLoader : public QObject {
    Q_OBJECT

public:
    explicit ResultsLoader(QObject* parent = nullptr);
    ~ResultsLoader() override;

    void load(const QStringList& paths, const ReportOptions& options = {});
    /// Nothing is delivered for the job in hand.
    void cancel() { m_delivered = ++m_latest; }
    [[nodiscard]] bool busy() const { return m_delivered != m_latest; }

signals:
    void progressed(const QString& text, int done, int total);
    void loaded(const std::shared_ptr<const solverscope::Results>& results);

private:
    std::atomic<int> m_latest = 0;
    int m_delivered = 0;
    QThreadPool m_pool;
};

} // namespace solverscope
