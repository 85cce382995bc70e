#include "analysis/advice/tailoring.h"

#include "analysis/reasons/reasons.h"
#include "analysis/whatif/widening.h"
#include "core/quantity.h"
#include "core/text.h"
#include "core/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::advice {
namespace {

class Tailor {
public:
    Tailor(const Term& requirements, const CandidateTypes& candidates, const TypeLimits& limits, const Recipe& recipe)
        : m_original(requirements), m_candidates(candidates), m_keys(candidates.cloud().keys()), m_limits(limits),
          m_recipe(recipe) {}

    Tailoring cut() {
        for (const auto& [key, value] : openings(m_recipe.opened))
            if (widen(key, value))
                say("allow " + value);
        if (m_limits.families > 0)
            chooseFamilies();
        else if (m_recipe.pinned)
            pin();
        if (m_limits.mostVcpus + m_limits.leastVcpus > 0) {
            bound(m_keys.cpu, m_limits.leastVcpus, m_limits.mostVcpus);
            sayRange(resource::cpu, m_limits.leastVcpus * 1000, m_limits.mostVcpus * 1000);
        }
        if (m_limits.mostMemoryMib > 0) {
            bound(m_keys.memory, 0, m_limits.mostMemoryMib);
            sayRange(resource::memory, 0, m_limits.mostMemoryMib * mebibyte);
        }
        if (m_limits.mostGpus + m_limits.leastGpus > 0) {
            boundGpus();
            sayRange(resource::nvidiaGpu, m_limits.leastGpus, m_limits.mostGpus);
        }
        std::erase_if(m_result.requirements, [&](const auto& entry) {
            return entry.second == whatif::requirementsOn(m_original, entry.first);
        });
        return std::move(m_result);
    }

private:
    Term& on(const std::string& key) {
        return m_result.requirements.try_emplace(key, whatif::requirementsOn(m_original, key)).first->second;
    }

    void say(std::string change) { m_result.changes.push_back(std::move(change)); }

    void sayRange(const char* name, std::int64_t least, std::int64_t most) {
        if (least > 0)
            say("start nodes at " + sayAmountOf(name, least));
        if (most > 0)
            say("cap nodes at " + sayAmountOf(name, most));
    }

    bool widen(const std::string& key, std::string_view value) {
        Term widened = whatif::widenedFor(on(key), key, value);
        return std::exchange(on(key), widened) != widened;
    }

    /// The key's list of values, if it has one.
    Requirement* listOn(const std::string& key) {
        const auto found = std::ranges::find(on(key), Operator::In, &Requirement::op);
        return found == on(key).end() ? nullptr : &*found;
    }

    void keepOnly(const std::string& key, const KeySet& values) {
        if (Requirement* list = listOn(key))
            std::erase_if(list->values, [&](const std::string& value) { return !values.contains(value); });
        else
            on(key).push_back({key, Operator::In, {values.begin(), values.end()}});
    }

    void leaveOut(const std::string& key, const KeySet& values) {
        if (Requirement* list = listOn(key))
            std::erase_if(list->values, [&](const std::string& value) { return values.contains(value); });
        else if (!values.empty())
            on(key).push_back({key, Operator::NotIn, {values.begin(), values.end()}});
    }

    void bound(const std::string& key, std::int64_t least, std::int64_t most) {
        if (Requirement* list = listOn(key)) {
            std::erase_if(list->values, [&](const std::string& value) {
                const std::int64_t number = parseInteger(value).value_or(0);
                return number < least || (most > 0 && number > most);
            });
            return;
        }
        const auto set = [&](Operator strict, Operator loose, std::int64_t number, std::int64_t beyond) {
            const auto old = std::ranges::find_if(
                on(key), [&](const Requirement& each) { return each.op == strict || each.op == loose; });
            if (old == on(key).end())
                on(key).push_back({key, strict, {std::to_string(beyond)}});
            else if (AllowedValues(*old).has(std::to_string(beyond)))
                old->values = {std::to_string(old->op == strict ? beyond : number)};
        };
        if (least > 0)
            set(Operator::Gt, Operator::Gte, least, least - 1);
        if (most > 0)
            set(Operator::Lt, Operator::Lte, most, most + 1);
    }

    /// A bound would also shut out the types that have no GPU, and so no such label.
    void boundGpus() {
        const Selection kept = m_candidates.select(m_limits, m_recipe.pinned);
        if (std::ranges::all_of(kept, [](const CandidateType* type) { return type->gpus > 0; }))
            return bound(m_keys.gpuCount, m_limits.leastGpus, m_limits.mostGpus);
        KeySet counts;
        for (const CandidateType& type : m_candidates.types())
            if (type.gpus > 0 &&
                (type.gpus < m_limits.leastGpus || (m_limits.mostGpus > 0 && type.gpus > m_limits.mostGpus)))
                counts.insert(std::to_string(type.gpus));
        leaveOut(m_keys.gpuCount, counts);
    }

    void chooseFamilies() {
        KeySet families;
        for (const CandidateType* type : m_candidates.select(m_limits, m_recipe.pinned))
            if (families.emplace(type->family).second)
                for (const std::string& key : familyKeys(m_recipe.opened, m_keys))
                    widen(key, valueOf(type->type->labels, key));
        keepOnly(m_keys.family, families);
        say(fmt::format("use only the {} {}", families.size() == 1 ? "family" : "families",
                        join({families.begin(), families.end()}, ", ")));
    }

    void pin() {
        KeySet usual;
        bool strangeArch = false;
        bool burstable = false;
        for (const CandidateType* type : m_candidates.select(m_limits, true))
            usual.emplace(valueOf(type->type->labels, label::arch));
        for (const CandidateType* type : m_candidates.select(m_limits, false)) {
            const bool known = usual.contains(valueOf(type->type->labels, label::arch));
            strangeArch |= type->strange && !known;
            burstable |= type->strange && known;
        }
        if (strangeArch) {
            keepOnly(label::arch, usual);
            say("stay on " + join({usual.begin(), usual.end()}, ", "));
        }
        if (burstable) {
            leaveOut(m_keys.category, {std::string(m_candidates.cloud().rules().burstableCategory)});
            say("stay off burstable types");
        }
    }

    const Term& m_original;
    const CandidateTypes& m_candidates;
    const LabelKeys& m_keys;
    const TypeLimits& m_limits;
    const Recipe& m_recipe;
    Tailoring m_result;
};

} // namespace

Tailoring tailor(const Term& requirements, const CandidateTypes& candidates, const TypeLimits& limits,
                 const Recipe& recipe) {
    return Tailor(requirements, candidates, limits, recipe).cut();
}

} // namespace cutlist::advice
