#include "core/text.h"
#include "core/wording.h"
#include "formats/input/limits.h"
#include "formats/input/loader.h"
#include "repository/argo.h"
#include "repository/globs.h"
#include "repository/values.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::repo {
namespace {

/// What a generator gives one Application, by dotted name.
using Parameters = std::map<std::string, std::string>;

constexpr const char* addApplications = "add the Applications that it makes, and accept it with --allow-unread";

void flattenInto(Parameters& parameters, const std::string& name, const Value& value) {
    const std::string prefix = name.empty() ? "" : name + ".";
    for (const Value::Member& member : value.members())
        flattenInto(parameters, prefix + member.key, member.value);
    for (std::size_t index = 0; index < value.items().size(); ++index)
        flattenInto(parameters, prefix + std::to_string(index), value.items()[index]);
    if (value.isScalar())
        parameters[name] = value.text();
}

bool isSelected(const Parameters& parameters, const Value& selector) {
    const auto has = [&](const std::string& key, const Value& value) {
        return parameters.contains(key) && parameters.at(key) == value.text();
    };
    return std::ranges::all_of(selector["matchLabels"].members(),
                               [&](const Value::Member& label) { return has(label.key, label.value); }) &&
           std::ranges::all_of(selector["matchExpressions"].items(), [&](const Value& term) {
               const std::string& key = term["key"].text();
               const std::string& operation = term["operator"].text();
               if (operation == "Exists" || operation == "DoesNotExist")
                   return parameters.contains(key) == (operation == "Exists");
               return std::ranges::any_of(term["values"].items(), [&](const Value& one) { return has(key, one); }) ==
                      (operation == "In");
           });
}

class Generators {
public:
    Generators(const Deployer& set, const LeadContext& around)
        : m_set(set), m_around(around), m_go(set.spec()["goTemplate"].isTrue()) {}

    std::vector<Parameters> run(const Value& generator) const {
        std::vector<Parameters> all;
        if (const Value& list = generator["list"]; list.isMap() && !list.find("elementsYaml")) {
            for (const Value& element : list["elements"].items())
                flattenInto(all.emplace_back(), "", element);
        } else if (generator["git"].isMap()) {
            all = fromGit(generator["git"]);
        } else if (generator["matrix"]["generators"].items().size() == 2) {
            all = product(generator["matrix"]["generators"].items());
        } else if (!generator["merge"]["generators"].items().empty()) {
            all = mergedByKeys(generator["merge"]);
        } else {
            const auto named = std::ranges::find_if(generator.members(),
                                                    [](const Value::Member& each) { return each.key != "selector"; });
            throw CannotFollow{generator.find("clusters")
                                   ? "its clusters generator needs the cluster Secrets of Argo CD"
                                   : fmt::format("its {} generator is not expanded",
                                                 named == generator.members().end() ? "empty" : named->key),
                               addApplications};
        }
        std::erase_if(all, [&](const Parameters& each) { return !isSelected(each, generator["selector"]); });
        return all;
    }

    /// With `strict`, an action that cannot be filled is refused where Go's templates would run it.
    Value filled(Value value, const Parameters& parameters, bool strict) const {
        if (value.type() == Value::Type::String)
            return filledText(value.text(), parameters, strict);
        for (Value& item : value.items())
            item = filled(std::move(item), parameters, strict);
        for (Value::Member& member : value.members()) {
            member.key = filledText(member.key, parameters, strict);
            member.value = filled(std::move(member.value), parameters, strict);
        }
        return value;
    }

private:
    std::string filledText(std::string_view text, const Parameters& parameters, bool strict) const {
        std::string result;
        for (std::size_t open = 0, close = 0;
             (open = text.find("{{")) != text.npos && (close = text.find("}}", open)) != text.npos;) {
            const std::string_view action = trim(text.substr(open + 2, close - open - 2));
            const auto found = m_go && !action.starts_with('.')
                                   ? parameters.end()
                                   : parameters.find(std::string(action.substr(m_go ? 1 : 0)));
            if (found == parameters.end() && m_go && strict)
                throw CannotFollow{"its template does more than insert the parameters of its generators",
                                   addApplications};
            result.append(text.substr(0, found == parameters.end() ? close + 2 : open));
            if (found != parameters.end())
                result += found->second;
            text.remove_prefix(close + 2);
            if (result.size() > limit::objectBytes)
                throw CannotFollow{"its template grows past 16 MiB", "shorten its parameters"};
        }
        return result.append(text);
    }

    void addPath(Parameters& parameters, const Value& git, const fs::path& folder, const std::string& file) const {
        const auto normalized = [](const std::string& name) {
            std::string text = lowerCase(name);
            std::ranges::replace_if(
                text, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '.'; }, '-');
            text.erase(0, text.find_first_not_of("-."));
            return text.erase(text.find_last_not_of("-.") + 1);
        };
        const std::string& prefix = git["pathParamPrefix"].text();
        const std::string name = prefix.empty() ? "path" : prefix + ".path";
        parameters[m_go ? name + ".path" : name] = folder.empty() ? "." : folder.string();
        parameters[name + ".basename"] = folder.filename().string();
        parameters[name + ".basenameNormalized"] = normalized(folder.filename().string());
        if (!file.empty()) {
            parameters[name + ".filename"] = file;
            parameters[name + ".filenameNormalized"] = normalized(file);
        }
        int index = 0;
        for (const fs::path& segment : m_go ? fs::path() : folder)
            parameters[fmt::format("{}[{}]", name, index++)] = segment.string();
        flattenInto(parameters, "values", filled(git["values"], parameters, true));
    }

