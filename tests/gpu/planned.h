#pragma once

#include "analysis/fallback/fallback.h"
#include "analysis/fallback/fallback_checks.h"
#include "catalog/accelerators.h"
#include "catalog/store.h"
#include "formats/input/read_project.h"
#include "simulate/planner.h"
#include "support/frozen_catalog.h"

#include <QStringList>

// Short ways to write manifests, and to ask what became of them. In the texts, `aws:` is Karpenter's label prefix.
namespace cutlist::test {

inline const Planner& planner() {
    static const Planner shared(loadCatalog(frozenCatalogFolder(), Scenario()));
    return shared;
}

inline Sources sourcesOf(QString text) {
    return {{sourceFromText("input.yaml", text.replace("aws:", "karpenter.k8s.aws/instance-").toStdString())}, {}};
}

inline QString object(const QString& apiVersion, const QString& kind, const QString& metadata, const QString& spec) {
    return QString("---\n{apiVersion: %1, kind: %2, metadata: {%3}, spec: {%4}}\n")
        .arg(apiVersion, kind, metadata, spec);
}

inline QString in(const QString& key, const QString& values) {
    return QString("{key: %1, operator: In, values: [%2]}").arg(key, values);
}

inline const QString gpuTaint = "taints: [{key: nvidia.com/gpu, effect: NoSchedule}]";

/// `node` goes in the template's spec, and `more` in the pool's.
inline QString pool(const QString& name, const QString& requirements, const QString& node = {},
                    const QString& more = {}) {
    return object(
        "karpenter.sh/v1", "NodePool", "name: " + name,
        QString("template: {spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, "
                "requirements: [%1], %2}}, %3")
            .arg(requirements, node, more));
}

inline QString deployment(const QString& name, int replicas, const QString& limits, const QString& pod = {},
                          const QString& labels = {}) {
    return object("apps/v1", "Deployment", "name: " + name,
                  QString("replicas: %1, selector: {}, template: {metadata: {labels: {%4}}, "
                          "spec: {containers: [{name: c, image: c, resources: {limits: {%2}}}], %3}}")
                      .arg(QString::number(replicas), limits, pod, labels));
}

inline Overrides soldOut(const std::vector<std::string>& gpus) {
    Overrides overrides;
    for (const std::string& gpu : gpus)
        overrides.unavailable.push_back({.gpu = gpu});
    return overrides;
}

struct Planned {
    explicit Planned(const Sources& sources, const Overrides& overrides = {})
        : project(readProject(sources, overrides)), plan(planner().plan(project)) {}
    explicit Planned(const QString& text, const Overrides& overrides = {}) : Planned(sourcesOf(text), overrides) {}

    /// The accelerator of each node, or else its type.
    QString nodes() const {
        QStringList names;
        for (const PlannedNode& node : plan.nodes) {
            const std::string_view accelerator = node.type->accelerator().name;
            names << QString::fromStdString(accelerator.empty() ? node.type->name : std::string(accelerator));
        }
        names.sort();
        return names.join(' ');
    }

    const Resources& requests(std::size_t workload = 0) const {
        return project.workloads.at(workload).sets.front().spec->requests;
    }

    FallbackChain chain() const {
        const Bill bill = billOf(project, plan, planner().catalog());
        return findFallbacks(project, plan, &bill).at(0);
    }

    /// The first with that code, as it is shown; empty when there is none.
    QString finding(std::string_view code) const {
        for (const Findings& findings :
             {project.findings, checkGpuChoices(project, planner()), checkFallbackOrder(project, plan)})
            for (const Finding& one : findings)
                if (one.code == code)
                    return QString::fromStdString(describe(one));
        return {};
    }

    Project project;
    Plan plan;
};

/// Why the input is refused; empty when it is not.
inline QString refusalOf(const QString& text) {
    try {
        checkGpuChoices(readProject(sourcesOf(text)), planner());
        return {};
    } catch (const InputError& error) {
        return QString::fromStdString(describe(error.finding()));
    }
}

} // namespace cutlist::test
