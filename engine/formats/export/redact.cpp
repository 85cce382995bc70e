#include "formats/export/redact.h"

#include "core/text.h"
#include "formats/export/objects.h"

namespace cutlist {
namespace {

bool mentions(std::string_view text, Names words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

bool isPlannedAnnotation(std::string_view key) {
    const std::string_view domain = key.substr(0, key.find('/'));
    return domain.ends_with("karpenter.sh") || domain.ends_with("llmaz.io") || domain.ends_with("aibrix.ai") ||
           isAmong(key, {"kubernetes.io/config.mirror", "storageclass.kubernetes.io/is-default-class",
                         "storageclass.beta.kubernetes.io/is-default-class", "volume.beta.kubernetes.io/storage-class",
                         "volume.kubernetes.io/selected-node", "controller.kubernetes.io/pod-deletion-cost",
                         "leaderworkerset.sigs.k8s.io/exclusive-topology", "autoscaling.keda.sh/paused",
                         "autoscaling.keda.sh/paused-replicas"});
}

/// Maps whose keys are the user's own words, as in the label `env: prod`, and which scheduling depends on.
bool holdsLabels(std::string_view key) {
    return isAmong(key, {"labels", "matchLabels", "nodeSelector", "selector", "requests", "limits", "capacity",
                         "allocatable", "overhead", "automountServiceAccountToken"});
}

bool mayBeSecret(std::string_view key) {
    const std::string lower = lowerCase(key);
    return lower.starts_with("env") || lower.ends_with("env") ||
           mentions(lower, {"runtimeenv", "env.", "secret", "password", "passwd", "token", "credential"}) ||
           isAmong(key, {"args",       "arguments",   "command",     "commands",       "entrypoint",
                         "lifecycle",  "triggers",    "strategy",    "rayStartParams", "serveConfigV2",
                         "hadoopConf", "javaOptions", "deps",        "dnsConfig",      "mainApplicationFile",
                         "uri",        "headers",     "httpHeaders", "configs",        "extraFlags"});
}

/// Of Spark's open-ended settings, those that size or place pods.
bool isPlannedSparkSetting(std::string_view key) {
    return !mayBeSecret(key) &&
           (key.starts_with("spark.dynamicAllocation.") ||
            mentions(lowerCase(key), {"memory", "cores", "instances", ".resource.", ".node.selector.", ".label."}));
}

void redactWithin(Value& value);

void redactMember(std::string_view key, Value& value) {
    if (key == "annotations" || key == "sparkConf") {
        const auto keep = key == "annotations" ? isPlannedAnnotation : isPlannedSparkSetting;
        std::erase_if(value.members(), [&](const Value::Member& member) { return !keep(member.key); });
    } else if (isAmong(key, {"containers", "initContainers", "ephemeralContainers", "sidecars"})) {
        for (Value& container : value.items())
            keepOnly(container, {"name", "image", "resources", "ports", "restartPolicy"});
    } else if (key == "volumes") {
        for (Value& volume : value.items())
            keepOnly(volume, {"name", "persistentVolumeClaim", "ephemeral"});
        std::erase_if(value.items(), [](const Value& volume) { return volume.members().size() < 2; });
        redactWithin(value);
    } else if (!holdsLabels(key)) {
        redactWithin(value);
    }
}

void redactWithin(Value& value) {
    for (Value& item : value.items())
        redactWithin(item);
    for (Value::Member& member : value.members())
        redactMember(member.key, member.value);
    std::erase_if(value.members(), [](const Value::Member& member) {
        const bool emptied = isAmong(member.key, {"annotations", "volumes"}) && member.value.members().empty() &&
                             member.value.items().empty();
        return emptied || member.value.isNull() || (!holdsLabels(member.key) && mayBeSecret(member.key));
    });
}

} // namespace

void redact(Value& object) {
    const std::string kind = object["kind"].text();
    if (kind == "StorageClass") {
        object.remove({"parameters"});
        object.remove({"mountOptions"});
    } else if (Value* spec = existing(object, {"spec"}); spec && kind == "PersistentVolume") {
        keepOnly(*spec, {"accessModes", "capacity", "storageClassName", "nodeAffinity", "local", "hostPath", "csi"});
        if (Value* driver = existing(*spec, {"csi"}))
            keepOnly(*driver, {"driver"});
    }
    redactWithin(object);
}

} // namespace cutlist
