#pragma once

#include "core/value.h"

// A helmfile can run programs and read secret stores, even for `helmfile template`. These take that out of it.
namespace cutlist {

/// A file of the repository without hooks, post-renderers, Helm's extra arguments, encrypted values and `ref+`
/// references. Other files come back as they are.
std::string disarmHelmfile(const std::string& name, std::string text);

/// Takes the same out of one part of a helmfile, and gives the first key that went. Empty when it had none.
std::string disarmState(Value& state);

/// Whether a part of a helmfile names a file by an absolute path, or by one that climbs more than `depth` folders.
bool namesOutsideFile(const Value& state, std::size_t depth);
/// Whether a file is a helmfile that has a post-renderer, and so would give other objects than its disarmed copy.
bool hasPostRenderer(const std::string& text);

/// The helmfiles that `helmfile --debug` says its templates gave. Throws InputError.
std::vector<Value> statesInLog(std::string_view log);

/// Whether a variable of this name would steer the programs, and not only fill a template.
bool steersPrograms(const std::string& variable);

} // namespace cutlist
