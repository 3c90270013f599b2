#pragma once

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <stop_token>

namespace solverscope {

/// Works on a thread of its own. A new job asks the one before to stop, and nothing that a stopped
/// job says is ever delivered.
class LatestJob : public QObject {
    Q_OBJECT

public:
    using Progress = std::function<void(double)>;
    /// Runs on the other thread, and returns what is then to be done on this one.
    using Work = std::function<std::function<void()>(const std::stop_token&, const Progress&)>;

    explicit LatestJob(QObject* parent = nullptr);
    ~LatestJob() override;

    void start(Work work);
    void cancel();
    [[nodiscard]] bool busy() const { return m_busy; }

signals:
    void busyChanged();
    void progressed(double fraction);
    void failed(const QString& message);

protected:
    /// Calls `act` on this object's thread, unless the job has been stopped by then.
    void deliver(const std::stop_token& stop, std::function<void()> act);

private:
    std::stop_source m_stop;
    bool m_busy = false;
    QThreadPool m_pool;
};

} // namespace solverscope
