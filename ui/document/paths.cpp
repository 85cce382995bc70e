#include "document/paths.h"

#include <QDir>
#include <QFileInfo>

namespace cutlist::ui {

bool hasPlaceOnDisk(const std::string& path) {
    return QDir::isAbsolutePath(QString::fromStdString(path));
}

QString fileNameOf(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).fileName();
}

QString commonFolder(const Sources& sources) {
    std::string_view common = sources.files.empty() ? std::string_view() : sources.files.front().path;
    for (const SourceFile& file : sources.files)
        common = {common.begin(), std::ranges::mismatch(common, file.path).in1};
    return QString::fromStdString(std::string(common.substr(0, common.find_last_of("/\\") + 1)));
}

QString projectName(const Sources& sources) {
    if (sources.files.empty())
        return {};
    const QString folder = commonFolder(sources);
    return sources.files.size() == 1 || folder.size() < 2 ? fileNameOf(sources.files.front().path)
                                                          : QDir(folder).dirName();
}

} // namespace cutlist::ui
