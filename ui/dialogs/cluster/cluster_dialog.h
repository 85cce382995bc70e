#pragma once

#include "dialogs/cluster/cluster_target.h"
#include "jobs/job_runner.h"
#include "remote/cluster/client.h"
#include "report/report.h"
#include "theme/icons.h"

#include <QDialog>

class QProgressBar;
class QStackedWidget;

namespace cutlist::ui {

class Banner;
class ContextPicker;
class Label;
class ReportView;

/// The frame of every dialog that talks to a cluster: the context on top, a report below, and progress with a way
/// to stop. Nothing connects until the user presses the start button.
class ClusterDialog : public QDialog {
    Q_OBJECT

public:
    void reject() override;

protected:
    struct Wording {
        QString title;
        Icon icon;
        QString heading; ///< With `explanation`, shown until there is a report.
        QString explanation;
        QString start;
    };

    ClusterDialog(ClusterTarget& target, const Wording& wording, QWidget* parent);

    /// The user pressed the start button.
    virtual void start() = 0;
    /// What was learnt no longer holds.
    virtual void forget() {}
    /// Asked to stop the work in hand. Returns false when the dialog must stay open to see it end.
    virtual bool stop();

    /// Calls `work(client, control)` on another thread with a new connection, and then `done(result)` on this one.
    template <typename Work, typename Done>
    void talk(Work work, Done done) {
        m_runner.run(
            [target = m_target, work = std::move(work)](const Control& control) {
                return work(std::make_shared<ClusterClient>(target.load().access(target.context)), control);
            },
            std::move(done));
    }

    /// Back to the state before the start button.
    void reset();
    void showReport(report::Report report);
    /// The button that completes the job. It is hidden until finishWith() is called, and never the default.
    QPushButton* finishButton() const { return m_finish; }
    void finishWith(const QString& text);
    /// Puts a check box or a button at the left of the buttons. It hides while work is in hand.
    void addOption(QWidget* option);
    Banner& banner() const { return *m_banner; }
    JobRunner& runner() { return m_runner; }

private:
    QLayout* makeFooter();
    void showBusy();

    ClusterTarget& m_target;
    ContextPicker* m_picker;
    Banner* m_banner;
    QStackedWidget* m_pages;
    ReportView* m_report;
    QWidget* m_options;
    QProgressBar* m_progress;
    Label* m_stage;
    QPushButton* m_stop;
    QPushButton* m_start;
    QPushButton* m_finish;
    JobRunner m_runner;
};

} // namespace cutlist::ui
