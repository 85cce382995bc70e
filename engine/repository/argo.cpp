#include "repository/argo.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/text/yaml_writer.h"
#include "repository/file_names.h"
#include "repository/git_folder.h"
#include "repository/globs.h"
#include "repository/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace cutlist::repo {
namespace {

std::vector<const Value*> sourcesOfApplication(const Value& spec) {
    std::vector<const Value*> sources;
    for (const Value& source : spec["sources"].items())
        sources.push_back(&source);
    if (sources.empty() && spec["source"].isMap())
        sources.push_back(&spec["source"]);
    return sources;
}

/// The source that `$NAME/path` starts at, or null.
const Value* sourceOfValues(const Value& spec, const std::string& file) {
    for (const Value& source : spec["sources"].items())
        if (file.starts_with("$" + source["ref"].text() + "/"))
            return &source;
    return nullptr;
}

/// A commit or a version. Any other revision is taken for a branch.
bool isPinned(std::string_view revision) {
    constexpr std::size_t shortestCommit = 7;
    const std::string_view number = revision.substr(revision.starts_with('v') ? 1 : 0);
    return (revision.size() >= shortestCommit && revision.find_first_not_of("0123456789abcdef") == revision.npos) ||
           (!number.empty() && number[0] >= '0' && number[0] <= '9' && number.find('.') != number.npos) ||
           revision.starts_with("refs/tags/");
}

/// Argo CD's `include` and `exclude`, in which `*` spans folders.
bool matchesDirectoryPattern(const std::string& pattern, const std::string& path) {
    return std::ranges::any_of(alternativesOf(pattern), [&](const std::string& one) { return globMatches(one, path); });
}

/// `old=new:tag`, as `kustomize edit set image` takes it.
Value imageOverrideOf(const std::string& text) {
    const std::size_t equals = text.find('=');
    const std::string image = text.substr(equals + 1);
    const std::size_t digest = image.find('@');
    const std::size_t end = digest != image.npos ? digest : image.find(':', image.rfind('/') + 1);
    Value entry = Value::map({{"name", equals == text.npos ? image.substr(0, end) : text.substr(0, equals)},
                              {"newName", image.substr(0, end)}});
    if (end != image.npos)
        entry.set(digest != image.npos ? "digest" : "newTag", image.substr(end + 1));
    return entry;
}

Value argoOverlayOf(const Value& kustomize) {
    Value overlay = Value::map();
    for (const char* key :
         {"namespace", "namePrefix", "nameSuffix", "patches", "components", "commonLabels", "commonAnnotations"})
        if (const Value& field = kustomize[key];
            !field.text().empty() || !field.items().empty() || !field.members().empty())
            overlay.set(key, field);
    for (const Value& image : kustomize["images"].items())
        overlay.ensure({"images"}).append(imageOverrideOf(image.text()));
    for (const Value& entry : kustomize["replicas"].items()) {
        const std::optional<std::int64_t> count = parseInteger(entry["count"].text());
        overlay.ensure({"replicas"})
            .append(Value::map({{"name", entry["name"]}, {"count", count ? Value(*count) : entry["count"]}}));
    }
    return overlay.members().empty() ? Value() : overlay;
}

/// Turns the sources of one Application into works.
class ApplicationSources {
public:
    ApplicationSources(const Deployer& deployer, const LeadContext& around, Lead& lead)
        : m_deployer(deployer), m_around(around), m_lead(lead) {}

