#include "views/sources/tried_card.h"

#include "document/context.h"
#include "theme/controls.h"
#include "theme/label.h"
#include "theme/text.h"
#include "views/diff_view.h"

#include <QApplication>
#include <QClipboard>
#include <QGridLayout>
#include <QPushButton>

namespace cutlist::ui {

QWidget* makeTriedCard(Context& context, const TriedChange& change) {
    const QString title = tr("What-if on %1 %2").arg(qs(change.object.kind), qs(change.object.name));
    const QString patch = qs(change.patch);
    auto* copy = new QPushButton(tr("Copy"));
    copy->setAccessibleName(tr("Copy the patch of %1").arg(qs(change.object.name)));
    QObject::connect(copy, &QPushButton::clicked, copy, [&context, patch] {
        QApplication::clipboard()->setText(patch);
        emit context.notice(tr("Copied the patch"));
    });

    auto* card = new Card;
    card->setAccessibleName(title);
    auto* layout = new QGridLayout(card);
    layout->setContentsMargins(space::medium, space::small, space::medium, space::medium);
    layout->setSpacing(space::small - 2);
    layout->setColumnStretch(0, 1);
    layout->addWidget(makeParagraph(title, Tone::Normal, TextRole::Strong), 0, 0);
    layout->addWidget(copy, 0, 1);
    layout->addWidget(makeParagraph(context.repository().shortened(change.reason), Tone::Muted), 1, 0, 1, 2);
    layout->addWidget(new DiffView(patch), 2, 0, 1, 2);
    return card;
}

} // namespace cutlist::ui
