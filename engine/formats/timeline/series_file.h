#pragma once

#include "formats/input/source.h"
#include "model/timeline_spec.h"

namespace cutlist {

/// One column of a table, or one of Prometheus's results.
struct Series {
    std::string column; ///< Empty for Prometheus's.
    Labels labels;
    std::vector<SeriesStep> points; ///< In order of time, from the first of the file. A gap has none.
    std::optional<Finding> fault;   ///< Why it cannot be used, which matters only if it is.

    std::string name() const;
};

struct SeriesFile {
    std::string path;
    std::vector<Series> series; ///< Never empty.
    Millis length = 0;          ///< To one step past the last point. 0 when there is only one.
};

/// CSV, or the JSON of Prometheus's query_range. Throws InputError.
SeriesFile readSeriesFile(const SourceFile& file, DateOrder dates, const Control& control = {});

/// The sum of the series that `spec` picks for a workload. Empty when the file has several, and none is named after it.
/// Throws InputError.
Steps seriesFor(const SeriesFile& file, const SeriesSpec& spec, std::string_view workload, std::string_view autoscaler);

/// "web, api and 3 more"
std::string saySeriesOf(const SeriesFile& file);

/// Behind readSeriesFile(). Their points have the file's own times, in any order.
std::vector<Series> readSeriesTable(const SourceFile& file, DateOrder dates, const Control& control);
std::vector<Series> readPrometheusSeries(const SourceFile& file);

} // namespace cutlist
