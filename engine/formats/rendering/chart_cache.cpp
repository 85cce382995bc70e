#include "formats/rendering/chart_cache.h"

#include "core/files.h"
#include "core/text.h"
#include "formats/rendering/chart_version.h"
#include "formats/rendering/file_set.h"
#include "formats/rendering/fingerprint.h"
#include "formats/rendering/limits.h"
#include "formats/text/yaml_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

constexpr const char* pullRemedy = "check its address and version, and your login to the repository";

bool isNameCharacter(char character) {
    return std::isalnum(static_cast<unsigned char>(character)) || character == '.' || character == '-' ||
           character == '_' || character == '+';
}

/// Whether it can be neither an option nor more than one step of a path.
bool isPlainName(const std::string& name) {
    return !name.empty() && std::isalnum(static_cast<unsigned char>(name.front())) &&
           std::ranges::all_of(name, isNameCharacter);
}

std::string withoutLastSlash(const std::string& address) {
    return address.substr(0, address.find_last_not_of('/') + 1);
}

/// One spelling for each chart: the name is the last step of its address.
RemoteChart checkedAddress(RemoteChart chart) {
    chart.repository = withoutLastSlash(chart.repository);
    chart.version = trim(chart.version);
    if (chart.repository.starts_with("oci://")) {
        const std::string whole = chart.name.empty() ? chart.repository : chart.repository + "/" + chart.name;
        chart.repository = whole.substr(0, whole.rfind('/'));
        chart.name = whole.substr(whole.rfind('/') + 1);
        if (const std::size_t colon = chart.name.find(':'); colon != chart.name.npos && chart.name.find('@') > colon) {
            chart.version = chart.name.substr(colon + 1);
            chart.name.resize(colon);
        }
    } else if (!chart.repository.starts_with("https://") && !chart.repository.starts_with("http://")) {
        throw InputError({},
                         fmt::format("the repository of the chart {} has no https:// or oci:// address", chart.name),
                         "give it one, or render the chart yourself and give the output");
    }
    if (!isPlainName(chart.name))
        throw InputError({}, fmt::format("\"{}\" is not the name of a chart", chart.name), "mend it");
    return chart;
}

std::string describeChart(const RemoteChart& chart) {
    return fmt::format("the chart {}{}{} from {}", chart.name, chart.version.empty() ? "" : " ", chart.version,
                       withoutLogins(chart.repository));
}

fs::path digestFileOf(const fs::path& archive) {
    return archive.string() + ".sha256";
}

std::optional<CachedChart> cachedAt(const fs::path& archive) {
    std::error_code error;
    if (!fs::is_regular_file(archive, error) || !fs::is_regular_file(digestFileOf(archive), error))
        return std::nullopt;
    return CachedChart{archive, std::string(trim(readFile(digestFileOf(archive).string(), 100)))};
}

std::optional<CachedChart> newestCached(const fs::path& folder, const std::string& range) {
    std::optional<ChartVersion> newest;
    std::optional<CachedChart> found;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const std::optional<ChartVersion> version = ChartVersion::parse(entry.path().stem().string());
        if (entry.path().extension() != ".tgz" || !version || !version->isIn(range) || version <= newest)
            continue;
        if (std::optional<CachedChart> cached = cachedAt(entry.path())) {
            found = std::move(cached);
            newest = version;
        }
    }
    return found;
}

/// The user's own entry for the repository, which has the login, or else a bare one.
Value repositoryEntry(const fs::path& usersFile, const std::string& repository) {
    try {
        const Value known = firstDocumentOf(usersFile.string(), readFile(usersFile.string()));
        for (const Value& entry : known["repositories"].items())
            if (withoutLastSlash(entry["url"].text()) == repository)
                return entry;
    } catch (const InputError&) {
        // Most users have no such file.
    }
    return Value::map({{"url", repository}});
}

} // namespace

std::string CachedChart::read() const {
    std::string bytes = readFile(archive.string(), limit::renderFileBytes);
    if (sha256Text(bytes) != digest)
        throw InputError({}, fmt::format("the cached chart {} has changed since it was pulled", archive.string()),
                         "delete it, and run with --render");
    return bytes;
}

fs::path ChartCache::folderOf(const RemoteChart& chart) const {
    const std::string address = withoutLogins(chart.repository);
    std::string legible = address.substr(address.find("//") + 2, 60);
    std::ranges::replace_if(
        legible, [](char character) { return !isNameCharacter(character); }, '_');
    return m_folder / (legible + "-" + sha256Text(address).substr(0, 16)) / chart.name;
}

