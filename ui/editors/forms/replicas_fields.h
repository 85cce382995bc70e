#pragma once

#include "editors/fields/field.h"

namespace cutlist::ui {

class Context;

/// The selected workload's replicas. Where the object states none, it shows those of the plan.
Field* workloadReplicasField(Context& context);

/// Says what overrules the selected workload's replicas, and leads there. It is hidden while nothing does.
QWidget* makeReplicasNote(Context& context);

} // namespace cutlist::ui
