#include "formats/timeline/series_file.h"

#include "core/among.h"
#include "core/span.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

using SeriesList = std::vector<const Series*>;

/// Whether a heading such as "web requests" or "shop/web" has the name as a word of its own.
bool hasWord(std::string_view heading, std::string_view name) {
    constexpr std::string_view inName = "abcdefghijklmnopqrstuvwxyz0123456789-/";
    const std::string padded = " " + lowerCase(heading) + " ";
    for (std::size_t at = padded.find(name); !name.empty() && at != padded.npos; at = padded.find(name, at + 1))
        if (inName.find(padded[at - 1]) == inName.npos && inName.find(padded[at + name.size()]) == inName.npos)
            return true;
    return false;
}

bool isNamedAfter(const Series& series, std::string_view workload, std::string_view autoscaler) {
    const std::string_view ns = workload.substr(0, workload.find('/'));
    const std::string_view name = workload.substr(ns.size() + 1);
    // Where a scraper has its own namespace, Prometheus keeps the object's as exported_namespace.
    const char* nsKey = series.labels.contains("exported_namespace") ? "exported_namespace" : "namespace";
    if (series.labels.contains(nsKey) && series.labels.at(nsKey) != ns)
        return false;
    const auto namesIt = [&](const auto& label) {
        return !label.first.ends_with("namespace") && (label.second == workload || label.second == name ||
                                                       (!autoscaler.empty() && label.second == autoscaler));
    };
    return std::ranges::any_of(series.labels, namesIt) || hasWord(series.column, workload) ||
           hasWord(series.column, name);
}

bool isPicked(const Series& series, const SeriesSpec& spec) {
    return (spec.column.empty() || globMatches(lowerCase(spec.column), lowerCase(series.column))) &&
           std::ranges::all_of(spec.labels, [&](const auto& wanted) {
               return globMatches(wanted.second, valueOf(series.labels, wanted.first));
           });
}

template <typename Test>
void preferSeries(SeriesList& list, Test test) {
    if (std::ranges::any_of(list, test))
        std::erase_if(list, [&](const Series* series) { return !test(series); });
}

/// Each holds its first value from the start, and any value until its next.
Steps sumOfSeries(const SeriesList& list) {
    std::vector<std::pair<SeriesStep, std::size_t>> points;
    std::vector<double> values;
    for (const Series* series : list) {
        if (series->fault)
            throw InputError(series->fault->location, series->fault->message, series->fault->remedy);
        for (const SeriesStep& point : series->points)
            points.emplace_back(point, values.size());
        values.push_back(series->points.front().value);
    }
    std::ranges::stable_sort(points, {}, [](const auto& point) { return point.first.at; });
    Steps steps;
    for (std::size_t at = 0; at < points.size(); ++at) {
        const auto& [point, index] = points[at];
        values[index] = point.value;
        if (at + 1 < points.size() && points[at + 1].first.at == point.at)
            continue;
        double sum = 0;
        for (const double value : values)
            sum += value;
        steps.push_back({steps.empty() ? 0 : point.at, sum});
    }
    return steps;
}

} // namespace

std::string Series::name() const {
    std::vector<std::string> pairs;
    for (const auto& [key, value] : labels)
        pairs.push_back(key + "=" + value);
    return labels.empty() ? column : fmt::format("{}{{{}}}", column, join(pairs, ", "));
}

SeriesFile readSeriesFile(const SourceFile& file, DateOrder dates, const Control& control) {
    const std::string_view text = trim(*file.text);
    const bool isJson = text.starts_with('{') || text.starts_with('[');
    SeriesFile read{file.path, isJson ? readPrometheusSeries(file) : readSeriesTable(file, dates, control)};
    std::erase_if(read.series, [](const Series& series) { return series.points.empty() && !series.fault; });
    if (read.series.empty())
        throw InputError({file.path, 1}, "the file holds no values", "export a time in which the query has some");

    std::vector<Millis> times;
    for (Series& series : read.series) {
        std::ranges::stable_sort(series.points, {}, &SeriesStep::at);
        for (const SeriesStep& point : series.points)
            times.push_back(point.at);
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    for (Series& series : read.series)
        for (SeriesStep& point : series.points)
            point.at -= times.front();
    std::vector<Millis> gaps;
    for (std::size_t at = 1; at < times.size(); ++at)
        gaps.push_back(times[at] - times[at - 1]);
    std::ranges::sort(gaps);
    if (!gaps.empty())
        read.length = times.back() - times.front() + gaps[(gaps.size() - 1) / 2];
    return read;
}

Steps seriesFor(const SeriesFile& file, const SeriesSpec& spec, std::string_view workload,
                std::string_view autoscaler) {
    SeriesList list;
    for (const Series& series : file.series)
        if (isPicked(series, spec))
            list.push_back(&series);
    if (list.empty())
        throw InputError(spec.file.location, fmt::format("no series of {} has that column and labels", spec.file.path),
                         "it has " + saySeriesOf(file));
    const auto named = [&](const Series* series) { return isNamedAfter(*series, workload, autoscaler); };
    const bool byHand = !spec.labels.empty() || spec.column.find_first_of("*?") != std::string::npos;
    if (!byHand) {
        const bool anyNamed = std::ranges::any_of(list, named);
        preferSeries(list, named);
        preferSeries(list, [&](const Series* one) { return isAmong(lowerCase(one->column), {"value", "replicas"}); });
        if (list.size() > 1 && !anyNamed)
            return {};
    }
    const auto other = std::ranges::find_if(list, [&](const Series* one) { return one->column != list[0]->column; });
    if (spec.column.empty() && other != list.end())
        throw InputError(spec.file.location,
                         fmt::format(R"(both "{}" and "{}" of {} could be the demand on {})", list[0]->column,
                                     (*other)->column, spec.file.path, workload),
                         "name one with column");
    return sumOfSeries(list);
}

std::string saySeriesOf(const SeriesFile& file) {
    constexpr std::size_t mostNamed = 6;
    std::vector<std::string> names;
    for (std::size_t at = 0; at < std::min(file.series.size(), mostNamed); ++at)
        names.push_back(fmt::format("\"{:.120}\"", file.series[at].name()));
    const std::size_t others = file.series.size() - names.size();
    return join(names, ", ") + (others > 0 ? fmt::format(" and {} more", others) : "");
}

} // namespace cutlist
