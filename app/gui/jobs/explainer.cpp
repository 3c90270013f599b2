#include "app/gui/jobs/explainer.hpp"

#include "profiler/trace/file/trace_file.hpp"
#include "widgets/style/text.hpp"

#include <QDir>

#include <map>

namespace solverscope {
namespace {

/// More would not fit above each other on a screen.
constexpr std::size_t kMostExplained = 8;

Explanation checkCaptures(const std::vector<CaptureRequest>& requests) {
    Explanation explanation;
    std::map<QString, QStringList> rowsByProblem;
    for (const CaptureRequest& request : requests) {
        try {
            if (!request.problem.isEmpty()) {
                rowsByProblem[request.problem] << request.label;
                continue;
            }
            const Trace trace = readTrace(request.path.toStdString());
            Identity identity(trace.metadata.begin(), trace.metadata.end());
            identity.insert(request.identity.begin(), request.identity.end());
            QStringList warnings = toQt(captureMismatches(request.origin, identity));
            if (identity["gate"] == "failed") {
                warnings << "The captured solve failed the gate.";
            }
            explanation.captures.push_back({request.path, request.label, warnings.join(' ')});
        } catch (const std::exception& error) {
            rowsByProblem[error.what()] << request.label;
        }
    }
    for (const auto& [problem, rows] : rowsByProblem) {
        const QString others = rows.size() > 1 ? QString(" and %1 more").arg(rows.size() - 1) : "";
        explanation.problems << "No capture of " + rows.front() + others + ": " + problem;
    }
    return explanation;
}

} // namespace

Explainer::Explainer(QObject* parent) : QObject(parent) {
    m_process.setStandardOutputFile(QProcess::nullDevice());
    connect(&m_process, &CliProcess::ended, this, &Explainer::takeRecording);
}

void Explainer::explain(const Results& results, const RowSet& selection, bool mayRecord) {
    if (!m_requests.empty()) {
        return;
    }
    m_requests = captureRequests(results, selection);
    m_next = 0;
    m_mayRecord = mayRecord;
    m_cancelled = false;
    if (m_requests.size() > kMostExplained) {
        conclude({.problems = {QString("Explain takes at most %1 rows, and %2 are selected.")
                                   .arg(kMostExplained)
                                   .arg(m_requests.size())}});
    } else {
        recordNext();
    }
}

void Explainer::cancel() {
    m_cancelled = true;
    m_process.stop();
}

void Explainer::recordNext() {
    const auto total = static_cast<int>(m_requests.size()) + 1;
    for (; m_next < m_requests.size(); ++m_next) {
        CaptureRequest& request = m_requests[m_next];
        if (request.arguments.isEmpty() || QFileInfo::exists(request.path)) {
            continue;
        }
        if (m_mayRecord) {
            emit progressed("Recording " + request.label, static_cast<int>(m_next), total);
            QDir().mkpath(QFileInfo(request.path).path());
            m_process.launch(request.arguments);
            return;
        }
        request.problem = "recording one now would disturb the campaign that is running.";
    }
    emit progressed("Reading the captures", total - 1, total);
    m_checking.start([this, requests = m_requests](const auto&, const auto&) {
        return [this, explanation = checkCaptures(requests)] { conclude(explanation); };
    });
}

void Explainer::takeRecording(int exitCode, const QString& problem) {
    if (m_cancelled) {
        conclude({});
        return;
    }
    // An unhealthy capture ends with code 1, and is still worth seeing.
    if (CaptureRequest& request = m_requests[m_next++]; !QFileInfo::exists(request.path)) {
        request.problem = m_process.failureText(exitCode, problem);
    }
    recordNext();
}

void Explainer::conclude(const Explanation& explanation) {
    m_requests.clear();
    emit finished(m_cancelled ? Explanation() : explanation);
}

} // namespace solverscope
