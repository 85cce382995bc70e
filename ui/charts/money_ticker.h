#pragma once

#include "core/wording.h"
#include "theme/text.h"

#include <qcustomplot.h>

namespace cutlist::ui {

/// Labels an axis in round dollars.
class MoneyTicker : public QCPAxisTicker {
public:
    MoneyTicker() { setTickStepStrategy(tssReadability); }

protected:
    QString getTickLabel(double tick, const QLocale&, QChar, int) override { return qs(sayMoney(tick)).remove(".00"); }
};

} // namespace cutlist::ui
