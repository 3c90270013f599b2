#include "app/gui/jobs/latest_job.hpp"

#include <QCoreApplication>

#include <utility>

namespace solverscope {

LatestJob::LatestJob(QObject* parent) : QObject(parent) {
    m_pool.setMaxThreadCount(1);
}

LatestJob::~LatestJob() {
    m_stop.request_stop();
    // A job that draws a chart waits for this thread.
    while (!m_pool.waitForDone(2)) {
        QCoreApplication::sendPostedEvents(QCoreApplication::instance(), QEvent::MetaCall);
    }
}

void LatestJob::start(Work work) {
    std::exchange(m_stop, std::stop_source()).request_stop();
    m_pool.start([this, stop = m_stop.get_token(), work = std::move(work)] {
        if (stop.stop_requested()) {
            return;
        }
        std::function<void()> finish;
        try {
            finish = work(stop, [&](double fraction) {
                deliver(stop, [this, fraction] { emit progressed(fraction); });
            });
        } catch (const std::exception& error) {
            finish = [this, message = QString(error.what())] { emit failed(message); };
        }
        deliver(stop, [this, finish = std::move(finish)] {
            m_busy = false;
            finish();
            emit busyChanged();
        });
    });
    m_busy = true;
    emit busyChanged();
}

void LatestJob::cancel() {
    m_stop.request_stop();
    if (std::exchange(m_busy, false)) {
        emit busyChanged();
    }
}

void LatestJob::deliver(const std::stop_token& stop, std::function<void()> act) {
    QMetaObject::invokeMethod(this, [stop, act = std::move(act)] {
        if (!stop.stop_requested()) {
            act();
        }
    });
}

} // namespace solverscope
