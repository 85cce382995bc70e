#pragma once

#include "core/finding.h"
#include "core/value.h"

#include <map>
#include <memory>

namespace cutlist::hcl {

/// What an expression comes to. Copies share their items. What is asked of the wrong type throws InputError.
class Datum {
public:
    enum class Type : std::uint8_t { Null, Bool, Number, String, List, Set, Map, Unknown };
    using Items = std::vector<Datum>;
    using Members = std::map<std::string, Datum, std::less<>>;

    Datum() = default;
    static Datum ofFlag(bool flag);
    static Datum ofNumber(double number);
    /// `gap` names the first unknown that stands in it as a placeholder.
    static Datum ofText(std::string text, std::string gap = {});
    static Datum ofList(Items items);
    static Datum ofSet(Items items);
    static Datum ofMap(Members members);
    /// Something that only Terraform knows, such as "module.eks.cluster_name".
    static Datum reference(std::string name);
    /// What follows from such a thing.
    static Datum unknown(std::string cause);
    /// Those of its strings that hold a placeholder get the `gap`.
    static Datum from(const Value& value, const std::string& gap = {});

    Type type() const { return m_type; }
    bool isNull() const { return m_type == Type::Null; }
    bool isUnknown() const { return m_type == Type::Unknown; }
    bool isReference() const { return m_isReference; }
    bool isMap() const { return m_type == Type::Map; }
    bool isSequence() const { return m_type == Type::List || m_type == Type::Set; }
    /// The first unknown in it, at any depth. Empty when all is known.
    const std::string& gap() const { return m_gap; }
    /// Roughly the bytes that it takes when written out.
    std::size_t weight() const { return m_weight; }

    bool flag() const;
    double number() const;
    /// A scalar as text, and an unknown as its placeholder.
    const std::string& text() const;
    const Items& items() const;
    const Members& members() const;
    /// Null when this is no map, or has no such member.
    const Datum& operator[](std::string_view key) const;
    /// The keys and values that a loop over it gives.
    std::vector<std::pair<Datum, Datum>> entries() const;

    /// Unknowns become their placeholders.
    Value toValue() const;
    bool operator==(const Datum& other) const;

    /// For text: the file that it came from, with the line of its start if all its lines are still that file's.
    Location start;

private:
    Datum(Type type, std::string text);
    void include(const Datum& part, std::size_t keyBytes);

    Type m_type = Type::Null;
    bool m_isReference = false;
    std::size_t m_depth = 0;
    std::size_t m_weight = 16;
    std::string m_text;
    std::string m_gap;
    std::shared_ptr<const Items> m_items;
    std::shared_ptr<const Members> m_members;
};

/// For an expression that Terraform too would refuse. The evaluator adds the place.
[[noreturn]] void refuse(const std::string& message);
/// Throws InputError for a value that outgrows the limit for an object.
void checkWeight(std::size_t bytes);

/// As Terraform's `yamlencode`: always in block style, since templates indent the result into their own.
std::string encodeYaml(const Datum& datum);

} // namespace cutlist::hcl
