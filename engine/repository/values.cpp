#include "repository/values.h"

#include "core/text.h"
#include "formats/reading/content.h"
#include "repository/unread_files.h"

namespace cutlist::repo {
namespace {

constexpr std::string_view karpenterChart = "karpenter";

Value mergedValuesOf(const ChartRequest& request, const Checkout& checkout, Value merged) {
    for (const HelmValues& values : request.values) {
        try {
            if (const auto* file = std::get_if<fs::path>(&values))
                layOver(merged, checkout.documentIn(*file));
            else if (const auto* text = std::get_if<std::string>(&values))
                layOver(merged, Document{*text}.parsed({}));
        } catch (const InputError&) {
            continue; // Helm says what is wrong with them.
        }
    }
    for (const HelmParameter& parameter : request.parameters) {
        if (parameter.name.find_first_of("[\\") != std::string::npos)
            continue;
        const bool flag = !parameter.isString && (parameter.value == "true" || parameter.value == "false");
        Value nested = flag ? Value(parameter.value == "true") : Value(parameter.value);
        const std::vector<std::string> keys = split(parameter.name, '.');
        for (auto key = keys.rbegin(); key != keys.rend() && keys.size() < 16; ++key)
            nested = Value::map({{*key, nested}});
        if (nested.isMap())
            layOver(merged, nested);
    }
    return merged;
}

} // namespace

void layOver(Value& base, const Value& top) {
    if (!top.isMap() || !base.isMap()) {
        if (!top.isNull())
            base = top;
        return;
    }
    for (const Value::Member& member : top.members())
        layOver(base.ensure({member.key}), member.value);
}

std::uint64_t contentOfRequest(const ChartRequest& request, const Checkout& checkout) {
    std::uint64_t hash = contentOf(Value::map({{"values", mergedValuesOf(request, checkout, {})}}));
    if (const auto* remote = std::get_if<RemoteChart>(&request.chart))
        return contentOfText(remote->repository + " " + remote->name + " " + remote->version, hash);
    const fs::path& chart = std::get<fs::path>(request.chart);
    return chart.empty() ? hash : hash + contentOfFiles(chart);
}

std::vector<ChartRelease> releasesOf(const ChartRequest& request, const Referrer& referrer, const Checkout& checkout) {
    std::vector<ChartRelease> releases{{.referrer = referrer}};
    if (const auto* remote = std::get_if<RemoteChart>(&request.chart)) {
        releases[0].chart = fs::path(remote->name.empty() ? remote->repository : remote->name).filename().string();
        releases[0].repository = remote->repository;
        releases[0].version = remote->version;
        if (releases[0].chart == karpenterChart)
            releases[0].values = mergedValuesOf(request, checkout, {});
        return releases;
    }
    const fs::path& folder = std::get<fs::path>(request.chart);
    const auto documents = checkout.documentsIn(folder / "Chart.yaml");
    if (folder.empty() || documents->empty())
        return {};
    const Value& chart = documents->front();
    const auto values = [&] { return mergedValuesOf(request, checkout, checkout.documentIn(folder / "values.yaml")); };
    releases[0].chart = chart["name"].text();
    releases[0].version = chart["version"].text();
    if (releases[0].chart == karpenterChart)
        releases[0].values = values();
    for (const Value& dependency : chart["dependencies"].items()) {
        if (dependency["name"].text() != karpenterChart)
            continue;
        // A wrapper often has the name of what it wraps, and a version of its own.
        std::erase_if(releases, [](const ChartRelease& each) { return each.chart == karpenterChart; });
        releases.push_back({referrer, std::string(karpenterChart), dependency["repository"].text(),
                            dependency["version"].text(),
                            values()[dependency[dependency.find("alias") ? "alias" : "name"].text()]});
    }
    return releases;
}

} // namespace cutlist::repo
