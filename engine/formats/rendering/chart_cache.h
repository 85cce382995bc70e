#pragma once

#include "core/temporary_folder.h"
#include "formats/rendering/once.h"
#include "formats/rendering/programs.h"
#include "formats/rendering/requests.h"

#include <memory>

namespace cutlist {

struct CachedChart {
    std::filesystem::path archive;
    std::string digest; ///< Its SHA-256 when it was pulled.
    Findings notes = {};

    /// Throws InputError when it no longer has that digest.
    std::string read() const;
};

/// Remote charts, kept as REPOSITORY/NAME/VERSION.tgz, each beside a file that holds its digest.
class ChartCache {
public:
    ChartCache(std::filesystem::path folder, bool mayPull, const Programs& programs)
        : m_folder(std::move(folder)), m_mayPull(mayPull), m_programs(programs) {}

    /// Pulls it if need be and if allowed. Throws InputError.
    const CachedChart& get(const RemoteChart& chart, const Control& control);

private:
    CachedChart choose(const RemoteChart& chart, const Control& control);
    CachedChart pull(const RemoteChart& chart, const Control& control);
    /// A folder in which Helm knows the repository as "source", and has its index.
    const std::filesystem::path& homeFor(const std::string& repository, const Control& control);
    std::filesystem::path folderOf(const RemoteChart& chart) const;

    std::filesystem::path m_folder;
    bool m_mayPull;
    const Programs& m_programs;
    Once<CachedChart> m_charts;
    Once<std::unique_ptr<TemporaryFolder>> m_homes;
};

} // namespace cutlist
