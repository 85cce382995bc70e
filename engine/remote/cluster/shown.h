#pragma once

#include "core/value.h"

#include <set>

// What may be printed of the objects that we write. A value is shown only in a field that is known to need it.
namespace cutlist {

/// Stands for any other value.
inline constexpr const char* notShown = "(not shown)";

/// `field` is the keys from an object's root, joined by dots, without the places in lists.
bool isShown(std::string_view field);
/// The value of `field`, or of a whole object, with its keys and its shape.
Value shownPart(Value value, const std::string& field = {});

/// A server or a webhook may quote any part of an object, in any form. This takes those parts out of its words.
class QuoteFilter {
public:
    void learn(const Value& object);
    /// With "***" for each word that the objects hold only in fields that are not shown.
    std::string filtered(std::string_view text) const;

private:
    void learn(const Value& value, const std::string& field);

    std::set<std::string, std::less<>> m_shown;
    std::set<std::string, std::less<>> m_hidden;
};

} // namespace cutlist
