#include "core/among.h"
#include "core/text.h"
#include "formats/input/limits.h"
#include "formats/reading/content.h"
#include "formats/rendering/output.h"
#include "formats/terraform/resources.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace cutlist {
namespace hcl {
namespace {

using StateJson = nlohmann::json;

const StateJson& memberOf(const StateJson& object, std::string_view key) {
    static const StateJson nothing;
    const auto found = object.find(key);
    return found == object.end() ? nothing : *found;
}

std::string textIn(const StateJson& object, std::string_view key) {
    const StateJson& value = memberOf(object, key);
    return value.is_string() ? value.get<std::string>() : "";
}

/// `unknown` is the same place in `after_unknown`, where true marks what only the apply will give.
Datum datumOf(const StateJson& value, const StateJson& unknown, std::size_t depth) {
    static const StateJson nothing;
    if (depth > limit::nesting)
        refuse("a value is nested too deeply");
    if (unknown == true)
        throw InputError({}, "a part of it is known only after the apply", "give the state once the plan is applied");
    if (value.is_object() || (value.is_null() && unknown.is_object())) {
        Datum::Members members;
        for (const StateJson* side : {&value, &unknown})
            if (side->is_object())
                for (const auto& [key, member] : side->items())
                    if (!members.contains(key) && (side == &value || member == true))
                        members.emplace(key, datumOf(memberOf(value, key), memberOf(unknown, key), depth + 1));
        return Datum::ofMap(std::move(members));
    }
    if (value.is_array()) {
        Datum::Items items;
        for (std::size_t index = 0; index < value.size(); ++index)
            items.push_back(datumOf(
                value[index], unknown.is_array() && index < unknown.size() ? unknown[index] : nothing, depth + 1));
        return Datum::ofList(std::move(items));
    }
    if (value.is_string())
        return Datum::ofText(value.get<std::string>());
    if (value.is_number())
        return Datum::ofNumber(value.get<double>());
    return value.is_boolean() ? Datum::ofFlag(value.get<bool>()) : Datum();
}

class StateWalk {
public:
    StateWalk(const std::string& path, const StateJson& whole, const Control& control)
        : m_path(path), m_control(control) {
        for (const StateJson& change : memberOf(whole, "resource_changes"))
            if (!change.contains("deposed"))
                m_unknowns[textIn(change, "address")] = &memberOf(memberOf(change, "change"), "after_unknown");
    }

    void walk(const StateJson& module, std::size_t depth) {
        if (depth > limit::nesting)
            throw InputError({m_path}, "its modules are nested too deeply", "give what `terraform show -json` prints");
        for (const StateJson& resource : memberOf(module, "resources"))
            if (textIn(resource, "mode") != "data" && !resource.contains("deposed_key") &&
                mayRunPods(textIn(resource, "type")))
                take(resource);
        for (const StateJson& child : memberOf(module, "child_modules"))
            walk(child, depth + 1);
    }

    TerraformContent content;

private:
    void take(const StateJson& resource) {
        m_control.throwIfCancelled();
        const std::string address = textIn(resource, "address");
        const StateJson& values = memberOf(resource, "values");
        const auto unknown = m_unknowns.find(address);
        const auto attribute = [&](std::string_view key) {
            static const StateJson nothing;
            // With no version stated, the newest is taken.
            const bool mayLack = unknown == m_unknowns.end() || key == "version";
            return datumOf(memberOf(values, key), mayLack ? nothing : memberOf(*unknown->second, key), 0);
        };
        const auto localChart = [](const std::string& /*path*/) -> std::filesystem::path {
            throw InputError({}, "its chart is a folder, which a state does not hold",
                             "give the output of `helm template` too");
        };
        const std::string type = textIn(resource, "type");
        const std::size_t before = content.manifests.size();
        addResource({type,
                     textIn(resource, "name"),
                     address,
                     {m_path},
                     contentOfText(address + textIn(values, "chart") + textIn(values, "version")),
                     attribute,
                     localChart},
                    content);
        if (content.manifests.size() == before)
            return;
        std::vector<RenderedObject> object{{content.manifests.back().text, {}}};
        emptySecrets(object);
        if (object.empty())
            content.manifests.pop_back();
        else
            content.manifests.back().text = object.front().text;
    }

    const std::string& m_path;
    const Control& m_control;
    std::map<std::string, const StateJson*> m_unknowns;
};

} // namespace
} // namespace hcl

bool isTerraformJson(std::string_view start) {
    start = trim(start.substr(start.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    if (!start.starts_with('{'))
        return false;
    start = trim(start.substr(1));
    // The others come first once jq has sorted the keys.
    return start.starts_with("\"format_version\"") || start.starts_with("\"applyable\"") ||
           ((start.starts_with("\"checks\"") || start.starts_with("\"configuration\"")) &&
            start.find("\"format_version\"") != start.npos);
}

TerraformContent readTerraformJson(const std::string& path, std::string_view text, const Control& control) {
    constexpr const char* remedy = "give all that `terraform show -json` prints";
    // The parser's own message quotes the text, which may be a secret.
    const auto whole = hcl::StateJson::parse(text, nullptr, false);
    if (!whole.is_object())
        throw InputError({path}, "this output of Terraform is not whole JSON", remedy);
    const std::string format = hcl::textIn(whole, "format_version");
    if (!format.starts_with("0.") && !format.starts_with("1."))
        throw InputError({path}, "this output of Terraform has a format that is not known", "use a newer Cutlist");

    hcl::StateWalk walk(path, whole, control);
    walk.walk(hcl::memberOf(hcl::memberOf(whole, whole.contains("planned_values") ? "planned_values" : "values"),
                            "root_module"),
              0);
    if (hcl::memberOf(whole, "errored") == true || hcl::memberOf(whole, "complete") == false)
        walk.content.unread.push_back({"File",
                                       path,
                                       {path},
                                       "the plan failed, or leaves resources for a later one",
                                       "give a complete plan, or the state"});
    return std::move(walk.content);
}

} // namespace cutlist
