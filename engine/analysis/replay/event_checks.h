#pragma once

#include "model/timeline.h"

namespace cutlist {

class Planner;

/// Throws InputError for an event or a delay whose offerings are none of the catalog's.
void checkEvents(const Timeline& timeline, const Planner& planner);

} // namespace cutlist
