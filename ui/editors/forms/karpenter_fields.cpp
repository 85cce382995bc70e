#include "editors/fields/group.h"
#include "editors/fields/map_field.h"
#include "editors/fields/requirements_field.h"
#include "editors/forms/object_fields.h"
#include "model/project.h"
#include "theme/text.h"

namespace cutlist::ui {

Field* overlayFields(const Hints& hints) {
    auto* form = new Group;
    form->add(tr("Weight"), {"spec", "weight"}, integerField(1, 10'000, tr("none")),
              tr("Where two overlays set the same thing, the heavier wins."));
    form->addSection(tr("Types"), tr("It applies to the offerings that meet all of these."));
    form->addWide(tr("Requirements"), {"spec", "requirements"}, requirementsField(hints, RequirementOwner::Pod));
    form->addSection(tr("Price"), tr("One of the two. It steers Karpenter, and leaves the bill as it is."));
    form->add(tr("Price an hour"), {"spec", "price"}, textField(tr("the list price")));
    form->add(tr("Adjustment"), {"spec", "priceAdjustment"}, textField(tr("-30% or +0.1")));
    form->addSection(tr("Capacity"), tr("Extended resources that a node will have once it is up."));
    form->addWide(tr("Capacity"), {"spec", "capacity"},
                  new MapField({.noun = tr("resource"),
                                .keys = [&hints] { return hints.vocabulary().devices; },
                                .makeValue = [](auto) { return quantityField(); },
                                .newValue = [](const std::string&) { return Value("1"); }}));
    return form;
}

Field* bufferFields() {
    auto* form = new Group;
    form->addSection(tr("Spare pods"), tr("They are like those of a workload, or else of a PodTemplate."));
    form->add(tr("Workload"), {"spec", "scalableRef", "name"}, textField(tr("none")));
    form->add(tr("Its kind"), {"spec", "scalableRef", "kind"},
              choiceField({{"", tr("None")}, {"Deployment"}, {"StatefulSet"}, {"ReplicaSet"}}));
    form->add(tr("PodTemplate"), {"spec", "podTemplateRef", "name"}, textField(tr("none")));
    form->addSection(tr("How many"), tr("The larger of the first two, within the limits."));
    form->add(tr("Replicas"), {"spec", "replicas"}, integerField(0, maxPods, tr("none")));
    form->add(tr("Percentage"), {"spec", "percentage"}, integerField(0, 10'000, tr("none")),
              tr("Of the workload's replicas, rounded up."));
    form->add(tr("vCPU limit"), {"spec", "limits", "cpu"}, quantityField(tr("none")));
    form->add(tr("Memory limit"), {"spec", "limits", "memory"}, quantityField(tr("none")));
    return form;
}

} // namespace cutlist::ui
