#include "formats/karpenter/settings.h"

#include "core/duration.h"
#include "core/text.h"
#include "formats/karpenter/default_spread.h"

namespace cutlist {
namespace {

template <auto member>
void readSwitch(const Field& field, KarpenterSettings& settings) {
    settings.*member = field.flag();
}

template <double KarpenterSettings::*member>
void readBatchWindow(const Field& field, KarpenterSettings& settings) {
    const auto length = parseDuration(field.text());
    if (!length || length->count() < 0 || length->count() > 3600)
        field.failAs("a duration of up to an hour", "write it as 10s");
    settings.*member = static_cast<double>(length->count());
}

void readEnableDra(const Field& field, KarpenterSettings& settings) {
    if (!field.flag())
        return;
    settings.draNvidiaGpu = settings.draEfa = true;
    settings.ignoreDraRequests = false;
}

using Settings = KarpenterSettings;
constexpr std::string_view coreGates = "FEATURE_GATES";
constexpr std::string_view awsGates = "AWS_FEATURE_GATES";

// clang-format off
constexpr ControllerSetting allControllerSettings[] = {
    {"preferencePolicy", "PREFERENCE_POLICY", "", [](const Field& field, Settings& settings) {
         settings.ignorePreferences = field.oneOf({"Respect", "Ignore"}) == "Ignore";
     }, "Respect"},
    {"minValuesPolicy", "MIN_VALUES_POLICY", "", [](const Field& field, Settings& settings) {
         settings.bestEffortMinValues = field.oneOf({"Strict", "BestEffort"}) == "BestEffort";
     }, "Strict"},
    {"vmMemoryOverheadPercent", "VM_MEMORY_OVERHEAD_PERCENT", "", [](const Field& field, Settings& settings) {
         settings.vmMemoryOverheadPercent = field.number(0, 1).value_or(0);
     }, "0.075"},
    {"reservedENIs", "RESERVED_ENIS", "", [](const Field& field, Settings& settings) {
         settings.reservedEnis = static_cast<int>(field.integer({0, 100}).value_or(0));
     }, "0"},
    {"batchIdleDuration", "BATCH_IDLE_DURATION", "", readBatchWindow<&Settings::batchIdleSeconds>, "1s"},
    {"batchMaxDuration", "BATCH_MAX_DURATION", "", readBatchWindow<&Settings::batchMaxSeconds>, "10s"},
    {"schedulerConfig", "SCHEDULER_CONFIG", "", [](const Field& field, Settings&) { checkSchedulerConfig(field); }, ""},
    {"ignoreDRARequests", "IGNORE_DRA_REQUESTS", "", readSwitch<&Settings::ignoreDraRequests>, "true"},
    {"featureGates.spotToSpotConsolidation", coreGates, "SpotToSpotConsolidation",
     readSwitch<&Settings::spotToSpotConsolidation>},
    {"spotToSpotConsolidation", "", "", readSwitch<&Settings::spotToSpotConsolidation>},
    {"featureGates.reservedCapacity", coreGates, "ReservedCapacity", readSwitch<&Settings::reservedCapacityGate>, ""},
    {"featureGates.nodeOverlay", coreGates, "NodeOverlay", readSwitch<&Settings::nodeOverlayGate>},
    {"featureGates.staticCapacity", coreGates, "StaticCapacity", readSwitch<&Settings::staticCapacityGate>},
    {"featureGates.capacityBuffer", coreGates, "CapacityBuffer", readSwitch<&Settings::capacityBufferGate>},
    {"featureGates.nodeRepair", coreGates, "NodeRepair", readSwitch<&Settings::nodeRepair>},
    {"featureGates.terminateFirstDrift", coreGates, "TerminateFirstDrift", readSwitch<&Settings::terminateFirstDrift>},
    {"featureGates.terminateFirstRepair", coreGates, "TerminateFirstRepair",
     readSwitch<&Settings::terminateFirstRepair>},
    {"featureGates.podDeletionCostManagement", coreGates, "PodDeletionCostManagement",
     readSwitch<&Settings::podDeletionCostManagement>},
    {"awsFeatureGates.draNVIDIAGPU", awsGates, "DRANVIDIAGPU", readSwitch<&Settings::draNvidiaGpu>},
    {"awsFeatureGates.draEFA", awsGates, "DRAEFA", readSwitch<&Settings::draEfa>},
    {"enableDRA", "", "", readEnableDra},
};
// clang-format on

} // namespace

Path ControllerSetting::scenarioPath() const {
    const std::vector<std::string> keys = split(name, '.');
    return {keys.begin(), keys.end()};
}

Path ControllerSetting::chartPath() const {
    Path path = scenarioPath();
    path.insert(path.begin(), "settings");
    return path;
}

std::span<const ControllerSetting> controllerSettings() {
    return allControllerSettings;
}

void expectKarpenterKeys(const Field& karpenter) {
    // clang-format off
    karpenter.expectKeys({"version", "preferencePolicy", "minValuesPolicy", "vmMemoryOverheadPercent", "reservedENIs",
                          "batchIdleDuration", "batchMaxDuration", "schedulerConfig", "ignoreDRARequests", "enableDRA",
                          "spotToSpotConsolidation", "xilinx", "llmaz", "featureGates", "awsFeatureGates"});
    karpenter["featureGates"].expectKeys({"spotToSpotConsolidation", "reservedCapacity", "nodeOverlay", "staticCapacity",
                                          "capacityBuffer", "nodeRepair", "terminateFirstDrift", "terminateFirstRepair",
                                          "podDeletionCostManagement"});
    // clang-format on
    karpenter["awsFeatureGates"].suspectKeys({"draNVIDIAGPU", "draEFA"});
}

} // namespace cutlist
