#include "charts/picture.h"

#include "core/files.h"
#include "core/finding.h"
#include "theme/text.h"

#include <QBuffer>
#include <QFileDialog>
#include <QMessageBox>
#include <QPdfWriter>

namespace cutlist::ui {

void Picture::save(const QString& path) {
    constexpr int pngScale = 2;
    const QSize size = pictureSize();
    QImage image(size * pngScale, QImage::Format_RGB32);
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (path.endsWith(".pdf", Qt::CaseInsensitive)) {
        // At the screen's resolution, text takes the room that it was laid out for.
        const int dotsPerInch = image.logicalDpiX();
        QPdfWriter pdf(&bytes);
        pdf.setCreator("Cutlist");
        pdf.setResolution(dotsPerInch);
        pdf.setPageSize(QPageSize(QSizeF(size) / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paintPicture(pdf);
    } else {
        image.setDevicePixelRatio(pngScale);
        image.fill(Qt::white);
        paintPicture(image);
        image.save(&bytes, "PNG");
    }
    writeFile(path.toStdString(), bytes.data().toStdString());
}

void Picture::saveAs(QWidget* parent, const QString& suggestedName) {
    const QStringList filters{tr("PNG image (*.png)"), tr("PDF document (*.pdf)")};
    QFileDialog dialog(parent, tr("Save Chart"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix("png");
    dialog.selectFile(suggestedName);
    QObject::connect(&dialog, &QFileDialog::filterSelected, [&](const QString& filter) {
        dialog.setDefaultSuffix(filter == filters.first() ? "png" : "pdf");
    });
    if (dialog.exec() != QDialog::Accepted)
        return;
    try {
        save(dialog.selectedFiles().first());
    } catch (const InputError& error) {
        QMessageBox box(QMessageBox::Warning, tr("The chart was not saved"), qs(describe(error.finding())),
                        QMessageBox::Ok, parent);
        box.setTextFormat(Qt::PlainText);
        box.exec();
    }
}

} // namespace cutlist::ui
