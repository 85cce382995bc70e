#pragma once

#include "formats/input/source.h"
#include "model/edit.h"
#include "model/project.h"
#include "simulate/planner.h"

// Projects written as YAML, for tests that follow an edit back into the text. They plan on the frozen us-east-1.
namespace cutlist::test {

std::shared_ptr<const Planner> frozenPlanner();

/// Each gives one document. The other arguments are fields in YAML's flow style, such as "limits: {cpu: 8}".
std::string scenarioText(const std::string& spec = "zones: [us-east-1a, us-east-1b, us-east-1c]");
std::string poolText(const std::string& name, const std::vector<std::string>& requirements,
                     const std::string& spec = "", const std::string& nodeSpec = "");
std::string deploymentText(const std::string& name, int replicas, const std::string& requests,
                           const std::string& podSpec = "");
/// An on-demand m5.xlarge of that pool, with one pod of that deployment asking for 1 vCPU.
std::string runningNodeText(const std::string& name, const std::string& pool, const std::string& zone,
                            const std::string& deployment);

/// `In` requirements on the usual keys. `values` is a list without its brackets.
std::string instanceTypes(const std::string& values);
std::string families(const std::string& values);
std::string capacityTypes(const std::string& values);

/// It is bare, and so about Karpenter alone, unless other overrides are given.
struct WrittenProject {
    explicit WrittenProject(const std::string& text, const PlanOptions& options = {},
                            const Overrides& given = {.bare = true});
    WrittenProject(Sources text, const PlanOptions& options, Overrides given = {.bare = true});

    /// With the edits written into the text, read again and planned.
    WrittenProject edited(const Edits& edits) const;
    double perMonth() const;

    Sources sources;
    Overrides overrides;
    std::shared_ptr<const Project> project;
    std::shared_ptr<const Planner> planner;
    Plan plan;
};

} // namespace cutlist::test
