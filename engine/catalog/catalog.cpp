#include "catalog/catalog.h"

#include "core/text.h"
#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

namespace cutlist {
namespace {

namespace chrono = std::chrono;

std::optional<chrono::sys_days> parseDate(std::string_view text) {
    const std::vector<std::string> parts = split(text, '-');
    if (parts.size() < 2 || parts.size() > 3 || parts[0].size() != 4)
        return std::nullopt;
    const auto part = [&](std::size_t index) -> unsigned {
        if (index == parts.size())
            return 1;
        return parts[index].size() == 2 ? static_cast<unsigned>(parseInteger(parts[index]).value_or(0)) : 0;
    };
    const auto year = parseInteger(parts[0]);
    const auto date = chrono::year(static_cast<int>(year.value_or(0))) / chrono::month(part(1)) / chrono::day(part(2));
    return year && date.ok() ? std::optional<chrono::sys_days>(date) : std::nullopt;
}

/// The oldest date of any prices; empty when some have none.
std::string oldestPriceDate(const Catalog& catalog) {
    if (catalog.spotPrices.source.empty())
        return catalog.onDemandPrices.date;
    return std::min(catalog.onDemandPrices.date, catalog.spotPrices.date);
}

std::string describeKind(std::string_view kind, const Provenance& provenance, std::string_view date) {
    const auto age = daysBetween(provenance.date, date);
    const std::string when =
        age ? fmt::format("{} ({} old)", provenance.date, sayCount(std::max(*age, 0), "day")) : "unknown date";
    return fmt::format("{} prices of {}, from {}", kind, when, provenance.source);
}

} // namespace

const ZonePrices* CatalogType::inZone(int zone) const {
    const auto found = std::ranges::find(zones, zone, &ZonePrices::zone);
    return found == zones.end() ? nullptr : &*found;
}

const CatalogType* Catalog::findType(std::string_view name) const {
    const auto found =
        std::ranges::lower_bound(types, name, {}, [](const CatalogType& type) { return std::string_view(type.name); });
    return found != types.end() && found->name == name ? &*found : nullptr;
}

CatalogType* Catalog::findType(std::string_view name) {
    return const_cast<CatalogType*>(std::as_const(*this).findType(name));
}

std::optional<int> Catalog::findZone(std::string_view name) const {
    const auto found = std::ranges::find(zones, name, &Zone::name);
    return found == zones.end() ? std::nullopt : std::optional(static_cast<int>(found - zones.begin()));
}

std::vector<std::string> Catalog::zoneNames() const {
    std::vector<std::string> names;
    for (const Zone& zone : zones)
        names.push_back(zone.name);
    return names;
}

std::string today() {
    const chrono::year_month_day date(chrono::floor<chrono::days>(chrono::system_clock::now()));
    return fmt::format("{}-{:02}-{:02}", int(date.year()), unsigned(date.month()), unsigned(date.day()));
}

std::optional<int> daysBetween(std::string_view from, std::string_view to) {
    const auto first = parseDate(from);
    const auto last = parseDate(to);
    return first && last ? std::optional(static_cast<int>((*last - *first).count())) : std::nullopt;
}

std::string sayPriceDate(const Catalog& catalog) {
    const std::string date = oldestPriceDate(catalog);
    return "prices of " + (date.empty() ? "unknown date" : date);
}

std::vector<std::string> describePrices(const Catalog& catalog, std::string_view date) {
    std::vector<std::string> lines{describeKind("On-demand", catalog.onDemandPrices, date)};
    if (!catalog.spotPrices.source.empty())
        lines.push_back(describeKind("Spot", catalog.spotPrices, date) +
                        (catalog.zonalSpotPrices ? "" : "; one price for the whole region"));
    return lines;
}

Findings checkPriceAge(const Catalog& catalog, std::string_view date) {
    const auto age = daysBetween(oldestPriceDate(catalog), date);
    if (age && *age <= stalePriceDays)
        return {};
    const std::string remedy = catalog.aws ? fmt::format("run `cutlist catalog refresh --region {}`", catalog.region)
                                           : "import the catalog again with current prices";
    if (!age)
        return {{Severity::Warning,
                 "prices-undated",
                 fmt::format("the prices for {} have no date", catalog.region),
                 remedy,
                 {}}};
    return {{Severity::Warning,
             "prices-old",
             fmt::format("the prices for {} are {} old", catalog.region, sayCount(*age, "day")),
             remedy,
             {}}};
}

} // namespace cutlist
