#pragma once

#include "app/gui/jobs/capture_requests.hpp"
#include "app/gui/jobs/cli_process.hpp"
#include "app/gui/jobs/latest_job.hpp"
#include "app/gui/traces/trace_source.hpp"

namespace solverscope {

struct Explanation {
    std::vector<TraceSource> captures; ///< Each warns of how it differs from what its row measured.
    QStringList problems;              ///< Why some rows have none.
};

/// Finds the captures of some rows, records those that are missing one after the other, and checks
/// each against its row.
class Explainer : public QObject {
    Q_OBJECT

public:
    explicit Explainer(QObject* parent = nullptr);

    /// Does nothing while it is busy. Unless it `mayRecord`, a missing capture is a problem.
    void explain(const Results& results, const RowSet& selection, bool mayRecord);
    /// It then finishes with nothing.
    void cancel();

signals:
    void progressed(const QString& text, int done, int total);
    void finished(const solverscope::Explanation& explanation);

private:
    void recordNext();
    void takeRecording(int exitCode, const QString& problem);
    void conclude(const Explanation& explanation);

    std::vector<CaptureRequest> m_requests; ///< Empty unless it is busy.
    std::size_t m_next = 0;
    bool m_mayRecord = false;
    bool m_cancelled = false;
    CliProcess m_process{this};
    LatestJob m_checking;
};

} // namespace solverscope
