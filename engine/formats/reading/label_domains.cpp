#include "formats/reading/label_domains.h"

#include "cloud/aws/keys.h"
#include "formats/reading/selectors.h"

#include <algorithm>

namespace cutlist {
namespace {

constexpr std::string_view autoModePrefix = "eks.amazonaws.com/instance-";
constexpr std::string_view karpenterPrefix = "karpenter.k8s.aws/instance-";

bool holdsWithoutLabel(const Requirement& rule) {
    return rule.op == Operator::NotIn || rule.op == Operator::DoesNotExist;
}

void require(Term& term, Operator op) {
    if (const Requirement rule{aws::computeTypeKey, op, {"auto"}}; std::ranges::count(term, rule) == 0)
        term.push_back(rule);
}

} // namespace

bool dependsOnNodeKind(std::string_view key) {
    return key.starts_with(autoModePrefix) || key == provisionerLabel;
}

bool needsAutoMode(const Requirement& rule) {
    return rule.key.starts_with(autoModePrefix) && !holdsWithoutLabel(rule);
}

std::string resolveLabelDomains(PodSpec& pod, const NodeKinds& kinds, bool strict) {
    std::string lacking;
    const auto resolve = [&](Term& term) {
        if (std::ranges::any_of(term, needsAutoMode))
            require(term, Operator::In);
        const auto needsKarpenter = std::ranges::find_if(term, [](const Requirement& rule) {
            return rule.key.starts_with(karpenterPrefix) && !holdsWithoutLabel(rule);
        });
        if (strict && kinds.autoMode && needsKarpenter != term.end()) {
            lacking = needsKarpenter->key;
            require(term, Operator::NotIn);
        }
        // A rule against a label that no node has holds everywhere.
        std::erase_if(term, [&](const Requirement& rule) {
            const bool noNodeHasIt = kinds.autoMode ? !kinds.ordinary && rule.key.starts_with(karpenterPrefix)
                                                    : rule.key.starts_with(autoModePrefix);
            return strict && noNodeHasIt && holdsWithoutLabel(rule);
        });
        for (Requirement& rule : term)
            if (rule.key != provisionerLabel || kinds.provisioners)
                rule.key = currentLabelKey(rule.key);
    };
    resolve(pod.nodeSelector);
    std::ranges::for_each(pod.requiredTerms, resolve);
    std::string required = lacking;
    std::ranges::for_each(pod.preferredTerms, resolve, &PreferredTerm::term);
    return required;
}

} // namespace cutlist
