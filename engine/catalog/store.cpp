#include "catalog/store.h"

#include "catalog/catalog_file.h"
#include "core/installation.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <random>
#include <set>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace cutlist {
namespace {

namespace fs = std::filesystem;

constexpr const char* extension = ".catalog";
constexpr std::uintmax_t largestFile = std::uintmax_t{64} << 20;

std::vector<std::string> searchPath(const std::string& folder) {
    if (folder.empty())
        return {userCatalogFolder(), bundledCatalogFolder()};
    return {folder};
}

/// A region's name is also a file's name.
bool isRegionName(std::string_view name) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    return !name.empty() && name.size() <= 63 && name[0] != '.' && name.find_first_not_of(letters) == name.npos;
}

std::string readFile(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (!error && size > largestFile)
        throw InputError({path.string()}, "this catalog is larger than 64 MiB", "import fewer types or zones");
    std::string text(error ? 0 : size, '\0');
    if (error || !std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text)))
        throw InputError({path.string()}, "cannot read this catalog", "check that it is a file that you may read");
    return text;
}

std::error_code writeFile(const fs::path& path, std::string_view text) {
    std::FILE* file = std::fopen(path.string().c_str(), "wb");
    bool written = file && std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
#ifndef _WIN32
    written = written && fsync(fileno(file)) == 0;
#endif
    const std::error_code error(written ? 0 : errno, std::generic_category());
    if (file)
        std::fclose(file);
    return error;
}

std::string suggest(std::string_view name, const std::vector<std::string>& known) {
    if (const auto close = nearest(name, known))
        return fmt::format("did you mean \"{}\"?", *close);
    return known.size() > 8 ? "" : "the catalog has " + join(known, ", ");
}

} // namespace

std::string bundledCatalogFolder() {
    return (fs::path(bundledDataFolder()) / "catalogs").string();
}

std::string userCatalogFolder() {
    return (fs::path(userDataFolder()) / "catalogs").string();
}

std::vector<std::string> listRegions(const std::string& folder) {
    std::set<std::string> regions;
    for (const std::string& place : searchPath(folder)) {
        std::error_code error;
        for (fs::directory_iterator entry(place, error); !error && entry != fs::directory_iterator();
             entry.increment(error))
            if (entry->path().extension() == extension && isRegionName(entry->path().stem().string()))
                regions.insert(entry->path().stem().string());
    }
    if (regions.empty())
        throw InputError({searchPath(folder).back()}, "there is no catalog here",
                         folder.empty() ? "install Cutlist again, or name a folder with --catalog"
                                        : "name a folder of .catalog files, as `cutlist catalog import --to` makes");
    return {regions.begin(), regions.end()};
}

Catalog loadRegion(const std::string& folder, const std::string& region, const Location& stated) {
    for (const std::string& place : searchPath(folder)) {
        const fs::path path = fs::path(place) / (region + extension);
        if (std::error_code ignored; !isRegionName(region) || !fs::exists(path, ignored))
            continue;
        Catalog catalog = readCatalog(readFile(path), path.string());
        if (catalog.region != region)
            throw InputError({path.string()}, fmt::format("this catalog is for region \"{}\"", catalog.region),
                             fmt::format("name the file {}{}", catalog.region, extension));
        return catalog;
    }
    const std::string remedy = suggest(region, listRegions(folder));
    throw InputError(stated, fmt::format("unknown region \"{}\"", region),
                     remedy.empty() ? "`cutlist catalog list` shows the regions" : remedy);
}

std::shared_ptr<const Catalog> loadCatalog(const std::string& folder, const Scenario& scenario) {
    auto catalog = std::make_shared<const Catalog>(loadRegion(folder, scenario.region, scenario.regionLocation));
    checkScenario(*catalog, scenario);
    return catalog;
}

void checkScenario(const Catalog& catalog, const Scenario& scenario) {
    const auto checkZone = [&](const std::string& zone) {
        if (!catalog.findZone(zone))
            throw InputError(scenario.origin.location, fmt::format("{} has no zone \"{}\"", catalog.region, zone),
                             "its zones are " + join(catalog.zoneNames(), ", "));
    };
    std::ranges::for_each(scenario.zones, checkZone);
    for (const Reservation& reservation : scenario.reservations) {
        checkZone(reservation.zone);
        if (catalog.findType(reservation.instanceType))
            continue;
        std::vector<std::string> names;
        for (const CatalogType& type : catalog.types)
            names.push_back(type.name);
        const std::string remedy = suggest(reservation.instanceType, names);
        throw InputError(scenario.origin.location,
                         fmt::format("reservation {} is for \"{}\", which {} does not offer", reservation.id,
                                     reservation.instanceType, catalog.region),
                         remedy.empty() ? "`cutlist types` shows the instance types" : remedy);
    }
}

std::string saveRegion(const std::string& folder, const Catalog& catalog) {
    if (!isRegionName(catalog.region))
        throw InputError({}, fmt::format("\"{}\" cannot be a region's name", catalog.region),
                         "use up to 63 letters, digits, dots, hyphens and underscores");
    const fs::path path = fs::path(searchPath(folder).front()) / (catalog.region + extension);
    std::error_code error;
    if (fs::is_regular_file(path, error))
        refuseNewerCatalog(readFile(path), path.string());
    const std::string text = writeCatalog(catalog);
    // What could not be read back must never replace what can.
    readCatalog(text, path.string());

    const fs::path draft = fmt::format("{}.{:08x}.part", path.string(), std::random_device()());
    fs::create_directories(path.parent_path(), error);
    if (!error)
        error = writeFile(draft, text);
    if (!error)
        fs::rename(draft, path, error);
    if (error) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        throw InputError({path.string()}, "cannot write this catalog: " + error.message(),
                         "free some space, or choose a folder that you may write to");
    }
    return path.string();
}

} // namespace cutlist
