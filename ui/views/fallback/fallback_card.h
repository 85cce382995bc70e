#pragma once

#include "analysis/fallback/fallback_prices.h"
#include "answers/fallback_edits.h"
#include "theme/controls.h"

#include <array>

namespace cutlist::ui {

class DragGrip;
class Label;

/// One step of a chain: its name and "sold out" switch, and below them what it gets under each strategy.
class FallbackCard : public Card {
public:
    /// What the two columns start after, for headings that line up with them.
    static constexpr int indent = 36;

    FallbackCard(std::size_t index, DragGrip* grip);

    /// `outcomes` has one chain, or one for each strategy. `flip` is null until it has been worked out.
    void display(const std::vector<ChainOutcome>& outcomes, const SoldOutSwitch* flip, bool movable);
    Switch* soldOut() const { return m_soldOut; }

private:
    struct Column {
        QWidget* widget = nullptr;
        Glyph* glyph = nullptr;
        Label* outcome = nullptr;
        Label* detail = nullptr;
    };

    static Column makeColumn();
    void displayColumn(const Column& column, const ChainOutcome& outcome) const;

    std::size_t m_index;
    DragGrip* m_grip;
    Label* m_title;
    Label* m_change;
    Switch* m_soldOut;
    std::array<Column, 2> m_columns;
};

} // namespace cutlist::ui
