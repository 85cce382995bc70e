#include "repository/values.h"

#include "core/text.h"
#include "formats/reading/content.h"
#include "formats/rendering/value_keys.h"
#include "repository/unread_files.h"

#include <algorithm>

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
        const Value nested = nestedAt(parameter.name, flag ? Value(parameter.value == "true") : Value(parameter.value));
        if (nested.isMap())
            layOver(merged, nested);
    }
    return merged;
}

void addPlaceholders(const std::string& key, const Value& value,
                     std::vector<std::pair<std::string, std::string>>& found) {
    if (value.text().starts_with("${") && value.text().ends_with('}') && valueDecidesPods(key))
        found.emplace_back(key, value.text());
    for (const Value::Member& member : value.members())
        addPlaceholders(member.key, member.value, found);
    for (const Value& item : value.items())
        addPlaceholders("", item, found);
}

} // namespace

Value nestedAt(const std::string& name, Value value) {
    constexpr std::size_t mostKeys = 16;
    const std::vector<std::string> keys = split(name, '.');
    for (auto key = keys.rbegin(); key != keys.rend() && keys.size() < mostKeys; ++key)
        value = Value::map({{*key, value}});
    return value;
}

std::vector<std::pair<std::string, std::string>> placeholdersOf(const ChartRequest& request, const Checkout& checkout) {
    const auto hasVariable = [](const HelmValues& values) {
        const auto* text = std::get_if<std::string>(&values);
        return text && text->find("${") != std::string::npos;
    };
    std::vector<std::pair<std::string, std::string>> found;
    if (std::ranges::any_of(request.values, hasVariable) ||
        std::ranges::any_of(request.parameters, [](const HelmParameter& one) { return one.value.starts_with("${"); }))
        addPlaceholders("", mergedValuesOf(request, checkout, {}), found);
    return found;
}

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
