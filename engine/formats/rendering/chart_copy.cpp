#include "formats/rendering/chart_copy.h"

#include "core/text.h"
#include "formats/rendering/chart_version.h"
#include "formats/rendering/fingerprint.h"
#include "formats/rendering/limits.h"
#include "formats/text/yaml_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view standInMark = "cutlistMissingDependency: ";

class ChartCopier {
public:
    ChartCopier(const Fence& fence, ChartCache& cache, const Control& control)
        : m_fence(fence), m_cache(cache), m_control(control) {}

    /// `prefix` is its folder in the copy, and ends in a slash.
    void addChart(const fs::path& folder, const std::string& prefix, int depth) {
        if (depth > limit::renderDepth)
            throw InputError({}, "its dependencies depend on each other", "break the circle");
        if (!fs::exists(folder / "Chart.yaml"))
            throw InputError({}, (fs::path(m_fence.nameOf(folder)) / "Chart.yaml").generic_string() + " does not exist",
                             "mend the chart's path");
        for (const Fence::File& file : m_fence.filesUnder(folder, Fence::Strays::Refuse)) {
            m_control.throwIfCancelled();
            if (file.real.filename() != "values.schema.json" && !file.name.ends_with("values.schema.json"))
                copy.files.put(prefix + file.name, m_fence.read(file.real), m_fence.nameOf(file.real));
        }
        complete(folder, prefix, depth);
    }

    ChartCopy copy;

private:
    Value documentAt(const std::string& name) const {
        const FileSet::File* file = copy.files.find(name);
        return file ? firstDocumentOf(file->source, file->bytes) : Value();
    }

    /// The names of the charts in its charts/ folder, each of which is completed in turn.
    std::set<std::string> completeSubcharts(const fs::path& folder, const std::string& prefix, int depth) {
        const std::string charts = prefix + "charts/";
        std::set<std::string> names;
        std::vector<std::string> subfolders;
        const auto& files = copy.files.files();
        for (auto file = files.lower_bound(charts); file != files.end() && file->first.starts_with(charts); ++file) {
            const std::vector<std::string> steps = split(file->first.substr(charts.size()), '/');
            if (steps.size() == 2 && steps[1] == "Chart.yaml") {
                names.insert(documentAt(file->first)["name"].text());
                subfolders.push_back(steps[0]);
            } else if (steps.size() == 1 && steps[0].ends_with(".tgz")) {
                names.insert(nameOfArchive(steps[0].substr(0, steps[0].size() - 4)));
            }
        }
        for (const std::string& name : subfolders)
            complete(folder / "charts" / name, charts + name + "/", depth + 1);
        return names;
    }

    static std::string nameOfArchive(const std::string& stem) {
        for (std::size_t dash = 0; (dash = stem.find('-', dash + 1)) != stem.npos;)
            if (ChartVersion::parse(stem.substr(dash + 1)))
                return stem.substr(0, dash);
        return stem;
    }

    void complete(const fs::path& folder, const std::string& prefix, int depth) {
        const std::set<std::string> present = completeSubcharts(folder, prefix, depth);
        const bool isOld = copy.files.find(prefix + "requirements.yaml");
        const std::string listName = prefix + (isOld ? "requirements.yaml" : "Chart.yaml");
        const FileSet::File& listFile = *copy.files.find(listName);
        if (listFile.bytes.find("dependencies") == listFile.bytes.npos)
            return;
        Value list = documentAt(listName);
        if (!list["dependencies"].isList())
            return;
        const Value lock = documentAt(prefix + (isOld ? "requirements.lock" : "Chart.lock"));
        bool hasStandIns = false;
        int number = 0;
        for (Value& dependency : list.ensure({"dependencies"}).items()) {
            if (!dependency.isMap() || present.contains(dependency["name"].text()))
                continue;
            const std::string place = fmt::format("{}charts/dependency{}", prefix, ++number);
            try {
                addDependency(dependency, lock, folder, place, depth);
            } catch (const InputError& error) {
                addStandIn(dependency, place, error.finding());
                hasStandIns = true;
            }
        }
        if (hasStandIns)
            copy.files.put(listName, writeYaml(list), listFile.source);
    }

    void addDependency(const Value& dependency, const Value& lock, const fs::path& folder, const std::string& place,
                       int depth) {
        RemoteChart chart{dependency["repository"].text(), dependency["name"].text(), dependency["version"].text()};
        if (chart.repository.starts_with("file://")) {
            const fs::path source = m_fence.resolve(folder / chart.repository.substr(7));
            if (std::ranges::find(m_trail, source) != m_trail.end())
                throw InputError({}, "it depends on itself", "break the circle");
            m_trail.push_back(source);
            addChart(source, place + "/", depth + 1);
            m_trail.pop_back();
            return;
        }
        for (const Value& locked : lock["dependencies"].items())
            if (const auto version = ChartVersion::parse(locked["version"].text());
                locked["name"].text() == chart.name && version && version->isIn(chart.version))
                chart.version = locked["version"].text();
        const CachedChart& cached = m_cache.get(chart, m_control);
        copy.archives.emplace(place + ".tgz", cached);
        copy.notes.insert(copy.notes.end(), cached.notes.begin(), cached.notes.end());
    }

    void addStandIn(Value& dependency, const std::string& place, const Finding& cause) {
        const std::string name = dependency["name"].text();
        // A version of its own, since two aliases may name one chart.
        const std::string version = fmt::format("0.0.{}", copy.missing.size());
        dependency.set("version", version);
        copy.files.put(place + "/Chart.yaml",
                       writeYaml(Value::map({{"apiVersion", "v2"}, {"name", name}, {"version", version}})));
        copy.files.put(place + "/templates/missing.yaml",
                       fmt::format("kind: Missing\n{}{}\n", standInMark, copy.missing.size()));
        copy.missing.push_back({fmt::format("its dependency {} is missing: {}", name, cause.message), cause.remedy});
    }

    const Fence& m_fence;
    ChartCache& m_cache;
    const Control& m_control;
    std::vector<fs::path> m_trail;
};

ChartCopy withFingerprint(ChartCopy copy) {
    Fingerprint all;
    all.add(copy.files.fingerprint());
    for (const auto& [name, archive] : copy.archives)
        all.add(name).add(archive.digest);
    for (const Omission& omission : copy.missing)
        all.add(omission.reason);
    copy.fingerprint = all.finish();
    copy.inputs = copy.files.sources();
    return copy;
}

} // namespace

const Omission* ChartCopy::missingBehind(const RenderedObject& object) const {
    const std::size_t mark =
        object.file.ends_with("templates/missing.yaml") ? object.text.find(standInMark) : object.text.npos;
    if (mark == object.text.npos)
        return nullptr;
    const std::int64_t index = parseInteger(trim(object.text.substr(mark + standInMark.size()))).value_or(-1);
    return index >= 0 && index < std::ssize(missing) ? &missing[static_cast<std::size_t>(index)] : nullptr;
}

ChartCopy copyChart(const fs::path& real, const Fence& fence, ChartCache& cache, const Control& control) {
    ChartCopier copier(fence, cache, control);
    if (fs::is_directory(real)) {
        copier.copy.path = "chart";
        copier.addChart(real, "chart/", 0);
    } else {
        copier.copy.path = "chart.tgz";
        copier.copy.files.put("chart.tgz", fence.read(real), fence.nameOf(real));
    }
    return withFingerprint(std::move(copier.copy));
}

ChartCopy copyChart(const CachedChart& chart) {
    return withFingerprint({.archives = {{"chart.tgz", chart}}, .path = "chart.tgz", .notes = chart.notes});
}

} // namespace cutlist
