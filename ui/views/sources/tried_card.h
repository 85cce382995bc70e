#pragma once

class QWidget;

namespace cutlist {
struct TriedChange;
} // namespace cutlist

namespace cutlist::ui {

class Context;

/// A what-if: why no file takes it, and its patch to copy.
QWidget* makeTriedCard(Context& context, const TriedChange& change);

} // namespace cutlist::ui