    std::vector<Work> worksOf(const Value& source) const {
        const std::string& url = source["repoURL"].text();
        if (source["plugin"].isMap())
            throw CannotFollow{"a plug-in of Argo CD renders it", std::string(addOutput)};
        // The address of an OCI registry is written without a scheme.
        if (!source["chart"].text().empty() || url.starts_with("oci://"))
            return {chartOf(source, RemoteChart{url.find("://") == url.npos ? "oci://" + url : url,
                                                source["chart"].text(), source["targetRevision"].text()})};
        if (source["path"].text().empty() && !source["ref"].isNull())
            return {};
        const fs::path folder = locate(source, source["path"].text());
        m_lead.mentioned.push_back(folder);
        if (m_around.checkout.isExcluded(folder))
            return {};
        const Value overridden = withOverrides(source, folder);
        // Argo CD's GetAppSourceType: the tool that the source states beats the files of the folder.
        const Value& directory = overridden["directory"];
        if (directory["recurse"].isTrue() || !directory["include"].text().empty() ||
            !directory["exclude"].text().empty())
            return filesOf(folder, directory);
        const bool kustomized = kustomizationFileIn(folder).has_value();
        if (std::error_code error;
            fs::exists(folder / "Chart.yaml", error) && (!kustomized || overridden["helm"].isMap()))
            return {chartOf(overridden, folder)};
        if (kustomized)
            return {KustomizeRequest{folder, argoOverlayOf(overridden["kustomize"])}};
        return filesOf(folder, directory);
    }

private:
    static constexpr std::string_view addOutput = "add the manifests that it yields, and accept it with --allow-unread";

    fs::path locate(const Value& source, const std::string& path) const {
        const std::string& url = source["repoURL"].text();
        if (!m_around.own.matches(url))
            throw otherRepository(url);
        if (const std::string& revision = source["targetRevision"].text(); isPinned(revision))
            m_lead.notes.push_back(pinnedRevision(m_deployer, revision));
        if (const auto found = m_around.own.locate(url, path, m_deployer.file))
            return *found;
        throw missingPath(path);
    }

    /// Argo CD lays these files over the source, and its image updater writes them.
    Value withOverrides(Value source, const fs::path& folder) const {
        for (const std::string& name : {std::string(".argocd-source"), ".argocd-source-" + m_deployer.self.name})
            if (std::error_code error; fs::exists(folder / (name + ".yaml"), error))
                layOver(source, m_around.checkout.documentIn(folder / (name + ".yaml")));
        return source;
    }

    std::vector<Work> filesOf(const fs::path& folder, const Value& directory) const {
        std::vector<Work> works;
        const std::string& include = directory["include"].text();
        m_around.checkout.walk(folder, m_around.control, [&](const Checkout::Entry& entry) {
            using Type = Checkout::Entry::Type;
            if (m_around.checkout.isExcluded(entry.path) || entry.type == Type::Other)
                return false;
            if (entry.type == Type::Folder)
                return directory["recurse"].isTrue();
            const std::string within = entry.path.lexically_relative(folder).string();
            if (matchesDirectoryPattern(directory["exclude"].text(), within) ||
                (!include.empty() && !matchesDirectoryPattern(include, within)))
                return false;
            if (within.ends_with(".jsonnet"))
                m_lead.unread.push_back(m_deployer.unread("its Jsonnet is not evaluated", std::string(addOutput)));
            else if (entry.type == Type::Outside && hasManifestName(entry.path))
                m_lead.unread.push_back(unreadLink(m_around.checkout, entry.path));
            else if (entry.type == Type::File && !isKustomizationName(entry.path))
                if (const auto file = surveyFile(entry.path))
                    works.emplace_back(*file);
            return false;
        });
        return works;
    }

    /// The files that a path or a pattern names, from a folder that may not exist.
    std::vector<fs::path> matching(const std::string& pattern,
                                   const std::function<std::optional<fs::path>(const std::string&)>& find) const {
        const std::size_t wild = pattern.find_first_of("*?[");
        const std::size_t fixed = wild == pattern.npos ? pattern.size() : pattern.rfind('/', wild) + 1;
        const std::optional<fs::path> start = find(pattern.substr(0, fixed));
        if (!start || wild == pattern.npos)
            return start ? std::vector{*start} : std::vector<fs::path>();
        std::vector<fs::path> files;
        m_around.checkout.walk(*start, m_around.control, [&](const Checkout::Entry& entry) {
            if (entry.type == Checkout::Entry::Type::File &&
                pathMatches(pattern.substr(fixed), entry.path.lexically_relative(*start).string()))
                files.push_back(entry.path);
            return true;
        });
        std::ranges::sort(files, {}, [](const fs::path& file) { return file.string(); });
        return files;
    }

