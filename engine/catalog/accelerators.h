#pragma once

#include "catalog/type_list.h"
#include "model/gpu_preference.h"
#include "model/workload.h"

#include <span>

namespace cutlist {

/// An accelerator that EC2 sells. Text is compiled without a catalog, so these few facts are built in; a name that is
/// not among them is taken for an NVIDIA GPU.
struct AcceleratorModel {
    std::string_view name;  ///< As its label has it: "a10g".
    std::string_view title; ///< "A10G"
    std::string_view manufacturer;
    std::string_view resource; ///< Empty when no device plugin's resource is known to Karpenter.
    bool gpu = true;           ///< It has the `instance-gpu-` labels, or else the `instance-accelerator-` ones.
    std::string_view families; ///< With blanks between them.
    double computeCapability = 0;
};

std::span<const AcceleratorModel> acceleratorModels();
/// The result may point into `name`.
AcceleratorModel acceleratorModel(std::string_view name);
/// The label value for a name as people write it: "Radeon Pro V520", "A10G".
std::string acceleratorNameOf(std::string_view written);
/// A type's GPU or other accelerator; empty when it has none.
std::string_view acceleratorOf(const Labels& labels);

/// Whether it is an accelerator's resource, or a share of one such as a MIG slice.
bool isDeviceResource(std::string_view resource);
/// The first such resource that is asked for; null when there is none.
const Resources::Entry* deviceRequestOf(const Resources& requests);
/// Whether it requests such a resource, or has device claims.
bool wantsDevices(const PodSpec& pod);
/// The sets of a workload that a GPU list is meant for: those that ask for a device, or all when none does.
std::vector<bool> setsWantingDevices(const Workload& workload);

/// The GiB that a GPU is sold as, from its label in MiB. EC2 reports 22,888 for one of 24 GB.
double nominalGpuMemory(std::int64_t labelMebibytes);
/// Bounds on the memory label that admit the GPUs sold as `least` to `most` GiB.
Term gpuMemoryRequirements(std::optional<double> least, std::optional<double> most, const LabelKeys& keys);

/// Whether the term asks for accelerators by name.
bool namesAccelerator(const Term& term, const LabelKeys& keys);
bool namesAccelerator(const Requirement& rule, const LabelKeys& keys);
Term requirementsOf(const GpuChoice& choice, const LabelKeys& keys);
Term requirementsOf(const GpuChoice& choice);
template <typename Rules>
bool namesAccelerator(const Rules& rules) {
    return namesAccelerator(rules, {.gpuName = label::gpuName, .acceleratorName = label::acceleratorName});
}
/// "A100 80 GiB spot"
std::string describe(const GpuChoice& choice);
/// Whether the type's own labels meet the term. Rules on its offerings, and on labels of the user's, are passed over.
bool typeMeets(const OfferedType& offered, const Term& term);
/// False when a pool's requirements show, without a catalog, that it cannot have that accelerator.
bool mayOffer(const Term& poolRequirements, std::string_view accelerator, const LabelKeys& keys);

/// One accelerator with one size of memory, as a region offers it.
struct AcceleratorOnOffer {
    std::string name;
    double memory = 0; ///< Nominal GiB per device; 0 when the type has no such label.
    std::vector<std::string> zones;
    std::optional<double> onDemand; ///< The lowest price per device and hour, as is the next.
    std::optional<double> spot;
};

/// By name, then memory. Types with a fraction of a GPU are left out.
std::vector<AcceleratorOnOffer> listAccelerators(const TypeList& types);

/// "did you mean ...?", or the names that there are.
std::string suggestAccelerator(std::string_view name, const std::vector<AcceleratorOnOffer>& offered);
/// Whether EC2 sells it anywhere, or these types have it.
bool isAcceleratorName(std::string_view name, const std::vector<AcceleratorOnOffer>& offered);

} // namespace cutlist
