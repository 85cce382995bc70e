#include "formats/rendering/kustomization_copy.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/rendering/kustomize_fields.h"
#include "formats/rendering/limits.h"
#include "formats/rendering/output.h"
#include "formats/text/splitter.h"
#include "formats/text/yaml_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> kustomizationFileIn(const fs::path& folder) {
    for (const char* name : {"kustomization.yaml", "kustomization.yml", "Kustomization"})
        if (std::error_code error; fs::exists(fs::symlink_status(folder / name, error)))
            return folder / name;
    return std::nullopt;
}

class KustomizationWalk {
public:
    KustomizationWalk(Workshop& workshop, WalkRules rules, const Control& control)
        : m_workshop(workshop), m_fence(workshop.fence), m_rules(rules), m_control(control) {}

    KustomizationCopy overFolder(const KustomizeRequest& request) {
        const Place place{m_fence.resolve(request.folder), "overlay"};
        if (!fs::is_directory(place.real))
            throw InputError({}, m_fence.nameOf(place.real) + " is not a folder", "mend the path");
        Value resources = Value::list();
        if (kustomizationFileIn(place.real))
            resources.append(place.pathTo(addKustomization(place.real)));
        else if (!request.overlay.find("resources")) // The caller has chosen among the files.
            addLooseManifests(place.real, place, resources);
        return finish(request.overlay, place, resources);
    }

    KustomizationCopy overObjects(const std::vector<RenderedObject>& objects, const Value& overlay) {
        const Place place{m_fence.top(), "overlay"};
        Value resources = Value::list();
        addObjects(objects, place, resources);
        return finish(overlay, place, resources);
    }

private:
    /// Where a kustomization stands: its paths count from `real`, and must count from `copied` once rewritten.
    struct Place {
        fs::path real;
        fs::path copied;

        /// It starts with a dot, so that kustomize never takes it for a URL.
        std::string pathTo(const fs::path& name) const {
            const std::string path = name.lexically_relative(copied).generic_string();
            return path.starts_with("../") ? path : "./" + path;
        }
    };

    KustomizationCopy finish(const Value& fields, const Place& place, const Value& resources) {
        Value overlay = fields.isMap() ? fields : Value::map();
        rewrite(overlay, place, resources);
        overlay.set("buildMetadata", Value::strings({"originAnnotations"}));
        m_copy.files.put("overlay/kustomization.yaml", writeYaml(overlay));
        return std::move(m_copy);
    }

    std::string copiedName(const fs::path& real) const {
        const std::string name = m_fence.nameOf(real);
        return name.empty() ? "repository" : "repository/" + name;
    }

    std::string addFile(const fs::path& real) {
        std::string name = copiedName(real);
        if (isAmong(real.filename().string(), {"kustomization.yaml", "kustomization.yml", "Kustomization"}))
            name += ".data"; // Only one that was walked may have such a name.
        if (!m_copy.files.find(name))
            m_copy.files.put(name, m_fence.read(real), m_fence.nameOf(real));
        return name;
    }

    /// Gives the folder's name in the copy.
    std::string addKustomization(const fs::path& folder) {
        m_control.throwIfCancelled();
        const std::string name = copiedName(folder);
        if (m_copy.files.find(name + "/kustomization.yaml"))
            return name;
        if (const auto failed = m_failures.find(folder); failed != m_failures.end())
            throw failed->second;
        if (std::ssize(m_open) >= limit::renderDepth || !m_open.insert(folder).second)
            throw InputError({}, m_fence.nameOf(folder) + " includes itself, or lies too deep", "break the circle");
        try {
            auto [kustomization, source] = readKustomization(folder);
            rewrite(kustomization, {folder, name}, Value::list());
            m_copy.files.put(name + "/kustomization.yaml", writeYaml(kustomization), source);
        } catch (const InputError& error) {
            m_open.erase(folder);
            m_failures.emplace(folder, error);
            throw;
        }
        m_open.erase(folder);
        return name;
    }

    std::pair<Value, std::string> readKustomization(const fs::path& folder) const {
        const std::optional<fs::path> file = kustomizationFileIn(folder);
        if (!file)
            throw InputError({}, m_fence.nameOf(folder) + " has no kustomization.yaml", "add one, or name its files");
        const fs::path real = m_fence.resolve(*file);
        Value kustomization = firstDocumentOf(m_fence.nameOf(real), m_fence.read(real));
        if (!kustomization.isMap())
            throw InputError({m_fence.nameOf(real)}, "this is not a kustomization", "list its resources");
        return {std::move(kustomization), m_fence.nameOf(real)};
    }

