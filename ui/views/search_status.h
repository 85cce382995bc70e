#pragma once

#include <QWidget>

class QProgressBar;
class QPushButton;
class QTimer;

namespace cutlist::ui {

class JobRunner;
class Label;

/// For work that may take minutes: its summary when it is done, and its progress and a way to stop until then.
class SearchStatus : public QWidget {
    Q_OBJECT

public:
    explicit SearchStatus(JobRunner& runner, QWidget* parent = nullptr);

    void setSummary(const QString& summary);

signals:
    void progressShown(bool shown);
    void stopped();

private:
    void showProgress(bool shown);

    QString m_summary;
    Label* m_text;
    QProgressBar* m_bar;
    QPushButton* m_stop;
    QTimer* m_delay;
};

} // namespace cutlist::ui
