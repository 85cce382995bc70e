#include "repository/sparing.h"

#include "formats/input/limits.h"
#include "formats/input/provenance.h"
#include "formats/input/read_project.h"
#include "formats/reading/content.h"
#include "formats/text/input_file.h"
#include "repository/documents.h"
#include "repository/unread_files.h"
#include "repository/variables.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <tuple>

namespace cutlist::repo {
namespace {

bool isAboutVariable(const Finding& error) {
    return !firstVariableIn(error.message).empty();
}

/// What is wrong with one document of a source when it is read alone.
std::optional<Finding> faultOf(const SourceFile& source, const Document& document, const Overrides& overrides) {
    SourceFile alone = source;
    alone.text = std::make_shared<const std::string>(std::string(static_cast<std::size_t>(document.line - 1), '\n') +
                                                     document.text);
    try {
        readProject(Sources{{alone}}, {.bare = overrides.bare});
        return std::nullopt;
    } catch (const InputError& error) {
        return error.finding();
    }
}

Unread unreadObject(const SourceFile& source, const Document& document, const Finding& fault) {
    Unread unread{"File", fault.location.file,         fault.location, fault.message, fault.remedy,
                  {},     contentOfText(document.text)};
    try {
        if (const auto objects = objectsOf(document, source.path); objects.size() == 1 && !objects[0].name.empty())
            std::tie(unread.kind, unread.name, unread.ns) = std::tie(objects[0].kind, objects[0].name, objects[0].ns);
    } catch (const InputError&) {
        // It goes by its file.
    }
    if (isAboutVariable(fault))
        unread.remedy = fmt::format("add --set {}=VALUE", firstVariableIn(fault.message));
    if (source.provenance && source.provenance->maker == SourceProvenance::Maker::Helm &&
        !source.provenance->chain.empty()) {
        const Referrer& release = source.provenance->chain.back();
        unread.reason = fmt::format("its {} {} is not read: {}", unread.kind, unread.name, unread.reason);
        std::tie(unread.kind, unread.name, unread.location) = std::tie(release.kind, release.name, release.location);
    }
    return unread;
}

class Sparer {
public:
    Sparer(Sources& sources, const NamedFiles& named, const Overrides& overrides, const Control& control)
        : m_sources(sources), m_named(named), m_overrides(overrides), m_control(control) {}

    bool spare(const Finding& error, const SourceFile* file) {
        std::vector<std::size_t> suspects;
        for (std::size_t each = m_sources.files.size(); each-- > 0;)
            if (file ? m_sources.files[each].path == file->path : placeOf(m_sources.files[each]) == error.location.file)
                suspects.push_back(each);
        if (suspects.empty() || m_named.contains(placeOf(m_sources.files[suspects.front()])))
            return false;
        for (const std::size_t suspect : suspects)
            if (spareObjects(suspect, error))
                return true;
        spareWhole(suspects.front(), error);
        return true;
    }

private:
    /// Blanks the documents that fail alone as the source did, or for want of a variable.
    bool spareObjects(std::size_t index, const Finding& error) {
        SourceFile& source = m_sources.files[index];
        const bool made = isDerived(source) && source.provenance->maker != SourceProvenance::Maker::Adjusted;
        if (!made && !isAboutVariable(error))
            return false;
        if (std::error_code ignored;
            !source.text && std::filesystem::file_size(source.path, ignored) > limit::followedBytes)
            return false;
        std::vector<Document> documents;
        try {
            if (!source.text)
                source = InputFile(source.path).readAll(m_control);
            documents = splitDocuments(source);
        } catch (const InputError&) {
            return false;
        }
        std::string kept;
        const std::size_t unread = m_sources.unread.size();
        bool anyLeft = false;
        for (const Document& document : documents) {
            m_control.throwIfCancelled();
            const std::optional<Finding> fault = faultOf(source, document, m_overrides);
            if (fault && (fault->message == error.message || isAboutVariable(*fault))) {
                m_sources.unread.push_back(unreadObject(source, document, *fault));
                // It keeps its lines, for the sake of those below.
                kept.append(static_cast<std::size_t>(std::ranges::count(document.text, '\n')), '\n');
            } else {
                kept += document.text;
                anyLeft = true;
            }
        }
        if (m_sources.unread.size() == unread)
            return false;
        if (!isDerived(source))
            markAsAdjusted(source);
        source.text = std::make_shared<const std::string>(std::move(kept));
        if (!anyLeft)
            erase(index);
        return true;
    }

    void spareWhole(std::size_t index, const Finding& error) {
        const SourceFile& source = m_sources.files[index];
        m_sources.unread.push_back({"File",
                                    placeOf(source),
                                    error.location,
                                    error.message,
                                    error.remedy,
                                    {},
                                    source.text ? contentOfText(*source.text) : contentOfFiles(source.path)});
        erase(index);
    }

    void erase(std::size_t index) {
        m_sources.files.erase(m_sources.files.begin() + static_cast<std::ptrdiff_t>(index));
    }

    Sources& m_sources;
    const NamedFiles& m_named;
    const Overrides& m_overrides;
    const Control& m_control;
};

} // namespace

Project readSparingly(Sources& sources, const NamedFiles& named, const Overrides& overrides, const Control& control) {
    Sparer sparer(sources, named, overrides, control);
    std::set<std::string> drained;
    const auto open = [&](const std::string& path) {
        const auto found = named.find(path);
        if (found == named.end() || !found->second)
            return std::make_shared<InputFile>(path);
        if (!drained.insert(path).second)
            throw InputError({path, 0}, "this input has to be read twice, which a pipe cannot be", "save it to a file");
        return found->second;
    };
    return readOrSpare(sources, {open, std::bind_front(&Sparer::spare, &sparer)}, overrides, control);
}

} // namespace cutlist::repo
