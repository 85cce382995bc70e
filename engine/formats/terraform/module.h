#pragma once

#include "formats/terraform/root.h"
#include "formats/terraform/variables.h"

namespace cutlist::hcl {

/// One instance of a module. Each of its variables, locals and outputs is evaluated when first asked for.
class Module : public Scope {
public:
    /// The root module. Throws InputError.
    Module(Root& root, RootVariables& variables);
    /// The local module that a block of `caller` calls, whose arguments are evaluated by `arguments`.
    Module(const Module& caller, const Block& call, Evaluator arguments);

    const ModuleSource& source() const { return m_source; }
    /// For the expressions of one of its blocks.
    Evaluator evaluatorFor(const Block& block) { return {m_root, this, block.location.file}; }

    Datum resolve(std::span<const std::string>& names) override;

private:
    Datum valueOf(std::span<const std::string> names);
    Datum variable(const std::string& name);
    Datum output(const Block& call, const std::string& name);
    Datum documents(const Block& data, const std::string& attribute);

    Root& m_root;
    const Module* m_caller = nullptr;
    std::filesystem::path m_folder;
    const ModuleSource& m_source;
    RootVariables* m_variables = nullptr;
    const Block* m_call = nullptr;
    std::optional<Evaluator> m_arguments;
    Datum::Members m_known;
};

} // namespace cutlist::hcl
