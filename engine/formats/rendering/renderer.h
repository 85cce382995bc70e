#pragma once

#include "core/control.h"
#include "formats/rendering/requests.h"

#include <memory>

namespace cutlist {

/// Runs helm, kustomize and helmfile on a repository that is not trusted, and caches what they print.
///
/// Make one for each reading of a repository: it looks at each file once. Any number of threads may call it at once.
/// A failure is an Omission; only Cancelled is thrown.
class Renderer {
public:
    explicit Renderer(RenderOptions options);
    ~Renderer();

    Rendered chart(const ChartRequest& request, const Control& control = {}) const;
    Rendered kustomization(const KustomizeRequest& request, const Control& control = {}) const;

    HelmfileListing helmfileReleases(const HelmfileRequest& request, const Control& control = {}) const;
    Rendered helmfileRelease(const HelmfileRequest& request, const HelmfileRelease& release,
                             const Control& control = {}) const;

    /// How many programs it has started: none, when every render was cached.
    int programsStarted() const;

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace cutlist
