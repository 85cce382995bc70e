#pragma once

#include "editors/hints.h"

namespace cutlist::ui {

// The value of each of these is the whole object.
Field* gpuListFields(const Hints& hints);
Field* kvCacheFields(const Hints& hints);
Field* vineyardFields(const Hints& hints);
Field* dstackFields();

/// A pod spec's size as dstack's ranges, and AIBrix's two rules for placing a cache.
Field* podShorthandFields(const Hints& hints);

} // namespace cutlist::ui
