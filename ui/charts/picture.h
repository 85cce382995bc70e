#pragma once

#include <QString>

#include <functional>

class QPaintDevice;
class QSize;
class QWidget;

namespace cutlist::ui {

/// What can be saved as PNG or PDF. Pictures are drawn in the light colours, since they end up on white pages.
class Picture {
public:
    virtual ~Picture() = default;

    /// A PDF when the path ends in ".pdf", else a PNG at twice the screen's size. Throws InputError.
    void save(const QString& path);
    /// Asks where, and says so if it fails.
    void saveAs(QWidget* parent, const QString& suggestedName);

protected:
    virtual QSize pictureSize() const = 0;
    virtual void paintPicture(QPaintDevice& device) = 0;
};

} // namespace cutlist::ui
