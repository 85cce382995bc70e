#include "editors/fields/group.h"
#include "editors/fields/list_field.h"
#include "editors/fields/map_field.h"
#include "editors/forms/object_fields.h"
#include "theme/text.h"

namespace cutlist::ui {
namespace {

Field* imagesField() {
    const auto makeItem = [] {
        const Suggestions aliases =
            suggest({"al2023@latest", "bottlerocket@latest", "al2@latest", "windows2022@latest", "windows2019@latest"});
        return (new FieldRow)
            ->add(tr("AMI alias"), {"alias"}, textField(tr("alias"), aliases), 3)
            ->add(tr("AMI id"), {"id"}, textField(tr("or AMI id")), 2);
    };
    return new ListField({tr("image"), makeItem, always(Value::map({{"alias", "al2023@latest"}}))});
}

Field* disksField() {
    const auto makeItem = [] {
        auto* disk = new Group;
        disk->add(tr("Device"), {"deviceName"},
                  requiredTextField({}, suggest({"/dev/xvda", "/dev/xvdb", "/dev/sda1"})));
        disk->add(tr("Size"), {"ebs", "volumeSize"}, quantityField("20Gi"));
        disk->add(tr("Volume type"), {"ebs", "volumeType"},
                  choiceField({{"", tr("Not stated")}, {"gp3"}, {"gp2"}, {"io1"}, {"io2"}, {"st1"}, {"sc1"}}));
        disk->addWide(tr("Root volume"), {"rootVolume"}, flagField(tr("The kubelet's root volume")));
        return disk;
    };
    const auto newItem = [](const Value& disks) {
        const auto letter = static_cast<char>('a' + disks.items().size() % 26);
        return Value::map({{"deviceName", std::string("/dev/xvd") + letter},
                           {"ebs", Value::map({{"volumeSize", "50Gi"}, {"volumeType", "gp3"}})}});
    };
    return new ListField({tr("disk"), makeItem, newItem, true});
}

Field* reserveField(const QString& name) {
    return (new FieldRow)
        ->add(tr("%1 CPU").arg(name), {"cpu"}, quantityField(tr("CPU")))
        ->add(tr("%1 memory").arg(name), {"memory"}, quantityField(tr("memory")))
        ->add(tr("%1 disk").arg(name), {"ephemeral-storage"}, quantityField(tr("disk")));
}

/// Terms that each pick AWS resources by id or by tags.
Field* selectorsField(const QString& noun) {
    const auto makeItem = [noun] {
        auto* term = new Group;
        term->add(tr("Id"), {"id"}, textField(tr("or by tags")));
        term->addWide(tr("Tags of %1").arg(noun), {"tags"}, labelsField(tr("tag")));
        return term;
    };
    return new ListField({noun, makeItem, always(Value::map()), true});
}

} // namespace

Field* nodeClassFields() {
    auto* form = new Group;
    form->add(tr("AMI family"), {"spec", "amiFamily"},
              choiceField({{"", tr("That of the alias")},
                           {"AL2023"},
                           {"Bottlerocket"},
                           {"AL2"},
                           {"Windows2025"},
                           {"Windows2022"},
                           {"Windows2019"},
                           {"Custom"}}),
              tr("The family decides how many pods a node takes, and what the system keeps for itself."));
    form->addWide(tr("Images"), {"spec", "amiSelectorTerms"}, imagesField());

    form->addSection(tr("Disks"), tr("The root volume is the pods' ephemeral storage."));
    form->addWide(tr("Disks"), {"spec", "blockDeviceMappings"}, disksField());
    form->add(tr("Local disks"), {"spec", "instanceStorePolicy"},
              choiceField({{"", tr("Unused")}, {"RAID0", tr("Ephemeral storage (RAID0)")}}));

    form->addSection(tr("Kubelet"), tr("Left empty, each follows from the instance type."));
    form->add(tr("Max pods"), {"spec", "kubelet", "maxPods"}, integerField(0, 100'000, tr("by network interfaces")));
    form->add(tr("Pods per core"), {"spec", "kubelet", "podsPerCore"}, integerField(0, 1000, tr("no limit")));
    form->add(tr("Kube reserve"), {"spec", "kubelet", "kubeReserved"}, reserveField(tr("Kube reserve")));
    form->add(tr("System reserve"), {"spec", "kubelet", "systemReserved"}, reserveField(tr("System reserve")));
    form->add(tr("Evict below"), {"spec", "kubelet", "evictionHard"},
              (new FieldRow)
                  ->add(tr("Free memory"), {"memory.available"}, textField(tr("100Mi memory")))
                  ->add(tr("Free disk"), {"nodefs.available"}, textField(tr("10% disk"))));

    form->addSection(tr("Capacity reservations"), tr("Those of the Scenario that these nodes may use."));
    form->addWide(tr("Reservations"), {"spec", "capacityReservationSelectorTerms"},
                  selectorsField(tr("reservation selector")));

    form->addSection(tr("Your account"), tr("A plan does not need these. A cluster does."));
    form->add(tr("IAM role"), {"spec", "role"}, textField(tr("the nodes' role")));
    form->addCaption(tr("Subnets"));
    form->addWide(tr("Subnets"), {"spec", "subnetSelectorTerms"}, selectorsField(tr("subnet selector")));
    form->addCaption(tr("Security groups"));
    form->addWide(tr("Security groups"), {"spec", "securityGroupSelectorTerms"},
                  selectorsField(tr("security group selector")));
    return form;
}

} // namespace cutlist::ui
