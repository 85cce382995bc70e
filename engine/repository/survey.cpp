#include "repository/survey.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/input/limits.h"
#include "formats/terraform/terraform.h"
#include "formats/text/input_file.h"
#include "repository/unread_files.h"

#include <algorithm>

namespace cutlist::repo {
namespace {

bool hasText(std::string_view text, std::string_view part) {
    return text.find(part) != text.npos;
}

/// Whether `kind: NAME` stands in the text, in YAML or JSON, and not in a comment.
bool statesKind(std::string_view text, std::string_view kind) {
    for (std::size_t at = 0; (at = text.find(kind, at)) != text.npos; ++at) {
        constexpr std::size_t longest = 200;
        const std::string_view near = text.substr(0, at).substr(at - std::min(at, longest));
        const std::string_view line = near.substr(near.rfind('\n') + 1);
        const std::string_view before = line.substr(0, line.find_last_not_of(" \"':") + 1);
        const std::size_t end = at + kind.size();
        if (before.ends_with("kind") && !trim(line).starts_with('#') &&
            (end == text.size() || hasText(" \"',}\r\n", text.substr(end, 1))))
            return true;
    }
    return false;
}

Marks marksOf(std::string_view text) {
    // A dump has the pods of what its objects deploy.
    const bool written = !hasText(text, "resourceVersion") || !hasText(text, "creationTimestamp");
    const bool argo = written && hasText(text, "argoproj.io/v1") &&
                      (statesKind(text, "Application") || statesKind(text, "ApplicationSet"));
    return {.applications = argo,
            .kustomizations = written && hasText(text, "kustomize.toolkit.fluxcd.io/v") && hasText(text, "sourceRef"),
            .releases = hasText(text, "helm.toolkit.fluxcd.io/v"),
            .sources = hasText(text, "fluxcd.io/v") && (statesKind(text, "ArtifactGenerator") ||
                                                        (statesKind(text, "GitRepository") && hasText(text, "url"))),
            .scenario = hasText(text, "cutlist/v") && statesKind(text, "Scenario"),
            .pods = (hasText(text, "containers") && !statesKind(text, "CustomResourceDefinition")) ||
                    statesKind(text, "HelmRelease"),
            .pools =
                hasText(text, "karpenter.sh/v1") && (statesKind(text, "NodePool") || statesKind(text, "Provisioner"))};
}

/// ENV of `values-ENV.yaml`, `values.ENV.yaml` or `values/ENV.yaml`; else empty.
std::string environmentOfValues(const fs::path& withinChart) {
    constexpr std::size_t prefix = std::string_view("values-").size();
    const std::string name = fs::path(withinChart).replace_extension().string();
    const bool named = name.starts_with("values-") || name.starts_with("values.") || name.starts_with("values/");
    if (!named || !isAmong(withinChart.extension().string(), {".yaml", ".yml"}) || name.find('/', prefix) != name.npos)
        return {};
    return name.substr(prefix);
}

class Surveyor {
public:
    explicit Surveyor(const Checkout& checkout) : m_checkout(checkout) {}

    Survey take(const Control& control) {
        addFolder(m_checkout.folder());
        m_checkout.walk(m_checkout.folder(), control, [&](const Checkout::Entry& entry) { return add(entry); });
        for (const SurveyedFile& file : m_survey.files) {
            m_marks.emplace(file.path, file.marks);
            m_survey.marks.add(file.marks);
        }
        for (const auto& [folder, chart] : m_survey.charts)
            m_survey.marks.add(chart.marks);
        for (auto& [folder, kustomization] : m_survey.kustomizations) {
            control.throwIfCancelled();
            findIncluded(folder, kustomization);
        }
        for (auto& [folder, kustomization] : m_survey.kustomizations)
            kustomization.isRoot = kustomization.isRoot && !m_survey.included.contains(folder);
        return std::move(m_survey);
    }

private:
    bool add(const Checkout::Entry& entry) {
        using Type = Checkout::Entry::Type;
        const fs::path& path = entry.path;
        if (m_checkout.isExcluded(path)) {
            m_survey.excluded.push_back(path);
        } else if (entry.type == Type::Outside) {
            if (!chartAround(path) && (!path.has_extension() || hasManifestName(path) || path.extension() == ".tf"))
                m_survey.unread.emplace_back(path, unreadLink(m_checkout, path));
        } else if (isHelmfileName(path)) {
            m_survey.helmfiles.push_back(path);
            m_survey.watched.push_back(path);
        } else if (entry.type == Type::Folder) {
            addFolder(path);
            return true;
        } else if (entry.type == Type::File) {
            addFile(path);
        }
        return false;
    }

    std::pair<const fs::path, SurveyedChart>* chartAround(const fs::path& path) {
        while (!m_openCharts.empty() && !isWithin(path, m_openCharts.back()->first))
            m_openCharts.pop_back();
        return m_openCharts.empty() ? nullptr : m_openCharts.back();
    }

    void addFolder(const fs::path& folder) {
        m_survey.watched.push_back(folder);
        const bool inChart = chartAround(folder) != nullptr;
        if (std::error_code error; fs::exists(folder / "Chart.yaml", error))
            m_openCharts.push_back(&*m_survey.charts.try_emplace(folder, SurveyedChart{.nested = inChart}).first);
        else if (const auto file = inChart ? std::nullopt : kustomizationFileIn(folder);
                 file && !(m_checkout.resolve(*file) && isExportIndex(*file)))
            m_survey.kustomizations.try_emplace(folder);
    }

