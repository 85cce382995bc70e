#pragma once

#include "formats/terraform/datum.h"
#include "formats/terraform/terraform.h"

// What a resource deploys, whether its attributes come from .tf files or from `terraform show -json`.
namespace cutlist::hcl {

struct Resource {
    std::string type;
    std::string name;
    std::string address;
    Location location;
    std::uint64_t content = 0; ///< As an Unread's.
    /// Gives an attribute, or the blocks of that name as a list; null for neither. It may throw InputError.
    std::function<Datum(std::string_view)> attribute = {};
    /// Gives the folder of a local chart, or throws InputError.
    std::function<std::filesystem::path(const std::string&)> localChart = {};
};

/// Whether a resource of this type may run pods.
bool mayRunPods(std::string_view type);
/// Adds its manifest or its release, or else lists it as unread.
void addResource(const Resource& resource, TerraformContent& content);

} // namespace cutlist::hcl
