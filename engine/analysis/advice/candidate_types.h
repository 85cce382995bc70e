#pragma once

#include "analysis/advice/recipe.h"
#include "analysis/whatif/offers.h"
#include "cloud/cloud.h"

namespace cutlist::advice {

/// What a pool does in the plan.
struct PoolUse {
    std::map<std::string, Resources, std::less<>> demand; ///< The pods' requests, by their node's accelerator model.
    std::vector<Resources> shapes; ///< Each that no other pod exceeds in every resource, with daemon overhead.
    KeySet architectures;
    bool burstable = false;
    bool ordinary = false; ///< It has nodes of the compute, general or memory categories.
};

PoolUse useOf(const Plan& plan, const NodePool& pool, const Resources& daemonOverhead);

struct CandidateType {
    const InstanceType* type = nullptr;
    std::string_view family;
    std::string_view category;
    std::string_view group; ///< Its key in PoolUse::demand.
    std::int64_t vcpus = 0;
    std::int64_t memoryMib = 0;
    std::int64_t gpus = 0;
    bool spot = false;
    bool inPool = false;
    bool strange = false; ///< ARM or burstable, where that is neither in use nor opened.
    double estimate = 0;  ///< Of running its group's pods on this type alone, per hour.
};

using Selection = std::vector<const CandidateType*>;

/// The types on offer that a pool has, or could be given, with some risks opened.
class CandidateTypes {
public:
    CandidateTypes(const whatif::Offers& offers, const NodePool& pool, const PoolUse& use, Risks opened);

    const Cloud& cloud() const { return *m_cloud; }
    const std::vector<CandidateType>& types() const { return m_types; }
    /// Empty when the limits would leave a spot pool too few types.
    Selection select(const TypeLimits& limits, bool pinned) const;

private:
    Selection selectFamilies(const Selection& sized, const TypeLimits& limits) const;

    const Cloud* m_cloud;
    std::vector<CandidateType> m_types;
    std::ptrdiff_t m_leastTypes = 0;
    std::ptrdiff_t m_leastSpotTypes = 0;
};

/// The keys that say which families a pool has.
std::vector<std::string> familyKeys(Risks opened, const LabelKeys& keys);
/// The requirements that opening these risks loosens, with the value that each lets in.
Labels openings(Risks opened);

} // namespace cutlist::advice
