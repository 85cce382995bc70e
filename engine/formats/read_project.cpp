#include "formats/read_project.h"

#include "formats/folders.h"
#include "formats/read_cache.h"
#include "formats/reading/file_reader.h"
#include "formats/reading/intake.h"
#include "formats/reading/steps.h"
#include "formats/text/input_file.h"

#include <mutex>
#include <utility>

namespace cutlist {
namespace {

constexpr std::string_view stage = "Reading";

std::vector<FileDigests::Part> readSource(const SourceFile& file, Reading& reading, const Control& control,
                                          const FileDigests* previous) {
    constexpr std::size_t blockBytes = std::size_t{1} << 20;
    FileReader reader(file.path, reading, control, previous);
    const std::string_view text = *file.text;
    for (std::size_t at = 0; at < text.size(); at += blockBytes) {
        control.report(stage, static_cast<std::int64_t>(at), std::ssize(text));
        reader.feed(text.substr(at, blockBytes));
    }
    return reader.finish();
}

} // namespace

Project readProject(const Sources& sources, const Overrides& overrides, const Control& control) {
    Reading reading;
    reading.project.findings = sources.notes;
    reading.project.unread = sources.unread;
    for (const SourceFile& file : sources.files)
        readSource(file, reading, control, nullptr);
    return complete(reading, overrides, control);
}

Project readProject(const std::vector<std::string>& paths, const Overrides& overrides, const Control& control) {
    Listing listing = listPlainInput(paths, control);
    Reading reading;
    reading.project.findings = std::move(listing.notes);
    reading.project.unread = std::move(listing.unread);
    for (const std::string& path : listing.files) {
        InputFile input(path);
        input.countAhead(control);
        FileReader reader(input.name(), reading, control);
        while (const auto block = input.next()) {
            control.report(stage, input.position(), input.size());
            reader.feed(*block);
        }
        reader.finish();
    }
    return complete(reading, overrides, control);
}

struct ReadCache::Files {
    std::mutex mutex;
    std::map<std::string, FileDigests> byPath;
};

ReadCache::ReadCache() : m_files(std::make_unique<Files>()) {}
ReadCache::~ReadCache() = default;

Project ReadCache::read(const Sources& sources, const Overrides& overrides, const Control& control) {
    const std::scoped_lock lock(m_files->mutex);
    Reading reading;
    reading.project.findings = sources.notes;
    reading.project.unread = sources.unread;
    std::set<std::string> paths;
    for (const SourceFile& file : sources.files) {
        paths.insert(file.path);
        FileDigests& known = m_files->byPath[file.path];
        if (known.text != file.text) {
            known = {file.text, readSource(file, reading, control, &known)};
            continue;
        }
        for (const FileDigests::Part& part : known.parts) {
            control.throwIfCancelled();
            reading.state<Intake>().take(*part.digest, file.path, part.line, reading);
        }
    }
    std::erase_if(m_files->byPath, [&](const auto& entry) { return !paths.contains(entry.first); });
    return complete(reading, overrides, control);
}

} // namespace cutlist
