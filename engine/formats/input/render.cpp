#include "formats/input/render.h"

#include "core/among.h"
#include "core/process.h"
#include "formats/input/overlays.h"
#include "formats/input/unread_files.h"
#include "formats/text/input_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace cutlist {
namespace {

SourceFile render(const Renderable& renderable, const Control& control) {
    const std::string& program = renderable.command.front();
    control.report("Rendering", 0, 0);
    ProcessResult result = runProcess({program, {renderable.command.begin() + 1, renderable.command.end()}}, control);
    if (!result.succeeded())
        throw InputError(
            {renderable.folder, 0}, program + " " + result.describeFailure(),
            result.outcome == ProcessResult::Outcome::NotFound
                ? "install it, or render the folder elsewhere and give the output"
                : fmt::format("run `{}` with the values that it needs, and give its output", renderable.commandLine()));
    return decodeSource("<" + renderable.commandLine() + ">", std::move(result.output));
}

} // namespace

bool needsRendering(const std::vector<std::string>& paths, const Control& control) {
    try {
        return !listInput(paths, control).renderables.empty();
    } catch (const InputError&) {
        return false;
    }
}

Sources renderSources(const std::vector<std::string>& paths, const Control& control) {
    Listing listing = listInput(paths, control);
    keepOverlays(listing, paths, control);
    Sources sources{.notes = std::move(listing.notes), .unread = std::move(listing.unread)};
    for (const std::string& path : listing.files)
        sources.files.push_back(InputFile(path).readAll(control));
    std::optional<Finding> failure;
    for (const Renderable& renderable : listing.renderables) {
        try {
            sources.files.push_back(render(renderable, control));
        } catch (const InputError& error) {
            if (isAmong(renderable.folder, paths))
                throw;
            failure = error.finding();
            sources.unread.push_back(renderable.asUnread(failure->message, failure->remedy));
            continue;
        }
        if (renderable.isChart())
            std::ranges::move(unusedValuesOf(renderable.folder), std::back_inserter(sources.unread));
    }
    if (failure && sources.files.empty())
        throw InputError(failure->location, failure->message, failure->remedy);
    return sources;
}

} // namespace cutlist
