#include "views/sources/provenance_pane.h"

#include "theme/label.h"
#include "theme/notices.h"
#include "theme/text.h"
#include "views/sources/tried_card.h"

#include <QGridLayout>

namespace cutlist::ui {
namespace {

using Maker = SourceProvenance::Maker;

QString sayWhereEditsGo(Maker maker) {
    switch (maker) {
    case Maker::File:
        return tr("They are saved to this file.");
    case Maker::Adjusted:
        return tr("They are saved to this file, unless it has a variable in that field.");
    case Maker::Kustomize:
        return tr("They are saved to this file where it states the value. Any other is a what-if, with a patch for "
                  "the overlay.");
    case Maker::Helm:
        return tr("Replicas go to the Scenario. Any other is a what-if, with the difference to make in the values.");
    case Maker::Terraform:
        return tr("They are saved where the text is literal. Any other is a what-if.");
    }
    return {};
}

} // namespace

QString nameOf(SourceProvenance::Maker maker) {
    return maker == Maker::Kustomize   ? "kustomize"
           : maker == Maker::Helm      ? "Helm"
           : maker == Maker::Terraform ? "Terraform"
                                       : tr("Plain file");
}

ProvenancePane::ProvenancePane(Context& context, QWidget* parent) : Page(space::medium, parent), m_context(context) {
    setAccessibleName(ui::tr("Source"));
    connect(&context.selection(), &Selection::changed, this, &ProvenancePane::refresh);
    connect(&context.repository(), &RepositoryState::editsChanged, this, &ProvenancePane::refresh);
}

void ProvenancePane::showEvent(QShowEvent* event) {
    Page::showEvent(event);
    refresh();
}

void ProvenancePane::addPlace(Icon which, const QString& title, const Location& location) {
    auto* row = new QWidget;
    auto* layout = new QGridLayout(row);
    layout->setContentsMargins({});
    layout->setHorizontalSpacing(space::small);
    layout->setVerticalSpacing(0);
    layout->setColumnStretch(1, 1);
    layout->addWidget(new Glyph(which, Tone::Muted), 0, 0, Qt::AlignTop);
    layout->addWidget(makeParagraph(title), 0, 1);
    if (!location.file.empty())
        layout->addWidget(makeParagraph(m_context.repository().shortened(location), Tone::Muted, TextRole::Caption), 1,
                          1);
    add(row);
}

void ProvenancePane::refresh() {
    if (!isVisible())
        return;
    clear();
    const RepositoryState& repository = m_context.repository();
    const ObjectId& id = m_context.selection().object();
    const ObjectEntry* entry = m_context.document().find(id);
    if (!entry)
        return add(makeParagraph(ui::tr("Select an object to see where it comes from."), Tone::Muted));
    const SourceFile& file = m_context.document().revision().readable.files[entry->file];
    const SourceProvenance provenance = file.provenance ? *file.provenance : SourceProvenance();

    addHeading(ui::tr("The way to %1 %2").arg(qs(id.kind), qs(id.name)));
    for (const ClusterEnvironment& environment : repository.environments())
        if (environment.name == repository.input().options.environment && !environment.layout.empty())
            addPlace(Icon::Cluster, ui::tr("Environment %1").arg(qs(environment.name)), {environment.root});
    for (const Referrer& referrer : provenance.chain)
        addPlace(Icon::ArrowDown, qs(referrer.kind) + ' ' + repository.shortened(referrer.name), referrer.location);
    const bool isBuilt = provenance.maker != Maker::File && provenance.maker != Maker::Adjusted;
    addPlace(Icon::File, isBuilt ? ui::tr("Made by %1 from").arg(nameOf(provenance.maker)) : ui::tr("Written in"),
             isDerived(file) ? provenance.place : Location{file.path, entry->span.line});

    if (!provenance.valuesFiles.empty())
        addHeading(ui::tr("Values, weakest first"));
    for (const std::string& values : provenance.valuesFiles)
        addPlace(Icon::File, repository.shortened(values), {});

    addHeading(ui::tr("Edits"));
    add(makeParagraph(sayWhereEditsGo(provenance.maker), Tone::Muted));
    for (const TriedChange& change : repository.placed().tried)
        if (change.object == id)
            add(makeTriedCard(m_context, change));
}

} // namespace cutlist::ui
