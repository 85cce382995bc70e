#pragma once

#include "repository/checkout.h"

#include <set>

namespace cutlist::repo {

/// What the text of a file or a chart shows, before anything is parsed or rendered.
struct Marks {
    bool applications = false;   ///< Argo CD's Applications or ApplicationSets.
    bool kustomizations = false; ///< Flux's.
    bool releases = false;       ///< Flux's HelmReleases.
    bool sources = false;        ///< Flux's sources that may stand for this repository.
    bool scenario = false;
    bool pods = false;
    bool pools = false;

    bool deploys() const { return applications || kustomizations || releases; }
    /// Whether other folders may be reached through it.
    bool leadsOn() const { return applications || kustomizations || sources; }
    void add(const Marks& other);
};

struct SurveyedFile {
    fs::path path;
    Marks marks;
    bool large = false;     ///< A dump: it is streamed, and never followed.
    bool terraform = false; ///< The output of `terraform show -json`.
};

struct SurveyedChart {
    Marks marks;
    bool nested = false;                    ///< It lies within another.
    std::map<std::string, fs::path> values; ///< By environment: `values-ENV.yaml` and the like.
};

struct SurveyedKustomization {
    std::set<fs::path> included; ///< Files and folders, at any depth.
    Marks marks;                 ///< Of those.
    bool isRoot = true;          ///< No other includes it, and it is no Component.
};

/// What a folder holds, less what is excluded. Maps go by the folder.
struct Survey {
    std::vector<SurveyedFile> files; ///< Manifests outside charts, in reading order.
    std::map<fs::path, SurveyedChart> charts;
    std::map<fs::path, SurveyedKustomization> kustomizations;
    std::set<fs::path> included; ///< By any kustomization.
    std::vector<fs::path> helmfiles;
    std::vector<fs::path> terraform;
    std::vector<std::pair<fs::path, Unread>> unread; ///< Templates, Jsonnet, and links that lead outside.
    std::vector<fs::path> skipped;
    std::vector<fs::path> excluded;
    std::vector<fs::path> watched;
    Marks marks; ///< Of all its files and charts.

    /// Whether a kustomization decides if the path is deployed: it is included by one, or lies in the folder of one.
    bool isKustomized(const fs::path& path) const;
};

/// Throws InputError.
Survey surveyOf(const Checkout& checkout, const Control& control);

/// Empty for a file that is no manifest.
std::optional<SurveyedFile> surveyFile(const fs::path& file);

/// For a link that leads out of the repository.
Unread unreadLink(const Checkout& checkout, const fs::path& link);

} // namespace cutlist::repo