    void rewrite(Value& kustomization, const Place& place, Value resources) {
        for (const char* key : {"resources", "bases"})
            for (const Value& entry : takeItems(kustomization, key))
                addResource(entry.text(), place, resources);
        addCharts(kustomization, place, resources);
        kustomization.set("resources", std::move(resources));

        Value components = Value::list();
        for (const Value& entry : takeItems(kustomization, "components"))
            addResource(entry.text(), place, components);
        if (!components.items().empty())
            kustomization.set("components", std::move(components));

        for (const char* key : {"generators", "transformers", "validators"}) {
            Value plugins = Value::list();
            for (const Value& entry : takeItems(kustomization, key))
                addPlugins(entry.text(), place.real, place, plugins, 0);
            if (!plugins.items().empty())
                kustomization.set(key, std::move(plugins));
        }
        rewriteFilePaths(kustomization, fileRewriter(place));
    }

    /// Throws for a remote entry, unless it may stay.
    bool staysRemote(const std::string& entry) {
        if (!isRemoteEntry(entry))
            return false;
        if (const std::string text = lowerCase(entry); text.starts_with("file:") || text.starts_with("git::file:"))
            throw InputError({}, entry + " is another repository on this machine", "name it by a path in this one");
        if (!m_rules.keepsRemote)
            throw InputError({}, withoutLogins(entry) + " is remote",
                             m_workshop.options.allowRemote ? "check its address, and your login"
                                                            : "run with --render to fetch it");
        return m_copy.fetches = true;
    }

    PathRewriter fileRewriter(const Place& place) {
        return [this, &place](const std::string& path, bool holdsSecret) -> std::optional<std::string> {
            try {
                return staysRemote(path) ? path : place.pathTo(addFile(m_fence.resolve(place.real / path)));
            } catch (const InputError&) {
                // The files of a Secret are often kept out of Git, and change no plan.
                if (holdsSecret)
                    return std::nullopt;
                throw;
            }
        };
    }

    /// One that cannot be had loses only itself.
    void addResource(const std::string& entry, const Place& place, Value& resources) {
        try {
            if (staysRemote(entry))
                return resources.append(entry);
            const fs::path real = m_fence.resolve(place.real / entry);
            if (isExcluded(real))
                return;
            if (fs::is_directory(real))
                resources.append(place.pathTo(addKustomization(real)));
            else if (!m_rules.checksManifests || holdsObjects(real))
                resources.append(place.pathTo(addFile(real)));
        } catch (const InputError& error) {
            m_copy.omissions.push_back(omissionOf(error));
        }
    }

    bool isExcluded(const fs::path& real) const {
        return m_workshop.options.isExcluded && m_workshop.options.isExcluded(real);
    }

    /// It also brings the file into UTF-8, which is all that kustomize reads.
    bool holdsObjects(const fs::path& real) {
        const std::string name = m_fence.nameOf(real);
        try {
            std::vector<Value> objects = documentsOf(name, m_fence.read(real));
            std::erase_if(objects,
                          [](const Value& object) { return !object.find("kind") && !object.find("apiVersion"); });
            for (const Value& object : objects)
                if (object["kind"].text().empty() ||
                    (object["metadata"]["name"].text().empty() && !object.find("items")))
                    throw InputError({name, object.span.line}, "this object lacks its kind or its name", "add it");
            if (!objects.empty() && !real.filename().string().starts_with("kustomization."))
                m_copy.files.put(copiedName(real), writeYamlDocuments(objects), name);
            return !objects.empty();
        } catch (const InputError& error) {
            const Finding& fault = error.finding();
            m_copy.omissions.push_back({fault.message, fault.remedy, name, fault.location.line});
            return false;
        }
    }

    /// Flux's scanManifests.
    void addLooseManifests(const fs::path& folder, const Place& place, Value& resources) {
        const std::set<fs::directory_entry> entries{fs::directory_iterator(folder), {}};
        for (const fs::directory_entry& entry : entries) {
            const fs::path& path = entry.path();
            std::error_code error;
            const bool isFolder = entry.is_directory(error);
            if (path.filename().string().starts_with('.') || isExcluded(path))
                continue;
            if (isFolder ? kustomizationFileIn(path).has_value()
                         : isAmong(path.extension().string(), {".yaml", ".yml"}))
                addResource(path.string(), place, resources);
            else if (isFolder && !entry.is_symlink())
                addLooseManifests(path, place, resources);
        }
    }

