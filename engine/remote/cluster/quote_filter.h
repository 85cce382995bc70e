#pragma once

#include "core/value.h"

#include <set>

namespace cutlist {

class Shape;

/// A server or a webhook may quote any part of an object, in any form. This takes those parts out of its words.
class QuoteFilter {
public:
    void learn(Value object);
    /// With "***" for each word that the objects hold only in fields that planning does not read.
    std::string filtered(std::string_view text) const;

private:
    void learn(const Value& value, const Shape* shape);

    std::set<std::string, std::less<>> m_shown;
    std::set<std::string, std::less<>> m_hidden;
};

} // namespace cutlist
