#include "shell/inset.h"

#include "theme/theme.h"

#include <QEvent>
#include <QVBoxLayout>
#include <QWidget>

namespace cutlist::ui {
namespace {

class Inset : public QWidget {
public:
    explicit Inset(QWidget* widget) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(space::medium, space::tight, space::medium, space::tight);
        layout->addWidget(widget);
        widget->installEventFilter(this);
        hide();
    }

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent)
            setVisible(event->type() == QEvent::ShowToParent);
        return false;
    }
};

} // namespace

QWidget* inset(QWidget* widget) {
    return new Inset(widget);
}

} // namespace cutlist::ui
