#pragma once

#include "formats/rendering/requests.h"

#include <mutex>

namespace cutlist {

/// The folder `name` within $XDG_CACHE_HOME/cutlist. It may not exist yet.
std::filesystem::path userCacheFolder(const char* name);

/// Keeps the objects and omissions of renders under the fingerprint of all that went into them.
///
/// A password among the values may come out in any field, so each entry is encrypted with a key made from that
/// fingerprint, which is not stored. Only someone who has the input, and so could render it, can read the entry.
/// The cache only saves time: an entry that cannot be read or written is passed over.
class RenderCache {
public:
    explicit RenderCache(std::filesystem::path folder) : m_folder(std::move(folder)) {}

    std::optional<Rendered> find(const std::string& fingerprint) const;
    void keep(const std::string& fingerprint, const Rendered& rendered) const;

    template <typename Render>
    Rendered findOr(const std::string& fingerprint, Render render) const {
        if (std::optional<Rendered> found = find(fingerprint))
            return std::move(*found);
        Rendered rendered = render();
        keep(fingerprint, rendered);
        return rendered;
    }

private:
    std::filesystem::path entryOf(const std::string& fingerprint) const;
    void removeOldEntries() const;

    std::filesystem::path m_folder;
    mutable std::once_flag m_swept;
};

} // namespace cutlist
