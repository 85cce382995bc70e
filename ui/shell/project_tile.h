#pragma once

#include "theme/icons.h"

#include <QAbstractButton>

namespace cutlist::ui {

/// A project to open: a title over a line or two of explanation.
class ProjectTile : public QAbstractButton {
public:
    enum class Look : std::uint8_t { Card, Line };

    ProjectTile(Look look, Icon glyph, const QString& title, const QString& detail);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int padding() const { return m_card ? space::large : space::small - 2; }

    bool m_card;
    Icon m_glyph;
};

} // namespace cutlist::ui
