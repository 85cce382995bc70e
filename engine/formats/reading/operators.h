#pragma once

#include "formats/reading/reading.h"

// An operator turns its object into Deployments, StatefulSets or pods. A reader can only work out what they will be,
// and a dump has the real ones.
namespace cutlist {

/// Labels, any one of which shows that a pod is the object's, where owner references lead through kinds without
/// readers.
using PodMarks = std::vector<std::pair<std::string, std::string>>;

/// For the workload that was just added for the object.
void noteOperated(const Object& object, Reading& reading, PodMarks marks = {});
/// For an object whose pods cannot be worked out. It is unread, unless it is a cluster's and the input has its pods.
void noteUnworkable(const Object& object, Reading& reading, std::string reason, std::string remedy,
                    PodMarks marks = {});

/// The operator's object that each workload, or each owner of pods, is folded into.
struct Adoptions {
    std::map<ObjectId, ObjectId> owners;
};

/// Where the input has what was made for an object, that is planned in its place. An object that asks for something
/// else than the cluster's copy adopts it instead.
void preferWhatWasMade(Reading& reading);
/// Once pods are attached: an autoscaled object keeps its running count, and its changed pods are rolled out.
void followAdoptedPods(Reading& reading);

} // namespace cutlist
