#include "editors/fields/field.h"

#include <QVBoxLayout>

namespace cutlist::ui {

bool Field::reveal(const Path&) {
    setFocus(Qt::OtherFocusReason);
    return true;
}

void Field::setName(const QString& name) {
    setAccessibleName(name);
    if (focusProxy())
        focusProxy()->setAccessibleName(name);
}

void Field::commit(Value value, bool continuous) {
    const auto action = value.isNull() ? Edit::Action::Remove : Edit::Action::Set;
    emit edited({{{action, {}, {}, std::move(value)}}, continuous, accessibleName()});
}

void Field::forward(const Path& path, Change change) {
    for (Edit& edit : change.edits)
        edit.path.insert(edit.path.begin(), path.begin(), path.end());
    emit edited(change);
}

void Field::fillWith(QWidget* child) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(child);
}

} // namespace cutlist::ui
