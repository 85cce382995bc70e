#include "formats/terraform/resources.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/rendering/value_keys.h"
#include "formats/terraform/functions.h"
#include "formats/text/yaml_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace cutlist::hcl {
namespace {

[[noreturn]] void refuseUnknown(const std::string& gap) {
    const std::string exactWay = "give the output of `terraform show -json`";
    if (gap.starts_with("function."))
        throw InputError({}, fmt::format("it depends on a call of {}, which is not evaluated", gap.substr(9)),
                         exactWay);
    throw InputError({}, fmt::format("it depends on {}, which is not known", gap),
                     fmt::format("add --set {}=VALUE, or {}", gap.substr(gap.starts_with("var.") ? 4 : 0), exactWay));
}

Datum withKnownShape(Datum datum) {
    if (datum.isUnknown())
        refuseUnknown(datum.gap());
    return datum;
}

std::string knownText(const Datum& datum) {
    if (!datum.gap().empty())
        refuseUnknown(datum.gap());
    return datum.isNull() ? "" : datum.text();
}

Datum::Items knownItems(const Datum& list) {
    return list.isNull() ? Datum::Items() : withKnownShape(list).items();
}

Datum manifestTextOf(const Resource& resource, Findings& notes) {
    const Datum body =
        withKnownShape(resource.attribute(resource.type == "kubectl_manifest" ? "yaml_body" : "manifest"));
    if (body.isMap())
        return Datum::ofText(writeYaml(body.toValue()), body.gap());
    const Datum::Items documents = documentsIn(body);
    if (documents.empty())
        refuse("its manifest is empty");
    if (documents.size() > 1)
        notes.push_back(
            {Severity::Warning, "terraform-documents",
             fmt::format("{} holds {} documents, and only the first is applied", resource.address, documents.size()),
             "give each its own resource", resource.location});
    const Datum ns = resource.attribute("override_namespace");
    if (ns.isNull() || ns.text().empty())
        return documents.front();
    Value object = withKnownShape(callFunction("yamldecode", {documents.front()})).toValue();
    object.ensure({"metadata", "namespace"}) = ns.text();
    return Datum::ofText(writeYaml(object));
}

void checkValues(const std::string& key, const Datum& value) {
    if (value.isUnknown() && valueDecidesPods(key))
        refuseUnknown(value.gap());
    if (value.isMap() || value.isSequence())
        for (const auto& [inner, member] : value.entries())
            checkValues(value.isMap() ? inner.text() : "", member);
}

void addSettings(const Resource& resource, ChartRequest& request) {
    for (const std::string_view kind : {"set", "set_list", "set_sensitive", "set_wo"}) {
        for (const Datum& setting : knownItems(resource.attribute(kind))) {
            const std::string name = withKnownShape(withKnownShape(setting)["name"]).text();
            const std::string type = knownText(setting["type"]);
            Datum value = setting["value"];
            if (kind == "set_list")
                value = Datum::ofText(
                    "{" + callFunction("join", {Datum::ofText(","), Datum::ofList(knownItems(value))}).text() + "}");
            else if (kind != "set" && !valueDecidesPods(name))
                value = Datum::unknown("sensitive");
            checkValues(name, value);
            const std::string text = value.isNull() ? "" : value.text();
            if (type == "literal")
                request.values.emplace_back(name + ": " + text);
            else
                request.parameters.push_back({name, text, type == "string"});
        }
    }
}

// The Helm provider's chartPathOptions and getValues.
ChartRequest chartRequestFor(const Resource& resource) {
    if (const Datum program = resource.attribute("postrender"); program.isMap() || !knownItems(program).empty())
        throw InputError({}, "its post-renderer is a program, which is never run",
                         "give the manifests that it applies");
    const std::string repository = knownText(resource.attribute("repository"));
    const std::string chart(trim(knownText(resource.attribute("chart"))));
    const Datum name = resource.attribute("name"), ns = resource.attribute("namespace");
    // Helm takes no placeholder for a name.
    ChartRequest request{.release = name.gap().empty() ? name.text()
                                                       : lowerCase(resource.name.substr(0, resource.name.find('['))),
                         .ns = ns.isNull() || ns.text().empty() ? "default" : ns.text()};
    std::ranges::replace(request.release, '_', '-');
    if (chart.starts_with("oci://"))
        request.chart = RemoteChart{chart, {}, knownText(resource.attribute("version"))};
    else if (repository.find("://") != repository.npos)
        request.chart = RemoteChart{repository, chart, knownText(resource.attribute("version"))};
    else if (chart.find("://") != chart.npos)
        throw InputError({}, "its chart is the address of an archive", "name the chart by its repository and version");
    else
        request.chart =
            resource.localChart(repository.empty() || chart.find('/') != chart.npos ? chart : repository + "/" + chart);

    for (const Datum& values : knownItems(resource.attribute("values"))) {
        if (values.isNull())
            continue;
        if (!values.gap().empty())
            checkValues("", withKnownShape(callFunction("yamldecode", {values})));
        request.values.emplace_back(values.text());
    }
    addSettings(resource, request);
    return request;
}

} // namespace

bool mayRunPods(std::string_view type) {
    constexpr std::array patterns{
        "helm_release",           "kubectl_manifest",       "kubernetes_manifest",
        "kustomization_resource", "kubernetes_deployment*", "kubernetes_stateful_set*",
        "kubernetes_daemon*set*", "kubernetes_job*",        "kubernetes_cron_job*",
        "kubernetes_pod",         "kubernetes_pod_v1",      "kubernetes_replication_controller*",
        "argocd_application*"};
    return std::ranges::any_of(patterns, [&](const char* pattern) { return globMatches(pattern, type); });
}

void addResource(const Resource& resource, TerraformContent& content) {
    try {
        if (resource.type == "helm_release") {
            content.releases.push_back({resource.name, resource.location, chartRequestFor(resource)});
        } else if (isAmong(resource.type, {"kubectl_manifest", "kubernetes_manifest"})) {
            const Datum text = manifestTextOf(resource, content.notes);
            content.manifests.push_back({resource.address, resource.location, text.text(), text.start});
        } else {
            throw InputError({}, "resources of this type are not read",
                             "give the manifests that it applies, or a dump of the cluster");
        }
    } catch (const InputError& error) {
        const Finding& fault = error.finding();
        const Location& place = fault.location;
        const std::string where = place.line ? fmt::format("{}:{}: ", place.file, place.line) : "";
        content.unread.push_back({resource.type,
                                  resource.name,
                                  resource.location,
                                  where + fault.message,
                                  fault.remedy,
                                  {},
                                  resource.content});
    }
}

} // namespace cutlist::hcl
