#include "document/repository_state.h"

#include "repository/editable.h"

namespace cutlist::ui {

Sources RepositoryInput::open(const Control& control) const {
    return withScenarioFile(openInput(paths, options, control), folder);
}

RepositoryState::RepositoryState(Document& document) : m_document(document) {
    const auto start = [this] {
        m_following.cancel();
        m_sharing.clear();
        emit opened();
    };
    connect(&document, &Document::replaced, this, start);
    connect(&document, &Document::rebased, this, start);
    connect(&document, &Document::changed, this, &RepositoryState::place);
}

std::vector<ClusterEnvironment> RepositoryState::environments() const {
    const auto& facts = m_document.baseline().repository;
    return isOpen() && facts ? facts->environments : std::vector<ClusterEnvironment>();
}

QString RepositoryState::shortened(const Location& location) const {
    return shortened(location.file) + (location.line > 0 ? ':' + QString::number(location.line) : QString());
}

QString RepositoryState::shortened(const std::string& text) const {
    return QString::fromStdString(text).remove(isOpen() ? QString::fromStdString(m_input.folder + '/') : QString());
}

std::map<std::string, std::vector<std::string>> RepositoryState::filesToSave() const {
    std::map<std::string, std::vector<std::string>> files;
    const auto add = [&](const std::string& path) {
        const auto known = m_sharing.find(path);
        files[path] = known == m_sharing.end() ? std::vector<std::string>() : known->second;
    };
    for (const SourceFile& file : m_placed.files)
        add(file.path);
    for (const SourceFile& file : m_document.sources().files)
        if (isOpen() && !isDerived(file) && m_document.isModified(file))
            add(file.path);
    return files;
}

void RepositoryState::place() {
    if (!isOpen()) {
        m_placing.cancel();
        m_placed = {};
        return emit editsChanged();
    }
    m_placing.run([before = m_document.baseline(),
                   after = m_document.revision().readable](const Control&) { return placeChanges(before, after); },
                  [this](PlacedChanges placed) {
                      m_placed = std::move(placed);
                      emit editsChanged();
                      findSharing();
                  });
}

void RepositoryState::findSharing() {
    if (m_following.isBusy() || environments().size() < 2)
        return;
    for (const auto& entry : filesToSave()) {
        const std::string& file = entry.first;
        if (m_sharing.contains(file))
            continue;
        return m_following.run(
            [file, input = m_input](const Control& control) {
                return environmentsSharing(file, input.paths, input.options, control);
            },
            [this, file](std::vector<std::string> others) {
                m_sharing[file] = std::move(others);
                emit editsChanged();
                findSharing();
            });
    }
}

} // namespace cutlist::ui
