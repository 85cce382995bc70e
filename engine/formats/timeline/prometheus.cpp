#include "core/span.h"
#include "core/text.h"
#include "formats/timeline/series_file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace cutlist {
namespace {

using PrometheusJson = nlohmann::json;

[[noreturn]] void refusePrometheus(const SourceFile& file, std::size_t byte, std::string message) {
    const std::string_view before = std::string_view(*file.text).substr(0, byte);
    throw InputError({file.path, static_cast<int>(std::ranges::count(before, '\n')) + 1}, std::move(message),
                     "save the whole reply of Prometheus's /api/v1/query_range");
}

/// The whole reply, its `data`, or just the list, as promtool prints it.
const PrometheusJson& prometheusResults(const PrometheusJson& reply) {
    const PrometheusJson& data = reply.contains("data") ? reply["data"] : reply;
    return data.contains("result") ? data["result"] : data;
}

Series prometheusSeries(const SourceFile& file, const PrometheusJson& result) {
    Series series;
    if (result.contains("metric"))
        for (const auto& [key, value] : result["metric"].items())
            (key == "__name__" ? series.column : series.labels[key]) = value.get<std::string>();
    for (const PrometheusJson& sample : result.at("values")) {
        const PrometheusJson& written = sample.at(1);
        const std::string text = written.is_string() ? written.get<std::string>() : written.dump();
        if (text == "NaN" || text == "null")
            continue;
        const auto value = parseNumber(text);
        const auto seconds = sample.at(0).get<double>();
        if (!value || !(*value >= 0 && *value <= 1e15) || !(std::abs(seconds) < 1e12)) {
            const std::string_view before = std::string_view(*file.text).substr(0, file.text->find(text));
            series.fault = InputError({file.path, static_cast<int>(std::ranges::count(before, '\n')) + 1},
                                      fmt::format("the value {:.40} at {} is no amount of demand", text, seconds),
                                      "make the query give numbers from 0 up, as with clamp()")
                               .finding();
            break;
        }
        series.points.push_back({std::llround(seconds * millisPerSecond), *value});
    }
    return series;
}

} // namespace

std::vector<Series> readPrometheusSeries(const SourceFile& file) {
    constexpr int deepest = 10;
    const auto refuseDepth = [&](int depth, PrometheusJson::parse_event_t, PrometheusJson&) {
        if (depth > deepest)
            refusePrometheus(file, 0, "this is not a reply from Prometheus");
        return true;
    };
    try {
        const PrometheusJson reply = PrometheusJson::parse(*file.text, refuseDepth, true, true);
        if (reply.contains("status") && reply["status"] == "error")
            refusePrometheus(file, 0, fmt::format("the query failed: {:.200}", reply.value("error", "")));
        const PrometheusJson& results = prometheusResults(reply);
        if (!results.is_array())
            refusePrometheus(file, 0, "this is not a reply from Prometheus");
        std::vector<Series> all;
        for (const PrometheusJson& result : results) {
            if (result.contains("value"))
                refusePrometheus(file, 0, "this is the reply for one instant, and not for a range of time");
            all.push_back(prometheusSeries(file, result));
        }
        return all;
    } catch (const PrometheusJson::parse_error& error) {
        refusePrometheus(file, error.byte - 1, "this is not valid JSON, or is cut short");
    } catch (const PrometheusJson::exception&) {
        refusePrometheus(file, 0, "this is not a reply from Prometheus");
    }
}

} // namespace cutlist
