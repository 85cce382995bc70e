#pragma once

#include "formats/reading/reading.h"

// What KServe's kinds share.
namespace cutlist {

/// The spec of the runtime that serves an InferenceService's `model`; null when the input has none that does.
/// `format` is the model's, and `nodes` says whether it spans several.
const Value* findServingRuntime(const Object& service, const Field& model, const std::string& format, bool nodes,
                                Reading& reading);
/// Adds what fetches or mounts the model at `uri`.
void addModelSource(Value& pod, const std::string& uri);
bool isStoppedServer(const Object& object);

} // namespace cutlist
