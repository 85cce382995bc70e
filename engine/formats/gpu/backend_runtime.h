#pragma once

#include "core/resources.h"

#include <map>

namespace cutlist {

struct ContainerResources {
    Resources requests;
    Resources limits;
};

/// What an llmaz BackendRuntime recommends, by the config's name.
using BackendConfigs = std::map<std::string, ContainerResources>;

/// The backends that llmaz installs, by name.
std::map<std::string, BackendConfigs> builtInBackends();
/// A Playground's own resources laid over the recommended ones, key by key.
ContainerResources overridden(ContainerResources recommended, const ContainerResources& own);

} // namespace cutlist
