#pragma once

#include "document/context.h"

#include <QWidget>

class QPushButton;
class QTabWidget;

namespace cutlist::ui {

class Banner;
class ObjectActions;

/// The headline over the views of the plan, and whatever stands between the user and a plan.
class ResultsPane : public QWidget {
    Q_OBJECT

public:
    ResultsPane(Context& context, const ObjectActions& actions, QWidget* parent = nullptr);

    QTabWidget* tabs() const { return m_tabs; }

private:
    void guide();

    Context& m_context;
    Banner* m_error;
    QPushButton* m_showError;
    Banner* m_noPool;
    Banner* m_noWorkload;
    QTabWidget* m_tabs;
};

} // namespace cutlist::ui
