#pragma once

#include "core/value.h"

// The few fields of a workload that we write, and who owns them afterwards. A field stays for as long as any manager
// owns it, so each one that we own is one that the workload's deployer cannot remove.
namespace cutlist {

/// Whether GPU terms can be written to the object without touching the rest of it.
bool takesGpuTerms(const Value& workload);
/// The workload with only its name, node affinity, node selector, tolerations and device counts.
Value gpuTermsOf(const Value& workload);
bool haveSameDevices(const Value& one, const Value& other);

/// `wanted` without the terms that `live` has already, save those that would go if we left them out, and without
/// a new request that only repeats its limit.
Value termsToSend(const Value& wanted, const Value& live);

/// The other managers' entries in `managedFields`, cut down to the GPU terms.
Value termOwnersOf(const Value& live);

enum class Release : std::uint8_t { Devices, AllTerms };

/// The `managedFields` of `live`, in which we own no container and the terms are back with those of `formerOwners`
/// who had them. A term that nobody had stays ours, so that a rollback can remove it. Null when nothing changes.
Value releasedFields(const Value& live, const Value& formerOwners, Release release);

} // namespace cutlist
