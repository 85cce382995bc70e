#include "formats/export/writing.h"
#include "formats/gpu/flavors.h"
#include "formats/text/yaml_writer.h"
#include "options.h"

namespace cutlist::cli {
namespace {

Exit runConvert(Invocation& call) {
    const bool json = wantsJsonObjects(call);
    const Sources sources = openInput(call.operands(), {}, call.control());
    const bool toFlavors = call.value("--into") == "flavors";
    const Conversion result =
        toFlavors ? gpuListsToFlavors(sources, call.control()) : flavorsToGpuLists(sources, call.control());
    call.tell(result.findings);
    if (result.objects.empty())
        throw UsageError(toFlavors ? "the input has no GPUPreference"
                                   : "the input has no OpenModel whose flavours name GPUs",
                         "give the file that has one");
    call.write(json ? listJson(result.objects) : writeYamlDocuments(result.objects));
    return Exit::Done;
}

} // namespace

Command convertCommand() {
    const Option into{.name = "--into",
                      .value = "KIND",
                      .help = "What to write",
                      .choices = {"gpu-preference", "flavors"},
                      .required = true};
    return {"convert", "Turn llmaz flavours into a GPU list, or back", pathOperands(),
            Options{into} + objectOutputOptions(), runConvert};
}

} // namespace cutlist::cli
