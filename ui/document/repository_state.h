#pragma once

#include "document/document.h"
#include "model/repository.h"
#include "repository/changes.h"
#include "repository/input.h"

namespace cutlist::ui {

/// How a repository was opened, and so how to open it again.
struct RepositoryInput {
    std::vector<std::string> paths;
    InputOptions options;
    std::string folder; ///< The first among `paths`. Empty when the project is no repository.

    /// Throws InputError.
    Sources open(const Control& control) const;
};

/// What the window knows of an open repository, and what would become of the edits made in it.
class RepositoryState : public QObject {
    Q_OBJECT

public:
    explicit RepositoryState(Document& document);

    bool isOpen() const { return !m_input.folder.empty(); }
    const RepositoryInput& input() const { return m_input; }
    /// Call it before the document is replaced.
    void setInput(RepositoryInput input) { m_input = std::move(input); }
    std::vector<ClusterEnvironment> environments() const;
    /// From the repository's folder, with the line if there is one.
    QString shortened(const Location& location) const;
    /// The same for each path in a sentence.
    QString shortened(const std::string& text) const;

    /// Where the edits of rendered objects belong.
    const PlacedChanges& placed() const { return m_placed; }
    /// Each file that a save would write, with the other environments that deploy it, as far as that is known yet.
    std::map<std::string, std::vector<std::string>> filesToSave() const;
    bool isBusy() const { return m_placing.isBusy() || m_following.isBusy(); }

signals:
    /// The project is another, or has been read again.
    void opened();
    /// placed() or filesToSave() may answer differently.
    void editsChanged();
    /// Emit these to open the repository anew. The user is asked about unsaved work, and about trust.
    void environmentRequested(const QString& name);
    void renderingRequested(bool allowed);

private:
    void place();
    void findSharing();

    Document& m_document;
    RepositoryInput m_input;
    PlacedChanges m_placed;
    std::map<std::string, std::vector<std::string>> m_sharing;
    JobRunner m_placing;
    JobRunner m_following;
};

} // namespace cutlist::ui