    void addFile(const fs::path& file) {
        if (auto* chart = chartAround(file))
            return addChartFile(file, chart->first, chart->second);
        if (isKustomizationName(file)) {
            m_survey.watched.push_back(file);
        } else if (isTerraformName(file)) {
            m_survey.terraform.push_back(file);
            m_survey.watched.push_back(file);
        } else if (const auto unread = unreadIn(m_checkout.shown(file))) {
            m_survey.unread.emplace_back(file, *unread);
            m_survey.watched.push_back(file);
        } else if (const auto surveyed = surveyFile(file)) {
            m_survey.files.push_back(*surveyed);
            m_survey.watched.push_back(file);
        } else {
            m_survey.skipped.push_back(file);
            if (hasManifestName(file) || isAmong(file.extension().string(), {".tfvars", ".env", ".gotmpl"}))
                m_survey.watched.push_back(file);
        }
    }

    void addChartFile(const fs::path& file, const fs::path& folder, SurveyedChart& chart) {
        m_survey.watched.push_back(file);
        const fs::path within = file.native().substr(folder.native().size() + 1);
        if (const std::string environment = environmentOfValues(within); !environment.empty()) {
            chart.values.try_emplace(environment, file);
        } else if (within.native().starts_with("templates/")) {
            chart.marks.add(marksOf(startOfFile(file)));
        } else if (const auto surveyed = surveyFile(file); surveyed && surveyed->marks.scenario) {
            m_survey.files.push_back(*surveyed);
        }
    }

    /// The local files and folders that a kustomization names itself.
    const std::vector<fs::path>& namedBy(const fs::path& folder) {
        const auto [place, isNew] = m_named.try_emplace(folder);
        const std::optional<fs::path> file = isNew ? kustomizationFileIn(folder) : std::nullopt;
        if (!file)
            return place->second;
        const Value document = m_checkout.documentIn(*file);
        const auto add = [&](const std::string& name) {
            if (const auto path = name.empty() ? std::nullopt : m_checkout.resolve(folder / name))
                place->second.push_back(*path);
        };
        for (const char* key : {"resources", "bases", "components", "patches", "patchesStrategicMerge",
                                "patchesJson6902", "replacements", "transformers", "generators", "crds"})
            for (const Value& entry : document[key].items())
                add(entry.isMap() ? entry["path"].text() : entry.text());
        for (const char* key : {"configMapGenerator", "secretGenerator"})
            for (const Value& generator : document[key].items())
                for (const Value& entry : generator["files"].items())
                    add(entry.text().substr(entry.text().find('=') + 1));
        const std::string& home = document["helmGlobals"]["chartHome"].text();
        for (const Value& chart : document["helmCharts"].items())
            add((home.empty() ? "charts" : home) + "/" + chart["name"].text());
        return place->second;
    }

    void findIncluded(const fs::path& root, SurveyedKustomization& kustomization) {
        for (std::vector<fs::path> waiting{root}; !waiting.empty();) {
            const fs::path folder = std::move(waiting.back());
            waiting.pop_back();
            for (const fs::path& path : namedBy(folder)) {
                if (!kustomization.included.insert(path).second)
                    continue;
                if (const auto known = m_marks.find(path); known != m_marks.end())
                    kustomization.marks.add(known->second);
                else if (std::error_code error; fs::is_directory(path, error))
                    waiting.push_back(path);
                else if (const auto beyond = isWithin(path, m_checkout.folder()) ? std::nullopt : surveyFile(path))
                    kustomization.marks.add(beyond->marks);
            }
        }
        // Those that include each other stay roots, for kustomize to refuse.
        const bool circular = kustomization.included.contains(root);
        for (const fs::path& path : kustomization.included)
            if (!circular || !m_survey.kustomizations.contains(path))
                m_survey.included.insert(path);
        const auto documents = m_checkout.documentsIn(kustomizationFileIn(root).value_or(root));
        kustomization.isRoot = documents->empty() || documents->front()["kind"].text() != "Component";
    }

    const Checkout& m_checkout;
    Survey m_survey;
    std::vector<std::pair<const fs::path, SurveyedChart>*> m_openCharts; ///< Those around the entry at hand.
    std::map<fs::path, Marks> m_marks;
    std::map<fs::path, std::vector<fs::path>> m_named;
};

} // namespace

void Marks::add(const Marks& other) {
    applications |= other.applications;
    kustomizations |= other.kustomizations;
    releases |= other.releases;
    sources |= other.sources;
    scenario |= other.scenario;
    pods |= other.pods;
    pools |= other.pools;
}

bool Survey::isKustomized(const fs::path& path) const {
    if (kustomizations.empty())
        return false;
    for (fs::path folder = path.parent_path(); folder.has_relative_path(); folder = folder.parent_path())
        if (kustomizations.contains(folder))
            return true;
    return included.contains(path);
}

Survey surveyOf(const Checkout& checkout, const Control& control) {
    return Surveyor(checkout).take(control);
}

std::optional<SurveyedFile> surveyFile(const fs::path& file) {
    if (!hasManifestName(file))
        return std::nullopt;
    try {
        InputFile input(file.string());
        const bool large = static_cast<std::size_t>(input.size()) > limit::followedBytes;
        std::string text = input.next().value_or("");
        if (isTerraformJson(text))
            return SurveyedFile{.path = file, .terraform = true};
        while (const auto block = large ? std::nullopt : input.next())
            text += *block;
        if (!looksLikeManifest(file, text))
            return std::nullopt;
        return SurveyedFile{file, large ? Marks{.pods = true} : marksOf(text), large};
    } catch (const InputError&) {
        return SurveyedFile{file}; // Reading it says what is wrong.
    }
}

Unread unreadLink(const Checkout& checkout, const fs::path& link) {
    const std::string shown = checkout.shown(link);
    return {
        "File", shown, {shown, 0}, "this link leads out of the repository", "give what it points at as a further path"};
}

} // namespace cutlist::repo
