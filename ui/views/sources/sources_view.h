#pragma once

#include "document/context.h"
#include "views/page.h"

class QPushButton;
class QVBoxLayout;

namespace cutlist::ui {

class Switch;
class TableModel;

/// An open repository: how it is read, what becomes of the edits, what was not read, and what was rendered.
class SourcesView : public Page {
    Q_OBJECT

public:
    explicit SourcesView(Context& context, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// A table under its heading.
    struct Listing {
        Label* heading = nullptr;
        QWidget* table = nullptr;
        TableModel* model = nullptr;
        std::vector<Location> places; ///< Where each row leads.
    };

    QWidget* makeControls();
    void addListing(Listing& listing, const QString& name, const QStringList& columns);
    void editScenario(const std::function<void(const ObjectId& scenario, Edits adding)>& edit);
    void showRepository();
    void showEdits();
    void showUnread();

    Context& m_context;
    Label* m_title;
    Switch* m_render;
    QPushButton* m_makeDefault;
    QVBoxLayout* m_edits = nullptr;
    Label* m_editsHeading = nullptr;
    Listing m_unread;
    Listing m_rendered;
    std::optional<std::vector<Unread>> m_shownUnread;
};

} // namespace cutlist::ui
