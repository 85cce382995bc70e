#pragma once

#include <QToolButton>
#include <string>

namespace cutlist::ui {

class Context;

/// Shows the release of Karpenter that the plan is for. Choosing another writes it into the Scenario.
class VersionPicker : public QToolButton {
public:
    explicit VersionPicker(Context& context, QWidget* parent = nullptr);

private:
    void refresh();
    void offerReleases();
    void choose(const std::string& version);

    Context& m_context;
};

} // namespace cutlist::ui
