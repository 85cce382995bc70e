#pragma once

#include "model/project.h"

#include <set>

namespace cutlist {
class Planner;
}

// The first round of a plan, written to be read: pod by pod, claim by claim, type by type. Tests hold the engine to it.
namespace cutlist::literal {

/// Pods are numbered in input order.
struct Outcome {
    struct Claim {
        std::string pool;
        std::vector<std::size_t> pods;
        std::set<std::string> types;
        std::set<std::string> reservations;

        bool operator==(const Claim&) const = default;
    };

    std::vector<Claim> claims;
    std::map<std::size_t, std::string> onNodes;
    std::set<std::size_t> pending;

    bool operator==(const Outcome&) const = default;
};

/// The planner supplies only the instance types.
Outcome runRound(const Project& project, const Planner& planner);

} // namespace cutlist::literal