    /// By their path from the top. Each pattern is sought under the folder that it starts with.
    std::map<std::string, fs::path> matchesOf(const Value& git, bool files) const {
        const std::vector<Value>& entries = git[files ? "files" : "directories"].items();
        // For files, Argo CD hands the pattern to Git, where `*` spans folders.
        const auto matches = [&](const std::string& pattern, const std::string& path) {
            return pathMatches(pattern, path) || (files && globMatches(pattern, path));
        };
        std::map<std::string, fs::path> found;
        for (const Value& entry : entries) {
            const std::string& pattern = entry["path"].text();
            const std::string start = pattern.substr(0, pattern.rfind('/', pattern.find_first_of("*?[")) + 1);
            const auto folder = m_around.own.locate(git["repoURL"].text(), start, m_set.file);
            if (entry["exclude"].isTrue())
                continue;
            if (!folder)
                throw missingPath(start);
            const auto depth = std::ranges::count(pattern, '/');
            m_around.checkout.walk(*folder, m_around.control, [&](const Checkout::Entry& each) {
                const std::string path = (start / each.path.lexically_relative(*folder)).lexically_normal().string();
                if (m_around.checkout.isExcluded(each.path))
                    return false;
                if (each.type == (files ? Checkout::Entry::Type::File : Checkout::Entry::Type::Folder) &&
                    matches(pattern, path) && (files || std::ranges::count(path, '/') <= depth))
                    found.emplace(path, each.path);
                return files || std::ranges::count(path, '/') < depth;
            });
        }
        for (const Value& entry : entries)
            if (entry["exclude"].isTrue())
                std::erase_if(found, [&](const auto& each) { return matches(entry["path"].text(), each.first); });
        return found;
    }

    std::vector<Parameters> fromGit(const Value& git) const {
        if (!m_around.own.matches(git["repoURL"].text()))
            throw otherRepository(git["repoURL"].text());
        const bool files = git["directories"].items().empty();
        std::vector<Parameters> all;
        for (const auto& [path, real] : matchesOf(git, files)) {
            if (!files) {
                addPath(all.emplace_back(), git, path, {});
                continue;
            }
            const std::vector<Value> documents = loadDocuments(m_around.checkout.read(real));
            const Value content = documents.empty() ? Value() : documents.front();
            for (const Value& entry : content.isList() ? content.items() : std::vector{content}) {
                flattenInto(all.emplace_back(), "", entry);
                addPath(all.back(), git, fs::path(path).parent_path(), fs::path(path).filename().string());
            }
        }
        return all;
    }

    /// The second generator may use the parameters of the first.
    std::vector<Parameters> product(const std::vector<Value>& pair) const {
        std::vector<Parameters> all;
        for (const Parameters& first : run(pair[0])) {
            m_around.control.throwIfCancelled();
            for (Parameters& second : run(filled(pair[1], first, false))) {
                for (const auto& [name, value] : first)
                    second[name] = value;
                all.push_back(std::move(second));
                if (++m_combined > limit::deployers)
                    throw CannotFollow{"it makes more than " + sayCount(limit::deployers, "Application"),
                                       "narrow its generators"};
            }
        }
        return all;
    }

    std::vector<Parameters> mergedByKeys(const Value& merge) const {
        const auto keyOf = [&](const Parameters& parameters) {
            std::vector<std::string> key;
            for (const Value& name : merge["mergeKeys"].items())
                key.push_back(parameters.contains(name.text()) ? parameters.at(name.text()) : "");
            return key;
        };
        const std::vector<Value>& generators = merge["generators"].items();
        std::vector<Parameters> all = run(generators.front());
        for (std::size_t index = 1; index < generators.size(); ++index) {
            std::map<std::vector<std::string>, Parameters> later;
            for (Parameters& each : run(generators[index]))
                later[keyOf(each)] = std::move(each);
            for (Parameters& each : all)
                for (const auto& [name, value] : later[keyOf(each)])
                    each[name] = value;
        }
        return all;
    }

    const Deployer& m_set;
    const LeadContext& m_around;
    bool m_go;
    mutable std::size_t m_combined = 0;
};

/// Only what decides pods, so that a rich template among the labels costs nothing.
Value applicationTemplateOf(const Value& set, const Value& generator) {
    Value whole = set["template"];
    for (const Value::Member& member : generator.members())
        layOver(whole, member.value["template"]);
    Value kept = Value::map({{"metadata", Value::map({{"name", whole["metadata"]["name"]}})}});
    for (const char* key : {"source", "sources", "destination"})
        kept.ensure({"spec", key}) = whole["spec"][key];
    return kept;
}

} // namespace

void expandApplicationSet(const Deployer& deployer, const LeadContext& around, Lead& lead) {
    if (deployer.spec().find("templatePatch"))
        throw CannotFollow{"its templatePatch is not run", addApplications};
    if (deployer.spec()["generators"].items().empty())
        throw CannotFollow{"it has no generators", addApplications};
    const Generators generators(deployer, around);
    for (const Value& generator : deployer.spec()["generators"].items()) {
        try {
            const Value pattern = applicationTemplateOf(deployer.spec(), generator);
            for (const Parameters& parameters : generators.run(generator)) {
                Deployer application{deployer.self, deployer.ns,    generators.filled(pattern, parameters, true),
                                     deployer.file, deployer.chain, deployer.cluster};
                application.self.kind = "Application";
                application.self.name = application.object["metadata"]["name"].text();
                if ((application.self.name + destinationOf(application)).find("{{") != std::string::npos)
                    throw CannotFollow{"its template uses a parameter that its generators do not give",
                                       addApplications};
                application.chain.push_back(application.self);
                lead.generated.push_back(std::move(application));
            }
        } catch (const CannotFollow& failure) {
            lead.unread.push_back(deployer.unread(failure.reason, failure.remedy));
        }
    }
}

} // namespace cutlist::repo
