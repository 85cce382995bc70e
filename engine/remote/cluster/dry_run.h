#pragma once

#include "remote/cluster/preview.h"

namespace cutlist {

/// The object's place in the API. Throws InputError for a kind or version that cannot be applied.
std::string apiPathOf(const Value& object, const ObjectId& id);

/// Completes each of `preview.objects` from its `id`, `path`, `wanted` and `live`, and adds findings about owners.
/// Throws RemoteError, which names every object that the server rejects.
void dryRun(ClusterClient& client, Preview& preview, const Control& control);

/// `wanted`, such that the server refuses it unless the object is still exactly `live`, or still absent.
Value withPreconditions(Value wanted, const Value& live);

} // namespace cutlist
