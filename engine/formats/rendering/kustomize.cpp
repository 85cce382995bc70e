#include "formats/rendering/fingerprint.h"
#include "formats/rendering/kustomization_copy.h"
#include "formats/rendering/output.h"

namespace cutlist {
namespace {

namespace fs = std::filesystem;

/// It has an omission only if it failed.
Rendered buildCopy(Workshop& workshop, const KustomizationCopy& copy, bool keepsSecrets, const Control& control) {
    const Program& program = workshop.programs.kustomize().required();
    const auto build = [&] {
        const TemporaryFolder folder;
        copy.files.writeTo(folder.path() / "files");
        // As Flux builds. The walk has confined every path, and the copy holds nothing else.
        const Invocation invocation{{program.name == "kubectl" ? "kustomize" : "build",
                                     "--load-restrictor=LoadRestrictionsNone", "./files/overlay"},
                                    folder.path(),
                                    copy.fetches ? Reach::Git : Reach::Nothing};
        const ProcessResult result = workshop.programs.run(program, invocation, control);
        if (!result.succeeded())
            return failedRender(verdictOf(program, result, folder.path()), "mend the kustomization");
        Rendered built{objectsFromKustomize(result.output)};
        for (RenderedObject& object : built.objects) {
            const auto* origin =
                copy.files.find((fs::path("overlay") / object.file).lexically_normal().generic_string());
            object.file = origin ? origin->source : "";
        }
        if (!keepsSecrets)
            emptySecrets(built.objects);
        return built;
    };
    if (copy.fetches || keepsSecrets)
        return build();
    return workshop.renders.findOr(Fingerprint().add(program.identity).add(copy.files.fingerprint()).finish(), build);
}

} // namespace

Rendered renderKustomization(Workshop& workshop, const KustomizeRequest& request, const Control& control) {
    WalkRules rules{.keepsRemote = workshop.options.allowRemote};
    KustomizationCopy copy = copyKustomization(workshop, request, rules, control);
    Rendered rendered = buildCopy(workshop, copy, request.keepSecrets, control);
    std::vector<std::string> inputs = copy.files.sources();

    // After a failure, do without the broken files, and then without the remote bases too.
    const auto tryAgain = [&] {
        KustomizationCopy smaller = copyKustomization(workshop, request, rules, control);
        if (smaller.files.fingerprint() != copy.files.fingerprint())
            rendered = buildCopy(workshop, smaller, request.keepSecrets, control);
        copy = std::move(smaller);
    };
    if (!rendered.omissions.empty()) {
        rules.checksManifests = true;
        tryAgain();
    }
    if (!rendered.omissions.empty() && copy.fetches) {
        const Omission whileFetching{rendered.omissions.front().reason, "check its remote bases, and your login"};
        rules.keepsRemote = false;
        tryAgain();
        copy.omissions.insert(copy.omissions.begin(), whileFetching);
    }

    // What was taken out comes first: it is the likely cause of a failure.
    rendered.omissions.insert(rendered.omissions.begin(), copy.omissions.begin(), copy.omissions.end());
    rendered.notes = std::move(copy.notes);
    rendered.inputs = std::move(inputs);
    rendered.inputs.insert(rendered.inputs.end(), copy.otherInputs.begin(), copy.otherInputs.end());
    return rendered;
}

std::vector<RenderedObject> postRender(Workshop& workshop, const std::vector<RenderedObject>& objects,
                                       const Value& overlay, const Control& control) {
    const KustomizationCopy copy = copyObjects(workshop, objects, overlay, control);
    Rendered built =
        copy.omissions.empty() ? buildCopy(workshop, copy, false, control) : Rendered{.omissions = copy.omissions};
    if (!built.omissions.empty())
        throw InputError({}, "in its post-renderer, " + built.omissions.front().reason, "mend the post-renderer");
    return std::move(built.objects);
}

} // namespace cutlist