const CachedChart& ChartCache::get(const RemoteChart& chart, const Control& control) {
    const RemoteChart checked = checkedAddress(chart);
    return m_charts.get(checked.repository + "\n" + checked.name + "\n" + checked.version,
                        [&] { return choose(checked, control); });
}

CachedChart ChartCache::choose(const RemoteChart& chart, const Control& control) {
    const bool isExact = ChartVersion::parse(chart.version).has_value();
    std::optional<CachedChart> cached;
    if (isExact && isPlainName(chart.version))
        cached = cachedAt(folderOf(chart) / (chart.version + ".tgz"));
    if (!cached)
        cached = newestCached(folderOf(chart), chart.version);
    if (cached && isExact)
        return *cached;
    try {
        if (m_mayPull)
            return pull(chart, control);
    } catch (const InputError&) {
        if (!cached)
            throw;
    }
    if (!cached)
        throw InputError({}, describeChart(chart) + " is not in the chart cache", "run with --render to pull it");
    cached->notes.push_back({Severity::Info,
                             "chart-version-range",
                             fmt::format("{} is taken as {}, the newest match in the chart cache", describeChart(chart),
                                         cached->archive.stem().string()),
                             "pin its version, or run with --render to look for a newer one",
                             {}});
    return *cached;
}

const fs::path& ChartCache::homeFor(const std::string& repository, const Control& control) {
    const auto prepare = [&] {
        auto folder = std::make_unique<TemporaryFolder>();
        if (repository.starts_with("oci://"))
            return folder;
        Value entry = repositoryEntry(m_programs.helmRepositoriesFile(), repository);
        entry.set("name", "source");
        FileSet settings;
        settings.put("home/.config/helm/repositories.yaml",
                     writeYaml(Value::map({{"repositories", Value::list({entry})}})));
        settings.writeTo(folder->path());
        const ProcessResult result =
            m_programs.run(m_programs.helm(), {{"repo", "update"}, folder->path(), Reach::Charts}, control);
        // Helm 3 exits with 0 all the same, and both say why on their output.
        if (!fs::exists(folder->path() / "home/.cache/helm/repository/source-index.yaml")) {
            const std::size_t start = result.output.find("\n\t");
            const std::string cause =
                start == result.output.npos ? result.errors : split(result.output.substr(start + 2), '\n').front();
            throw InputError({}, complaintOf(m_programs.helm(), {.exitCode = 1, .errors = cause}, folder->path()),
                             pullRemedy);
        }
        return folder;
    };
    return m_homes.get(repository, prepare)->path();
}

CachedChart ChartCache::pull(const RemoteChart& chart, const Control& control) {
    const fs::path& home = homeFor(chart.repository, control);
    const TemporaryFolder destination;
    const std::string address =
        (chart.repository.starts_with("oci://") ? chart.repository : "source") + "/" + chart.name;
    const ProcessResult result = m_programs.run(
        m_programs.helm(),
        {{"pull", "--destination=" + destination.path().string(), "--version=" + chart.version, "--", address},
         home,
         Reach::Charts},
        control);
    const fs::directory_iterator pulled(destination.path());
    if (!result.succeeded() || pulled == fs::directory_iterator())
        throw InputError({}, complaintOf(m_programs.helm(), result, home), pullRemedy);

    std::string version = chart.version;
    if (!ChartVersion::parse(version)) {
        const ProcessResult shown =
            m_programs.run(m_programs.helm(), {{"show", "chart", pulled->path().string()}, home}, control);
        version = firstDocumentOf("Chart.yaml", shown.output)["version"].text();
    }
    if (!isPlainName(version))
        throw InputError({}, describeChart(chart) + " is no chart with a version", pullRemedy);
    const std::string bytes = readFile(pulled->path().string(), limit::renderFileBytes);
    const CachedChart cached{folderOf(chart) / (version + ".tgz"), sha256Text(bytes)};
    makeFolder(folderOf(chart).string());
    // The digest comes last, since a chart counts only once it has one.
    writeFile(cached.archive.string(), bytes);
    writeFile(digestFileOf(cached.archive).string(), cached.digest + "\n");
    return cached;
}

} // namespace cutlist
