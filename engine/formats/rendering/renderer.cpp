#include "formats/rendering/renderer.h"

#include "formats/rendering/output.h"
#include "formats/rendering/workshop.h"

namespace cutlist {
namespace {

RenderOptions withDefaults(RenderOptions options) {
    options.chartCache = options.chartCache.empty() ? userCacheFolder("charts") : absolute(options.chartCache);
    if (options.renderCache.empty())
        options.renderCache = userCacheFolder("renders");
    if (options.kubeVersion.empty())
        options.kubeVersion = "1.35";
    return options;
}

template <typename Render>
Rendered orOmission(Render render) {
    try {
        return render();
    } catch (const InputError& error) {
        return {.omissions = {omissionOf(error)}};
    } catch (const std::filesystem::filesystem_error& error) {
        return failedRender("cannot read " + error.path1().string() + ": " + error.code().message(),
                            "check the path and its permissions");
    }
}

} // namespace

Workshop::Workshop(RenderOptions given)
    : options(withDefaults(std::move(given))), fence(options.top), renders(options.renderCache),
      remoteCharts(options.chartCache, options.allowRemote, programs) {}

struct Renderer::Parts : Workshop {
    using Workshop::Workshop;
};

Renderer::Renderer(RenderOptions options) : m_parts(std::make_unique<Parts>(std::move(options))) {}

Renderer::~Renderer() = default;

Rendered Renderer::chart(const ChartRequest& request, const Control& control) const {
    return orOmission([&] {
        Rendered rendered = renderChart(*m_parts, request, control);
        for (const Value& overlay : request.postRenderers)
            if (!rendered.objects.empty())
                rendered.objects = postRender(*m_parts, rendered.objects, overlay, control);
        return rendered;
    });
}

Rendered Renderer::kustomization(const KustomizeRequest& request, const Control& control) const {
    return orOmission([&] { return renderKustomization(*m_parts, request, control); });
}

HelmfileListing Renderer::helmfileReleases(const HelmfileRequest& request, const Control& control) const {
    HelmfileListing listing;
    const Rendered outcome = orOmission([&] {
        listing.releases = listHelmfile(*m_parts, request, control);
        return Rendered();
    });
    if (!outcome.omissions.empty())
        listing.failure = outcome.omissions.front();
    return listing;
}

Rendered Renderer::helmfileRelease(const HelmfileRequest& request, const HelmfileRelease& release,
                                   const Control& control) const {
    return orOmission([&] { return renderHelmfileRelease(*m_parts, request, release, control); });
}

int Renderer::programsStarted() const {
    return m_parts->programs.started();
}

} // namespace cutlist
