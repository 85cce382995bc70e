#include "formats/export/writing.h"
#include "formats/gpu/claim_lists.h"
#include "formats/input/read_project.h"
#include "formats/text/yaml_writer.h"
#include "options.h"

#include <algorithm>
#include <iterator>

namespace cutlist::cli {
namespace {

Conversion convertedInto(const std::string& kind, const Sources& sources, const Control& control) {
    if (kind == "flavors")
        return gpuListsToFlavors(sources, control);
    const Project project = readProject(sources, {}, control);
    if (kind == "claim-template")
        return gpuListsToClaimTemplates(project);
    Conversion all = flavorsToGpuLists(sources, control);
    Conversion ofClaims = claimsToGpuLists(project);
    std::ranges::move(ofClaims.objects, std::back_inserter(all.objects));
    std::ranges::move(ofClaims.findings, std::back_inserter(all.findings));
    return all;
}

Exit runConvert(Invocation& call) {
    const bool json = wantsJsonObjects(call);
    const Sources sources = openInput(call.operands(), {}, call.control());
    const std::string into = call.value("--into");
    const Conversion result = convertedInto(into, sources, call.control());
    call.tell(result.findings);
    if (result.objects.empty())
        throw UsageError(into == "gpu-preference"
                             ? "the input has no OpenModel whose flavours name GPUs, nor a firstAvailable that does"
                         : result.findings.empty() ? "the input has no GPUPreference"
                                                   : "the input has no GPUPreference that can be converted",
                         "give the file that has one");
    call.write(json ? listJson(result.objects) : writeYamlDocuments(result.objects));
    return Exit::Done;
}

} // namespace

Command convertCommand() {
    const Option into{.name = "--into",
                      .value = "KIND",
                      .help = "What to write",
                      .choices = {"gpu-preference", "flavors", "claim-template"},
                      .required = true};
    return {"convert", "Turn llmaz flavours or device claims into a GPU list, or back", pathOperands(),
            Options{into} + objectOutputOptions(), runConvert};
}

} // namespace cutlist::cli
