#include "formats/input/read_project.h"

#include "core/among.h"
#include "core/merge_findings.h"
#include "formats/input/folders.h"
#include "formats/input/read_cache.h"
#include "formats/input/unread_files.h"
#include "formats/kinds/kueue.h"
#include "formats/reading/file_reader.h"
#include "formats/reading/intake.h"
#include "formats/reading/steps.h"
#include "formats/reading/unread.h"
#include "formats/text/input_file.h"
#include "formats/timeline/named_files.h"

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

Reading startReading(Findings notes, std::vector<Unread> unread, const Overrides& overrides) {
    Reading reading;
    reading.project.findings = std::move(notes);
    reading.project.unread = std::move(unread);
    reading.project.scenario.bare = overrides.bare;
    reading.project.scenario.timed = overrides.timed;
    return reading;
}

Project finishReading(Reading& reading, const Overrides& overrides, const Control& control) {
    reading.state<Intake>().settleDuplicates(overrides, reading);
    Project project = complete(reading, overrides, control);
    project.findings = unmerged(project.findings);
    leaveQueuedUnread(project, reading, overrides);
    settleUnread(project);
    mergeRepeats(project.findings);
    return project;
}

void readFile(const std::string& path, Reading& reading, const Control& control) {
    InputFile input(path);
    input.countAhead(control);
    FileReader reader(input.name(), reading, control);
    while (const auto block = input.next()) {
        control.report(stage, input.position(), input.size());
        reader.feed(*block);
    }
    reader.finish();
}

/// Reads a listing. A bad file that was found in a folder becomes unread, and the rest is read again without it.
class ListingReader {
public:
    ListingReader(const std::vector<std::string>& paths, const Control& control)
        : m_paths(paths), m_listing(listPlainInput(paths, control)), m_control(control) {}

    Project read(const Overrides& overrides) {
        constexpr int mostRounds = 16;
        for (int round = 1;; ++round) {
            const std::size_t unread = m_listing.unread.size();
            Reading reading = startReading(m_listing.notes, m_listing.unread, overrides);
            for (const std::string& path : std::vector(m_listing.files)) {
                try {
                    readFile(path, reading, m_control);
                } catch (const InputError& error) {
                    if (!setAside(error.finding()))
                        throw;
                }
            }
            if (dropFilesOfTimeline(reading.state<TimelineSpec>(), overrides, m_listing.files, m_listing.unread))
                continue;
            try {
                if (m_listing.unread.size() == unread)
                    return finishReading(reading, overrides, m_control);
            } catch (const InputError& error) {
                if (round >= mostRounds || !setAside(error.finding()))
                    throw;
            }
        }
    }

private:
    bool setAside(const Finding& error) {
        const std::string& path = error.location.file;
        // Standard input cannot be read again.
        if (isAmong(path, m_paths) || isAmong("-", m_paths) || m_listing.files.size() == 1 ||
            std::erase(m_listing.files, path) == 0)
            return false;
        m_listing.unread.push_back({.kind = "File",
                                    .name = path,
                                    .location = error.location,
                                    .reason = error.message,
                                    .remedy = error.remedy,
                                    .content = contentOfFiles(path)});
        return true;
    }

    const std::vector<std::string>& m_paths;
    Listing m_listing;
    const Control& m_control;
};

} // namespace

Project readProject(const Sources& sources, const Overrides& overrides, const Control& control) {
    Reading reading = startReading(sources.notes, sources.unread, overrides);
    for (const SourceFile& file : sources.files)
        readSource(file, reading, control, nullptr);
    if (const auto rest = withoutFilesOfTimeline(reading.state<TimelineSpec>(), overrides, sources))
        return readProject(*rest, overrides, control);
    return finishReading(reading, overrides, control);
}

Project readProject(const std::vector<std::string>& paths, const Overrides& overrides, const Control& control) {
    return ListingReader(paths, control).read(overrides);
}

struct ReadCache::Files {
    std::mutex mutex;
    std::map<std::string, FileDigests> byPath;
};

ReadCache::ReadCache() : m_files(std::make_unique<Files>()) {}
ReadCache::~ReadCache() = default;

Project ReadCache::read(const Sources& sources, const Overrides& overrides, const Control& control) {
    std::unique_lock lock(m_files->mutex);
    Reading reading = startReading(sources.notes, sources.unread, overrides);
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
    if (const auto rest = withoutFilesOfTimeline(reading.state<TimelineSpec>(), overrides, sources)) {
        lock.unlock();
        return read(*rest, overrides, control);
    }
    std::erase_if(m_files->byPath, [&](const auto& entry) { return !paths.contains(entry.first); });
    return finishReading(reading, overrides, control);
}

} // namespace cutlist