    /// Puts each configuration inline, as it was checked. Their own paths count from the kustomization that uses them.
    void addPlugins(const std::string& entry, const fs::path& folder, const Place& place, Value& plugins, int depth) {
        std::vector<Value> documents;
        if (isInlineEntry(entry)) {
            documents = documentsOf(m_fence.nameOf(folder), entry);
        } else if (isRemoteEntry(entry)) {
            throw InputError({}, "the generator or transformer " + withoutLogins(entry) + " is remote",
                             "copy it into the repository");
        } else if (const fs::path real = m_fence.resolve(folder / entry); !fs::is_directory(real)) {
            documents = documentsOf(m_fence.nameOf(real), m_copy.files.find(addFile(real))->bytes);
        } else {
            for (const Value& resource : resourcesOfPluginFolder(real, depth))
                addPlugins(resource.text(), real, place, plugins, depth + 1);
        }
        for (Value& document : documents)
            forEachObjectIn(std::move(document), {},
                            [&](Value plugin) { addPlugin(std::move(plugin), place, plugins); });
    }

    std::vector<Value> resourcesOfPluginFolder(const fs::path& folder, int depth) {
        auto [kustomization, source] = readKustomization(folder);
        std::vector<Value> resources = takeItems(kustomization, "resources");
        // A patch could give a configuration a URL that the walk never saw.
        const bool onlyLists = std::ranges::all_of(kustomization.members(), [](const Value::Member& field) {
            return isAmong(field.key, {"apiVersion", "kind", "metadata"});
        });
        if (!onlyLists || depth >= limit::renderDepth || ++m_pluginFolders > limit::renderInputFiles)
            throw InputError({source}, "these generators or transformers are built, and so cannot be checked",
                             "list them as plain resources");
        m_copy.otherInputs.push_back(source);
        return resources;
    }

    void addPlugin(Value plugin, const Place& place, Value& plugins) {
        const std::string kind = plugin["kind"].text();
        if (plugin["apiVersion"].text() == "builtin" && kind != "HelmChartInflationGenerator" &&
            !kind.ends_with("List")) {
            rewritePluginPaths(plugin, fileRewriter(place));
            plugins.append(writeYaml(plugin));
        } else if (!isAmong(kind, {"ksops", "SopsSecretGenerator"})) { // These make only Secrets.
            m_copy.omissions.push_back({fmt::format("the kustomize plug-in {} is never run", kind),
                                        "build the kustomization yourself, and give the output"});
        }
    }

    /// Helm is run from here and not by kustomize, whose --enable-helm has none of the fences, nor the chart cache.
    void addCharts(Value& kustomization, const Place& place, Value& resources) {
        for (const Value& entry : takeItems(kustomization, "helmCharts")) {
            try {
                const Rendered chart =
                    renderChart(m_workshop, chartRequestOf(entry, kustomization, place.real), m_control);
                addObjects(chart.objects, place, resources);
                m_copy.omissions.insert(m_copy.omissions.end(), chart.omissions.begin(), chart.omissions.end());
                m_copy.notes.insert(m_copy.notes.end(), chart.notes.begin(), chart.notes.end());
                m_copy.otherInputs.insert(m_copy.otherInputs.end(), chart.inputs.begin(), chart.inputs.end());
            } catch (const InputError& error) {
                m_copy.omissions.push_back(omissionOf(error));
            }
        }
        if (!takeItems(kustomization, "helmChartInflationGenerator").empty())
            m_copy.omissions.push_back({"helmChartInflationGenerator is not read", "use helmCharts in its place"});
    }

    /// A file each, so that the origin annotation leads back to the template.
    void addObjects(const std::vector<RenderedObject>& objects, const Place& place, Value& resources) {
        for (const RenderedObject& object : objects) {
            const std::string name = fmt::format("objects/{}.yaml", m_copy.files.files().size());
            m_copy.files.put(name, object.text, object.file);
            resources.append(place.pathTo(name));
        }
    }

    Workshop& m_workshop;
    const Fence& m_fence;
    WalkRules m_rules;
    const Control& m_control;
    KustomizationCopy m_copy;
    std::set<fs::path> m_open;
    std::map<fs::path, InputError> m_failures;
    std::size_t m_pluginFolders = 0;
};

} // namespace

KustomizationCopy copyKustomization(Workshop& workshop, const KustomizeRequest& request, WalkRules rules,
                                    const Control& control) {
    return KustomizationWalk(workshop, rules, control).overFolder(request);
}

KustomizationCopy copyObjects(Workshop& workshop, const std::vector<RenderedObject>& objects, const Value& overlay,
                              const Control& control) {
    return KustomizationWalk(workshop, {}, control).overObjects(objects, overlay);
}

} // namespace cutlist