    void addValuesFile(ChartRequest& request, const Value& source, const std::string& name) const {
        const bool optional = source["helm"]["ignoreMissingValueFiles"].isTrue();
        const Value* other = sourceOfValues(m_deployer.spec(), name);
        const fs::path* chart = std::get_if<fs::path>(&request.chart);
        if (name.find("://") != name.npos)
            throw CannotFollow{"one of its values files is a URL", "put that file into the repository"};
        if (!other && !chart) {
            request.values.emplace_back(ChartValuesFile{name, optional});
            return;
        }
        const std::string& url = (other ? *other : source)["repoURL"].text();
        if (!m_around.own.matches(url))
            throw CannotFollow{"its values are in another repository, " + addressOf(url), std::string(addOutput)};
        const std::vector<fs::path> files =
            matching(other ? name.substr(name.find('/')) : name, [&](const std::string& path) {
                return path.starts_with('/') ? m_around.own.locate(url, path, m_deployer.file)
                                             : m_around.checkout.resolve(*chart / path);
            });
        if (files.empty() && !optional)
            throw CannotFollow{fmt::format("its values file {} is not in the repository", name),
                               "add it, or set ignoreMissingValueFiles"};
        request.values.insert(request.values.end(), files.begin(), files.end());
    }

    /// Helm's `--set-file`.
    void addFileParameter(ChartRequest& request, const Value& source, const Value& parameter) const {
        const std::string& name = parameter["name"].text();
        ChartRequest named{request.chart, {}};
        addValuesFile(named, source, withBuildVariables(parameter["path"].text(), source));
        const fs::path* file = named.values.size() == 1 ? std::get_if<fs::path>(&named.values.front()) : nullptr;
        if (!file || name.find_first_of("[\\") != name.npos)
            throw CannotFollow{fmt::format("its file parameter {} is not read", name), std::string(addOutput)};
        request.values.emplace_back(writeYaml(nestedAt(name, Value(*m_around.checkout.read(*file).text))));
    }

    /// Those of Argo CD's build environment that the Application itself decides.
    std::string withBuildVariables(std::string text, const Value& source) const {
        if (text.find("ARGOCD_APP_") == text.npos)
            return text;
        const std::pair<const char*, std::string> variables[] = {
            {"ARGOCD_APP_NAMESPACE", m_deployer.spec()["destination"]["namespace"].text()},
            {"ARGOCD_APP_NAME", m_deployer.self.name},
            {"ARGOCD_APP_SOURCE_PATH", source["path"].text()},
            {"ARGOCD_APP_SOURCE_TARGET_REVISION", source["targetRevision"].text()}};
        for (const auto& [name, value] : variables)
            for (const std::string& form : {fmt::format("${{{}}}", name), fmt::format("${}", name)})
                for (std::size_t at = 0; (at = text.find(form, at)) != text.npos; at += value.size())
                    text.replace(at, form.size(), value);
        return text;
    }

