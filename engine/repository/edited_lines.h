#pragma once

#include "formats/input/provenance.h"
#include "repository/git_revision.h"

namespace cutlist {

/// The lines that a change has written. Helm and kustomize do not say where a value came from, so it is sought here.
class EditedLines {
public:
    /// `changed` must outlive this. `facts` may be null.
    EditedLines(const std::vector<ChangedFile>& changed, const RepositoryFacts* facts);

    /// The line that most likely gave a field its new value, if any states that value and has more in common with it.
    std::optional<Location> behind(std::string_view key, std::string_view before, std::string_view after,
                                   const std::string& objectName, const SourceProvenance& provenance) const;

private:
    struct Line {
        const ChangedFile* file;
        int number;
        std::string_view text;
        std::string_view replaced; ///< The lines that gave way to it and its neighbours.
        bool namesEnvironment;
    };

    std::vector<Line> m_lines;
};

} // namespace cutlist
