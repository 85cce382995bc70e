#pragma once

#include "formats/terraform/datum.h"
#include "formats/terraform/syntax.h"

#include <span>

namespace cutlist::hcl {

class Root;

/// What the names in a module's expressions stand for.
class Scope {
public:
    virtual ~Scope() = default;

    /// The value of the first of these names, such as `var` and `size`, which it takes off their front.
    virtual Datum resolve(std::span<const std::string>& names) = 0;
};

/// Evaluates the expressions of one file, as far as that can be done without running Terraform. Copies are cheap.
class Evaluator {
public:
    /// With no scope, only the names that are bound mean anything, as in a template's file.
    Evaluator(Root& root, Scope* scope, const std::string& file) : m_root(&root), m_scope(scope), m_file(&file) {}

    /// The same with one more name, such as `each`.
    Evaluator with(std::string name, Datum value) const;

    /// Throws InputError, with the place, for what Terraform too would refuse.
    Datum operator()(const Expression& expression) const;
    /// Null when the block has no such attribute.
    Datum operator()(const Block& block, std::string_view attribute) const;
    /// The blocks of one type within a block, `dynamic` ones too, as a list of maps.
    Datum blocks(const Block& parent, std::string_view type) const;

    /// Terraform's `templatefile`, for a text that has been read.
    Datum fill(const Datum& text, const Datum& variables) const;

private:
    struct Binding;

    Datum evaluate(const Expression& expression) const;
    Datum named(const Expression& expression) const;
    Datum member(const Datum& whole, const Datum& key) const;
    Datum object(const Expression& expression) const;
    Datum splat(const Expression& expression) const;
    Datum operation(const Expression& expression) const;
    Datum logic(const Expression& expression) const;
    Datum loop(const Expression& expression) const;
    Datum filled(const Expression& expression) const;
    Datum repeated(const Expression& expression) const;
    Datum call(const Expression& expression) const;
    Datum attempt(const Expression& expression) const;
    Datum callOnFiles(const std::string& name, const Datum::Items& arguments) const;
    Datum attributesOf(const Block& block) const;

    Root* m_root;
    Scope* m_scope;
    const std::string* m_file;
    std::shared_ptr<const Binding> m_bindings;
};

} // namespace cutlist::hcl
