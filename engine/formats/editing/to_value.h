#pragma once

#include "core/resources.h"
#include "core/value.h"
#include "model/requirement.h"
#include "model/taint.h"

// Values of the model, as they are written in an object.
namespace cutlist {

struct NodePool;
struct Unavailable;

Value toValue(const Labels& labels);
Value toValue(const Resources& resources);
Value toValue(const Requirement& requirement);
Value toValue(const Term& term);
Value toValue(const Taint& taint);
Value toValue(const Toleration& toleration);
Value toValue(const Unavailable& entry);
/// The whole object, with labels as its cloud spells them. `replicas` is left out: no static pool is ever copied.
Value toValue(const NodePool& pool);

} // namespace cutlist
