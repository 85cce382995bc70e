#include "editors/fields/group.h"
#include "editors/fields/list_field.h"
#include "editors/fields/map_field.h"
#include "editors/forms/object_fields.h"
#include "theme/label.h"
#include "theme/text.h"

namespace cutlist::ui {
namespace {

/// Kueue wants each flavour to have every resource of its group, so only the amounts are edited here.
class ResourceQuotaFields : public Group {
public:
    ResourceQuotaFields() : m_name(new Label({}, TextRole::Caption, Tone::Muted)) {
        m_name->setElided(true);
        addWidget(m_name);
        addWide({}, {},
                (new FieldRow)
                    ->add(tr("Nominal quota"), {"nominalQuota"}, requiredTextField(tr("quota")))
                    ->add(tr("Borrowing limit"), {"borrowingLimit"}, quantityField(tr("borrows any")))
                    ->add(tr("Lending limit"), {"lendingLimit"}, quantityField(tr("lends all"))));
    }

    void display(const Value& quota) override {
        m_name->setText(qs(quota["name"].text()));
        Group::display(quota);
    }

private:
    Label* m_name;
};

Field* flavorQuotaFields() {
    auto* flavor = new Group;
    flavor->add(tr("Flavour"), {"name"}, requiredTextField(tr("name")));
    flavor->addWide(tr("Quotas"), {"resources"},
                    new ListField({.noun = tr("quota"), .makeItem = [] { return new ResourceQuotaFields; }}));
    return flavor;
}

Field* resourceGroupFields() {
    auto* group = new Group;
    group->addWide(
        tr("Flavours"), {"flavors"},
        new ListField({.noun = tr("flavour"), .makeItem = flavorQuotaFields, .cards = true, .ordered = true}));
    return group;
}

} // namespace

Field* quotaFields(bool queue) {
    auto* form = new Group;
    if (queue) {
        form->add(tr("Order"), {"spec", "queueingStrategy"},
                  choiceField({{"BestEffortFIFO", tr("What fits may pass")}, {"StrictFIFO", tr("Strictly in turn")}}));
        form->add(
            tr("Admission"), {"spec", "stopPolicy"},
            choiceField({{"", tr("Open")}, {"Hold", tr("On hold")}, {"HoldAndDrain", tr("On hold, and drained")}}));
    }
    form->addSection(tr("Quotas"), tr("A workload takes the first flavour with quota for all of it. Beside each quota "
                                      "stand the most that it borrows from its cohort, and lends."));
    form->addWide(tr("Resource groups"), {"spec", "resourceGroups"},
                  new ListField({.noun = tr("resource group"), .makeItem = resourceGroupFields}));
    return form;
}

Field* resourceFlavorFields() {
    auto* form = new Group;
    form->addSection(tr("Node labels"), tr("Pods that are admitted on this flavour select them."));
    form->addWide(tr("Node labels"), {"spec", "nodeLabels"}, labelsField());
    return form;
}

} // namespace cutlist::ui
