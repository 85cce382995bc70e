#pragma once

namespace cutlist::ui {

class Field;

/// A pod's size as dstack's ranges. Its value is a pod spec.
Field* podRangeFields();
/// Its value is the whole run.
Field* dstackFields();

} // namespace cutlist::ui
