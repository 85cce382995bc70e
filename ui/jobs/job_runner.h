#pragma once

#include "core/control.h"
#include "core/finding.h"

#include <QObject>

#include <memory>

namespace cutlist::ui {

/// Runs work off the UI thread, one job at a time. A new job cancels the one before it, whose result is dropped.
/// Destroying the runner cancels and waits, so as the last member of a widget it makes capturing `this` in `done` safe.
class JobRunner : public QObject {
    Q_OBJECT

public:
    explicit JobRunner(QObject* parent = nullptr);
    ~JobRunner() override;

    /// Calls `work(const Control&)` on another thread, then `done(result)` on this one. `work` must own what it reads:
    /// capture a SnapshotPtr or copies. If it throws anything but Cancelled, failed() is emitted instead.
    template <typename Work, typename Done>
    void run(Work work, Done done) {
        start([work = std::move(work), done = std::move(done)](const Control& control) mutable -> Delivery {
            auto result = std::make_shared<decltype(work(control))>(work(control));
            return [result, done = std::move(done)]() mutable { done(std::move(*result)); };
        });
    }

    /// Neither `done` nor failed() follows.
    void cancel();
    bool isBusy() const { return m_busy; }

signals:
    void busyChanged(bool busy);
    /// Only the newest report, as often as the UI thread takes them. `total` is 0 when unknown.
    void progressed(const QString& stage, qint64 done, qint64 total);
    /// An InputError's finding, or any other exception's text.
    void failed(const cutlist::Finding& finding);

protected:
    void customEvent(QEvent* event) override;

private:
    using Delivery = std::function<void()>;
    using Job = std::function<Delivery(const Control&)>;
    struct Worker;

    void start(Job job);
    void setBusy(bool busy);

    std::unique_ptr<Worker> m_worker;
    bool m_busy = false;
};

} // namespace cutlist::ui
