#pragma once

namespace cutlist::ui {

class Context;
class Field;

/// The sections of the Scenario form for `spec.billing` and `spec.quotas`. Its value is the whole object.
Field* billingFields(Context& context);

} // namespace cutlist::ui
