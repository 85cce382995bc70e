#pragma once

#include "theme/theme.h"

#include <QScrollArea>

class QVBoxLayout;

namespace cutlist::ui {

class Label;

/// A column of widgets that scrolls as one, for a view that reads like a document.
class Page : public QScrollArea {
public:
    explicit Page(int margin = space::large, QWidget* parent = nullptr);

    void add(QWidget* widget);
    Label* addHeading(const QString& text);
    /// The widgets go later, so a click on one of them may be what calls this.
    void clear();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QVBoxLayout* m_column;
};

} // namespace cutlist::ui
