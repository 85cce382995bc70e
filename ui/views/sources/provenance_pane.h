#pragma once

#include "document/context.h"
#include "theme/icons.h"
#include "views/page.h"

namespace cutlist::ui {

/// "Helm", "kustomize"
QString nameOf(SourceProvenance::Maker maker);

/// Where the selected object of a repository comes from, and what becomes of an edit to it.
class ProvenancePane : public Page {
public:
    explicit ProvenancePane(Context& context, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void addPlace(Icon which, const QString& title, const Location& location);

    Context& m_context;
};

} // namespace cutlist::ui