    ChartRequest chartOf(const Value& source, std::variant<fs::path, RemoteChart> chart) const {
        const Value& helm = source["helm"];
        const auto orElse = [](const Value& stated, const std::string& otherwise) {
            return stated.text().empty() ? otherwise : stated.text();
        };
        ChartRequest& request = m_lead.unreadChart.emplace();
        request.chart = std::move(chart);
        request.release = releaseNameOf(orElse(helm["releaseName"], m_deployer.self.name));
        request.ns = orElse(helm["namespace"], orElse(m_deployer.spec()["destination"]["namespace"], "default"));
        for (const Value& file : helm["valueFiles"].items())
            addValuesFile(request, source, withBuildVariables(file.text(), source));
        // Argo CD's ValuesYAML takes one of the two, and never merges them.
        if (helm["valuesObject"].isMap())
            request.values.emplace_back(writeYaml(helm["valuesObject"]));
        else if (!helm["values"].text().empty())
            request.values.emplace_back(helm["values"].text());
        for (const Value& parameter : helm["fileParameters"].items())
            addFileParameter(request, source, parameter);
        for (const Value& parameter : helm["parameters"].items()) {
            // Helm parts its argument at commas, so Argo CD escapes those outside a list.
            std::string value = withBuildVariables(parameter["value"].text(), source);
            for (std::size_t at = 0; !value.starts_with('{') && (at = value.find(',', at)) != value.npos; ++at)
                if (at == 0 || value[at - 1] != '\\')
                    value.insert(at++, "\\");
            request.parameters.push_back({parameter["name"].text(), value, parameter["forceString"].isTrue()});
        }
        return *std::exchange(m_lead.unreadChart, std::nullopt);
    }

    const Deployer& m_deployer;
    const LeadContext& m_around;
    Lead& m_lead;
};

void addGeneratorClues(const Value& generators, const fs::path& referring, std::vector<OwnAddress::Clue>& clues) {
    for (const Value& generator : generators.items()) {
        for (const char* key : {"directories", "files"}) {
            for (const Value& entry : generator["git"][key].items()) {
                const std::string& pattern = entry["path"].text();
                clues.push_back({generator["git"]["repoURL"].text(),
                                 pattern.substr(0, pattern.rfind('/', pattern.find_first_of("*?[{")) + 1), referring});
            }
        }
        for (const char* key : {"matrix", "merge"})
            addGeneratorClues(generator[key]["generators"], referring, clues);
    }
}

} // namespace

void followApplication(const Deployer& deployer, const LeadContext& around, Lead& lead) {
    const std::vector<const Value*> sources = sourcesOfApplication(deployer.spec());
    if (sources.empty())
        throw CannotFollow{"it names no source", "add what it deploys, and accept it with --allow-unread"};
    Step step = deployer.step({});
    step.ns = deployer.spec()["destination"]["namespace"].text();
    step.cluster = destinationOf(deployer);
    for (const Value* source : sources) {
        try {
            std::ranges::move(ApplicationSources(deployer, around, lead).worksOf(*source),
                              std::back_inserter(step.works));
        } catch (const CannotFollow& failure) {
            lead.unread.push_back(deployer.unread(failure.reason, failure.remedy));
        }
    }
    lead.steps.push_back(std::move(step));
}

std::string destinationOf(const Deployer& application) {
    const Value& destination = application.spec()["destination"];
    const std::string& name = destination["name"].text();
    const std::string cluster = name.empty() ? addressOf(destination["server"].text()) : name;
    const bool own =
        isAmong(cluster, {"", "in-cluster", "kubernetes.default.svc", "kubernetes.default.svc.cluster.local"});
    return own ? application.cluster : cluster;
}

std::vector<OwnAddress::Clue> argoCluesOf(const Deployer& deployer) {
    std::vector<OwnAddress::Clue> clues;
    const Value& spec = deployer.self.kind == "Application" ? deployer.spec() : deployer.spec()["template"]["spec"];
    for (const Value* source : sourcesOfApplication(spec)) {
        if (!source->find("chart"))
            clues.push_back({(*source)["repoURL"].text(), (*source)["path"].text(), deployer.file});
        for (const Value& file : (*source)["helm"]["valueFiles"].items())
            if (const Value* other = sourceOfValues(spec, file.text()))
                clues.push_back({(*other)["repoURL"].text(), file.text().substr(file.text().find('/')), deployer.file});
    }
    addGeneratorClues(deployer.spec()["generators"], deployer.file, clues);
    return clues;
}

} // namespace cutlist::repo
