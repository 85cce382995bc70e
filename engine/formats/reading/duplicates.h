#pragma once

#include "formats/reading/digest.h"

#include <set>

// Which of several objects of one name counts. The order and the names of files have no say in it.
namespace cutlist {

/// One of the objects of a name, which can be read again.
struct Copy {
    DigestedObject object;
    const std::string* file = nullptr;
    int lineShift = 0;
    int order = 0;

    Location location() const { return {*file, object.line + lineShift}; }
};

struct Precedence {
    std::set<std::string> dumps;       ///< The files that hold nodes, or pods that run.
    std::vector<std::string> laidOver; ///< See Overrides::laidOver.
};

/// Which of the paths holds the file, from 1; the last, if several do. 0 for none.
std::size_t layerOf(const std::string& file, const std::vector<std::string>& laidOver);

/// Puts the one that counts last: a manifest after a cluster's copy, then what is laid over the rest, then the newer
/// resourceVersion. Reports the copies that are left out for no such reason.
void rankCopies(std::vector<Copy>& copies, const Precedence& precedence, Project& project);

/// For objects that are not kept to be ranked: pods, nodes, volumes, and whatever has an owner.
bool replaces(const ObjectId& id, const Stamp& later, const Stamp& earlier);
Finding duplicateFinding(const ObjectId& id, const Location& leftOut, const Location& counting);

} // namespace cutlist
