#pragma once

#include "core/resources.h"
#include "core/value.h"
#include "model/requirement.h"
#include "model/taint.h"

// Values of the model, as they are written in an object.
namespace cutlist {

struct Unavailable;

Value toValue(const Labels& labels);
Value toValue(const Resources& resources);
/// Its `key`, `operator` and `values`.
Value toValue(const Requirement& requirement);
Value toValue(const Term& term);
Value toValue(const Taint& taint);
Value toValue(const Toleration& toleration);
Value toValue(const Unavailable& entry);

} // namespace cutlist
