#pragma once

#include "formats/terraform/evaluator.h"
#include "model/unread.h"

#include <filesystem>
#include <optional>

namespace cutlist::hcl {

/// What a root module's variables are given. Weakest first: terraform.tfvars, *.auto.tfvars, ENV.tfvars and `--set`.
class RootVariables {
public:
    /// A file that cannot be read joins `unread`.
    RootVariables(Root& root, std::vector<Unread>& unread);

    /// Empty when only the default is left. Throws InputError.
    std::optional<Datum> valueFor(const Block& variable);
    /// For each file of values that no environment chose, though it sets a variable that was asked for.
    Findings unusedFiles() const;

private:
    Datum::Members valuesIn(const std::filesystem::path& file) const;

    Root& m_root;
    Datum::Members m_values;
    std::map<std::string, Datum::Members> m_unused;
    std::vector<std::string> m_asked;
};

/// The value as that of a `type`, with the defaults of its optional attributes. Throws InputError.
Datum converted(const Datum& value, const Expression& type, const Evaluator& evaluate);

} // namespace cutlist::hcl
