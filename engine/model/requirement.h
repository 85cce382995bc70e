#pragma once

#include "model/labels.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cutlist {

enum class Operator : std::uint8_t { In, NotIn, Exists, DoesNotExist, Gt, Lt, Gte, Lte };

/// One rule on one label, as written. Old key names are already replaced; a bound has one integer value.
struct Requirement {
    std::string key;
    Operator op = Operator::In;
    std::vector<std::string> values;
    int minValues = 0; ///< 0 when unstated.

    bool operator==(const Requirement&) const = default;
};

/// Requirements that must all hold.
using Term = std::vector<Requirement>;

/// Selects pods by label. With no requirement it selects all, unless it is `absent`, which selects none.
struct LabelSelector {
    Term requirements;
    bool absent = false;

    bool matches(const Labels& labels) const;
    bool operator==(const LabelSelector&) const = default;
};

std::string_view toString(Operator op);
std::optional<Operator> parseOperator(std::string_view text);
/// Gt, Lt, Gte or Lte.
bool isBound(Operator op);
/// "kubernetes.io/arch In [amd64, arm64]"
std::string describe(const Requirement& requirement);
/// Kubernetes' own test of a labelled object.
bool satisfies(const Labels& labels, const Requirement& requirement);
/// One `In` requirement for each label.
Term requirementsOf(const Labels& labels);

} // namespace cutlist
