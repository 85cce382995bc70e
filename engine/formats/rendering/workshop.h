#pragma once

#include "formats/rendering/chart_copy.h"
#include "formats/rendering/helmfile_copy.h"
#include "formats/rendering/render_cache.h"

namespace cutlist {

/// What the renders of one reading share.
struct Workshop {
    explicit Workshop(RenderOptions given);

    const RenderOptions options;
    const Fence fence;
    const Programs programs;
    const RenderCache renders;
    ChartCache remoteCharts;
    Once<ChartCopy> charts;
    Once<std::unique_ptr<HelmfileCopy>> helmfileCopy;
};

// Each of these throws InputError when nothing could be rendered.

/// Helm's part of a request: its post-renderers are left to `postRender`.
Rendered renderChart(Workshop& workshop, const ChartRequest& request, const Control& control);
Rendered renderKustomization(Workshop& workshop, const KustomizeRequest& request, const Control& control);
std::vector<RenderedObject> postRender(Workshop& workshop, const std::vector<RenderedObject>& objects,
                                       const Value& overlay, const Control& control);
std::vector<HelmfileRelease> listHelmfile(Workshop& workshop, const HelmfileRequest& request, const Control& control);
Rendered renderHelmfileRelease(Workshop& workshop, const HelmfileRequest& request, const HelmfileRelease& release,
                               const Control& control);

} // namespace cutlist
