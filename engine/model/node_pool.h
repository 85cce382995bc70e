#pragma once

#include "core/duration.h"
#include "core/resources.h"
#include "model/origin.h"
#include "model/requirement.h"
#include "model/taint.h"

namespace cutlist {

/// A manifest's duration, parsed once. It keeps its spelling, to be written back.
class Duration : public std::string {
public:
    Duration(std::string text = {}) : std::string(std::move(text)), m_length(parseDuration(*this)) {}
    Duration(const char* text) : Duration(std::string(text)) {}

    const std::string& text() const { return *this; }
    /// Empty when it is unstated, "Never" or no duration.
    std::optional<std::chrono::seconds> length() const { return m_length; }
    bool isNever() const { return text() == "Never"; }

private:
    std::optional<std::chrono::seconds> m_length;
};

struct NodeBudget {
    std::string nodes = "10%";
    std::vector<std::string> reasons; ///< Empty for all.
    std::string schedule;             ///< Empty when always active.
    std::string duration;

    bool operator==(const NodeBudget&) const = default;
};

/// As karpenter.sh/v1 has it; older versions are converted on reading.
struct NodePool {
    std::string name;
    Origin origin;
    int weight = 0;
    std::string nodeClass;
    std::string nodeClassKind = "EC2NodeClass"; ///< "NodeClass" under EKS Auto Mode.
    Term requirements;
    Labels labels;
    Labels annotations;
    std::vector<Taint> taints;
    std::vector<Taint> startupTaints;
    Duration expireAfter = "720h";
    Duration terminationGracePeriod;
    Resources limits; ///< Without `nodes`.
    std::optional<std::int64_t> nodeLimit;
    std::optional<std::int64_t> replicas; ///< Makes the pool static.
    bool consolidateUnderutilized = true; ///< WhenEmptyOrUnderutilized, or else WhenEmpty.
    Duration consolidateAfter = "0s";     ///< "Never" turns consolidation off.
    std::vector<NodeBudget> budgets{NodeBudget{}};
    bool balanced = false; ///< The policy is Balanced: WhenEmptyOrUnderutilized, with one more test.

    /// Whether it is one of Auto Mode's own, which no file holds, so that nothing may edit or export it.
    bool isBuiltIn() const { return origin.id.kind == "BuiltInNodePool"; }
    /// Its own requirements, its template labels and its name.
    Term allRequirements() const;
    bool operator==(const NodePool&) const = default;
};

struct NodeOverlay {
    std::string name;
    Origin origin;
    int weight = 0;
    Term requirements;
    std::optional<double> price;
    std::string priceAdjustment; ///< "+0.1" or "-30%"; empty when unstated.
    Resources capacity;

    bool operator==(const NodeOverlay&) const = default;
};

} // namespace cutlist
