#pragma once

#include "models/outline_model.h"

#include <QWidget>

#include <set>

class QLineEdit;

namespace cutlist::ui {

class ObjectActions;
class OutlineTree;

/// The project's objects, to choose from and to add to.
class OutlinePane : public QWidget {
    Q_OBJECT

public:
    OutlinePane(Context& context, const ObjectActions& actions, QWidget* parent = nullptr);

    void focusFilter();

private:
    void restore();
    void followSelection();
    void clickHeading(const QModelIndex& heading, bool onPlus);
    void showMenu(const QPoint& at);

    Context& m_context;
    const ObjectActions& m_actions;
    OutlineModel* m_model;
    QLineEdit* m_filter;
    OutlineTree* m_tree;
    std::set<OutlineGroup> m_folded{OutlineGroup::Other};
    int m_scroll = 0;
    bool m_following = false;
};

} // namespace cutlist::ui
