#pragma once

#include "report/report.h"

#include <QWidget>

class QTextEdit;

namespace cutlist::ui {

/// A report's figures, above its sections as text that can be selected. Nothing in it is read as markup.
class ReportView : public QWidget {
public:
    explicit ReportView(QWidget* parent = nullptr);

    void setReport(report::Report report);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showFigures();
    void showSections();

    report::Report m_report;
    QWidget* m_figures;
    QTextEdit* m_text;
};

} // namespace cutlist::ui
