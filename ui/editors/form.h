#pragma once

#include "editors/fields/field.h"

#include <QScrollArea>

namespace cutlist::ui {

class Context;

/// Ties a tree of fields to one object of the document: it shows the object after every change, and turns what the
/// fields report into undo steps. A map or list that an edit leaves empty is removed with it.
class Form : public QScrollArea {
    Q_OBJECT

public:
    /// Takes ownership of `root`, whose value is the whole object.
    Form(Context& context, Field* root, QWidget* parent = nullptr);
    ~Form() override;

    void setObject(const ObjectId& id);
    const ObjectId& object() const { return m_id; }
    /// Scrolls to the field and focuses it. False if the form has none for that path.
    bool reveal(const Path& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void apply(const Change& change);

    Context& m_context;
    Field* m_root;
    ObjectId m_id;
    bool m_displaying = false;
};

} // namespace cutlist::ui
