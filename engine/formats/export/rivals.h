#pragma once

#include "formats/input/source.h"
#include "model/origin.h"

#include <map>

namespace cutlist {

/// Two differing objects of one name are often two environments in one folder. Neither may go to a cluster.
class Rivals {
public:
    /// False for a copy of an earlier object. Throws InputError for one that differs from it.
    bool isFirst(const ObjectId& id, const Value& object, const Location& location);

private:
    std::map<ObjectId, std::pair<Value, Location>> m_seen;
};

/// A GPU list gives way to its pools, so lists are compared as they were written. Throws InputError.
void refuseRivalGpuLists(const Sources& sources, const Control& control);

} // namespace cutlist
