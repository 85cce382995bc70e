#pragma once

#include "document/context.h"

class QMenu;

namespace cutlist::ui {

/// Writes the command line's reports from the window: the same text, in the format of the file's suffix.
class ReportExport : public QObject {
    Q_OBJECT

public:
    ReportExport(Context& context, QWidget* window);

    /// An entry for each report.
    void fill(QMenu* menu);
    JobRunner& runner() { return m_runner; }

private:
    struct Kind;

    void chooseFile(const Kind& kind);

    Context& m_context;
    QWidget* m_window;
    JobRunner m_runner;
};

} // namespace cutlist::ui
