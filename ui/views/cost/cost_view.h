#pragma once

#include "document/context.h"

#include <QWidget>

class QStackedWidget;

namespace cutlist::ui {

class Segmented;

/// Where the money goes, how it grows with replicas, the bill's lines, and the quotas that the fleet needs.
class CostView : public QWidget {
    Q_OBJECT

public:
    enum class Page : std::uint8_t { Breakdown, Replicas, Bill, Quotas };

    explicit CostView(Context& context, QWidget* parent = nullptr);

    void showPage(Page page);

private:
    Segmented* m_switch;
    QStackedWidget* m_pages;
    QStackedWidget* m_tools;
};

} // namespace cutlist::ui
