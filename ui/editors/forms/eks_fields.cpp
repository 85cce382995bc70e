#include "editors/forms/eks_fields.h"

#include "core/text.h"
#include "editors/fields/group.h"
#include "editors/fields/inputs.h"
#include "theme/text.h"

namespace cutlist::ui {
namespace {

Field* versionField() {
    const auto read = [](const std::string& text) -> std::optional<Value> {
        if (!text.starts_with("1.") || !parseInteger(text.substr(2)))
            return std::nullopt;
        return text;
    };
    return formattedField({read, tr("Write a version, such as 1.33.")}, tr("from the input"));
}

} // namespace

Field* eksFields() {
    auto* form = new Group;
    const auto assume = [form](const char* key, const QString& text, const QString& help = {}) {
        form->addWide(text, {key}, flagField(text, true), help);
    };
    const QString fromInput = tr("From the input");

    form->add(tr("Kubernetes"), {"version"}, versionField(), tr("An old version pays the fee for extended support."));
    form->add(tr("Node groups"), {"nodeGroups"},
              choiceField({{"", fromInput},
                           {"Fixed", tr("Fixed at their size")},
                           {"Ranged", tr("Grow to their maximum")},
                           {"Ignore", tr("Left out")}}));
    form->add(tr("Built-in pools"), {"autoModePools"}, optionalFlagField(fromInput),
              tr("Auto Mode's general-purpose and system pools."));
    form->add(tr("Cluster fee"), {"clusterFee"}, optionalFlagField(fromInput),
              tr("By default it is billed when the input has Nodes or a ClusterConfig."));

    form->addCaption(tr("Pods get"));
    assume("deviceTolerations", tr("Tolerations for their devices"),
           tr("A pod that requests nvidia.com/gpu tolerates the taint of that name."));
    assume("sidecars", tr("Istio's and Linkerd's sidecars"));
    assume("windowsAddresses", tr("An address on Windows"));
    assume("podSecurityGroups", tr("An interface for security groups"));

    form->addCaption(tr("Nodes have"));
    assume("addOns", tr("EKS's add-ons"), tr("aws-node, kube-proxy and others, unless the input has its own."));
    assume("defaultZones", tr("Three zones, unless the input names them"),
           tr("Off, all of the region's zones are used."));
    assume("nodeClassStatus", tr("The zones and images of their class's status"));
    assume("attachLimits", tr("A limit on attached volumes"));
    assume("addressLimits", tr("A limit on pods' addresses"), tr("It gives a warning, and does not change the plan."));
    form->addWide(tr("Prefix delegation"), {"prefixDelegation"}, flagField(tr("Prefix delegation")),
                  tr("For a VPC CNI that assigns prefixes, when the input does not show it."));
    assume("autoModeFamilies", tr("Only Auto Mode's families, on Auto Mode"));
    assume("autoModeLabels", tr("Only Auto Mode's labels, on Auto Mode"));

    form->addCaption(tr("The bill has"));
    assume("rootVolumes", tr("Root volumes"));
    assume("windowsLicences", tr("Windows licences"));
    assume("autoModeFee", tr("Auto Mode's fee"));
    assume("publicAddresses", tr("Public addresses"));
    assume("expectedSpotPrice", tr("Spot at its expected price"), tr("Off, spot counts at the cheapest type's price."));
    return form;
}

} // namespace cutlist::ui
