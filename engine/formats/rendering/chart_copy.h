#pragma once

#include "formats/rendering/chart_cache.h"
#include "formats/rendering/fence.h"
#include "formats/rendering/file_set.h"

namespace cutlist {

/// A chart as Helm is given it.
struct ChartCopy {
    FileSet files;
    std::map<std::string, CachedChart> archives; ///< Further files, which are read only if Helm has to run.
    std::string path;                            ///< Of the chart among them: "chart" or "chart.tgz".
    /// The dependencies that are not at hand. In the place of each stands a chart of one object, by which Helm itself
    /// tells whether the values turn it on.
    std::vector<Omission> missing;
    Findings notes;
    std::vector<std::string> inputs;
    std::string fingerprint;

    /// Which of `missing` a rendered object stands for, if any.
    const Omission* missingBehind(const RenderedObject& object) const;
};

/// Copies a chart of the repository, without its schemas, and with the dependencies that it lacks. Throws InputError.
ChartCopy copyChart(const std::filesystem::path& real, const Fence& fence, ChartCache& cache, const Control& control);
ChartCopy copyChart(const CachedChart& chart);

} // namespace cutlist
