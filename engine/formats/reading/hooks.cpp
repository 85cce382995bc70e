#include "formats/reading/hooks.h"

#include "core/text.h"
#include "formats/reading/pod_specs.h"
#include "formats/reading/reading.h"

#include <algorithm>

namespace cutlist {

bool isPassingHook(const Value& annotations, bool finishes) {
    std::vector<std::string> hooks;
    for (const char* key : {"helm.sh/hook", "argocd.argoproj.io/hook"})
        for (const std::string& hook : split(annotations[key].text(), ','))
            if (!trim(hook).empty())
                hooks.push_back(lowerCase(trim(hook)));
    const auto notAtInstall = [](std::string_view hook) {
        return hook.starts_with("test") || hook.ends_with("delete") || hook.ends_with("rollback") ||
               hook == "syncfail" || hook == "skip";
    };
    const bool deletedOnSuccess =
        annotations["helm.sh/hook-delete-policy"].text().find("hook-succeeded") != std::string::npos ||
        annotations["argocd.argoproj.io/hook-delete-policy"].text().find("HookSucceeded") != std::string::npos;
    return !hooks.empty() && (finishes || deletedOnSuccess || std::ranges::all_of(hooks, notAtInstall));
}

void leaveOutHooks(Reading& reading) {
    Project& project = reading.project;
    for (Workload& workload : project.workloads) {
        const Origin& origin = workload.origin;
        const PodTemplate* pod =
            origin.id.kind == "Pod" ? reading.state<PodSpecs>().templateOf(workload.sets.front().spec) : nullptr;
        const bool hook = pod ? pod->hook
                              : origin.written && isPassingHook((*origin.written)["metadata"]["annotations"],
                                                                origin.id.kind == "Job");
        if (!hook || workload.replicas == 0)
            continue;
        workload.replicas = 0;
        project.findings.push_back(
            {Severity::Info, "hook-left-out", workload.name + " is a Helm or Argo CD hook, so it has no pods at rest",
             "give it replicas in the Scenario to plan for the time that it runs", origin.location});
    }
    std::erase_if(project.daemonSets, [](const DaemonSet& daemonSet) {
        const auto& written = daemonSet.origin.written;
        return written && isPassingHook((*written)["metadata"]["annotations"], false);
    });
}

} // namespace cutlist
