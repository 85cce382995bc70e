#pragma once

#include "core/control.h"
#include "formats/rendering/requests.h"
#include "model/unread.h"

// Kubernetes objects and Helm releases in Terraform. Nothing is run. Locations name files as the caller's paths do.
namespace cutlist {

struct TerraformManifest {
    std::string address; ///< "module.karpenter.kubectl_manifest.pool"
    Location resource;
    /// One YAML document. What is not known stands in it as a placeholder, such as `${var.name}`.
    std::string text;
    /// Where the first line of `text` stands, if its lines are those of a heredoc or a file. Else line 0.
    Location start = {};
};

struct TerraformRelease {
    std::string name; ///< Of the resource: an Unread is `helm_release/NAME`.
    Location resource;
    ChartRequest request;
};

struct TerraformContent {
    std::vector<TerraformManifest> manifests;
    std::vector<TerraformRelease> releases; ///< For the caller to render.
    std::vector<Unread> unread;
    Findings notes;
    /// The files that were read, and the local charts. Each is Terraform's to deploy, or not to.
    std::vector<std::string> inputs;
    bool mayHideKarpenter = false; ///< An unread manifest or a local chart speaks of Karpenter.

    /// Whether a manifest is one of Karpenter's objects, or something else may hold one.
    bool hasKarpenterObjects() const;
};

struct TerraformRequest {
    std::filesystem::path module; ///< A root module's folder, or one .tf file, for its resources alone.
    std::filesystem::path top;    ///< No file outside it is read.
    std::string environment = {}; ///< Chooses ENV.tfvars.
    std::map<std::string, std::string> variables = {}; ///< `--set`
};

/// The folders of these .tf files that none of them calls as a module, in order.
std::vector<std::filesystem::path> terraformRootModules(const std::vector<std::filesystem::path>& files,
                                                        const Control& control = {});

/// Reads a root module and the local modules that it calls. A broken file is unread; only Cancelled is thrown.
TerraformContent readTerraform(const TerraformRequest& request, const Control& control = {});

/// Whether a file that starts so is the output of `terraform show -json`. Its first 200 bytes are enough.
bool isTerraformJson(std::string_view start);
/// Reads such a state or plan, and keeps nothing else of it. Throws InputError.
TerraformContent readTerraformJson(const std::string& path, std::string_view text, const Control& control = {});

} // namespace cutlist
