#include "answers/checked_export.h"

#include "analysis/checks/checks.h"
#include "catalog/store.h"
#include "core/among.h"
#include "formats/input/read_project.h"

#include <algorithm>
#include <iterator>

namespace cutlist {
namespace {

/// Such as a pool that Karpenter would reject. A region without a catalog can still be exported.
Findings errorsIn(const Project& project, const std::string& catalogFolder) {
    Findings findings = project.findings;
    std::shared_ptr<const Catalog> catalog;
    try {
        catalog = loadCatalog(catalogFolder, project.scenario);
    } catch (const InputError& error) {
        findings.push_back({Severity::Warning, "export-unchecked",
                            "the pools are not checked: " + error.finding().message, error.finding().remedy,
                            error.finding().location});
    }
    if (catalog)
        std::ranges::move(checkProject(project, Planner(catalog)), std::back_inserter(findings));
    std::erase_if(findings, [](const Finding& finding) {
        return finding.severity != Severity::Error && !isAmong(finding.code, {"export-unchecked", "patch"});
    });
    return findings;
}

} // namespace

Export exportProject(const Sources& sources, const ExportOptions& options, const Control& control) {
    const Project project = readProject(sources, options.overrides, control);
    const Findings errors = errorsIn(project, options.catalogFolder);
    Export exported = exportObjects(sources, project, options, control);
    exported.findings.insert(exported.findings.begin(), errors.begin(), errors.end());
    return exported;
}

} // namespace cutlist
