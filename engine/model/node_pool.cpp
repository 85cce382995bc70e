#include "model/node_pool.h"

namespace cutlist {

Term NodePool::allRequirements() const {
    Term all = requirements;
    for (Requirement& fromLabel : requirementsOf(labels))
        all.push_back(std::move(fromLabel));
    all.push_back({label::nodePool, Operator::In, {name}});
    return all;
}

} // namespace cutlist
