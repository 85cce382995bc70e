#include "formats/terraform/module.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/terraform/functions.h"

#include <algorithm>
#include <iterator>

namespace cutlist::hcl {
namespace {

bool isRepeated(const Block& block) {
    return block.find("count") || block.find("for_each");
}

/// How many names make one reference, as in `var.size` or `data.template_file.pool.rendered`.
std::size_t namesInReference(const std::string& first) {
    return isAmong(first, {"var", "local", "path", "terraform"}) ? 2 : first == "data" ? 4 : 3;
}

} // namespace

Module::Module(Root& root, RootVariables& variables)
    : m_root(root), m_folder(root.folder()), m_source(root.moduleIn(m_folder)), m_variables(&variables) {}

Module::Module(const Module& caller, const Block& call, Evaluator arguments)
    : m_root(caller.m_root), m_caller(&caller),
      m_folder(m_root.resolve((caller.m_folder / localSourceOf(call)).string())), m_source(m_root.moduleIn(m_folder)),
      m_call(&call), m_arguments(std::move(arguments)) {
    m_root.charge(Root::fileCost);
    std::size_t depth = 0;
    for (const Module* outer = m_caller; outer; outer = outer->m_caller)
        if (outer->m_folder == m_folder || ++depth > 40)
            refuse("the module calls itself, or lies too deep");
}

Datum Module::resolve(std::span<const std::string>& names) {
    const std::span<const std::string> taken = names.first(std::min(names.size(), namesInReference(names[0])));
    names = names.subspan(taken.size());
    const std::string whole = join({taken.begin(), taken.end()}, ".");
    if (const auto known = m_known.find(whole); known != m_known.end())
        return known->second;
    const bool isComplete = taken.size() == namesInReference(taken[0]);
    return m_known[whole] = isComplete ? valueOf(taken) : m_root.reference(whole);
}

Datum Module::valueOf(std::span<const std::string> names) {
    const std::string &first = names[0], &last = names.back();
    const std::string whole = join({names.begin(), names.end()}, ".");
    const std::string owner = whole.substr(0, whole.size() - last.size() - 1);
    if (first == "var")
        return variable(last);
    if (first == "path")
        return Datum::ofText(last == "cwd"    ? m_root.folder().generic_string()
                             : last == "root" ? "."
                                              : m_folder.lexically_relative(m_root.folder()).generic_string());
    if (const Block* locals = first == "local" ? m_source.find(whole) : nullptr)
        return evaluatorFor(*locals)(*locals, last);

    const Block* block = m_source.find(isAmong(first, {"module", "data"}) ? owner : "resource." + owner);
    if (!block || isRepeated(*block))
        return m_root.reference(whole);
    if (!localSourceOf(*block).empty())
        return output(*block, last);
    const Evaluator evaluate = evaluatorFor(*block);
    if (first == "data" && isAmong(names[1], {"kubectl_path_documents", "kubectl_file_documents"}))
        return documents(*block, last);
    if (first == "data" && names[1] == "template_file" && last == "rendered")
        return evaluate.fill(evaluate(*block, "template"), evaluate(*block, "vars"));
    // A namespace is often named through the resource that makes it.
    if (first.starts_with("kubernetes_namespace") && isAmong(last, {"id", "metadata"})) {
        const Datum metadata = evaluate.blocks(*block, "metadata");
        if (metadata.isSequence() && metadata.items().size() == 1 && !metadata.items()[0]["name"].isNull())
            return last == "id" ? metadata.items()[0]["name"] : metadata;
    }
    if (first == "helm_release" && isAmong(last, {"name", "namespace"}) && block->find(last))
        return evaluate(*block, last);
    return m_root.reference(whole);
}

Datum Module::variable(const std::string& name) {
    const Block* block = m_source.find("variable." + name);
    if (!block)
        return m_root.request().variables.contains(name) ? m_root.reference(name) : Datum::unknown("var." + name);
    const Evaluator evaluate = evaluatorFor(*block);
    // A secret must reach no output, and changes no plan.
    if (evaluate(*block, "sensitive") == Datum::ofFlag(true) && !m_root.request().variables.contains(name))
        return Datum::unknown("var." + name);

    std::optional<Datum> value;
    if (m_variables)
        value = m_variables->valueFor(*block);
    else if (m_call->find(name))
        value = (*m_arguments)(*m_call, name);
    if (value && value->isNull() && evaluate(*block, "nullable") == Datum::ofFlag(false))
        value.reset();
    if (!value && !block->find("default"))
        return Datum::unknown("var." + name);
    if (!value)
        value = evaluate(*block, "default");
    m_root.charge(value->weight());
    return block->find("type") ? converted(*value, *block->find("type"), evaluate) : *value;
}

Datum Module::output(const Block& call, const std::string& name) {
    Module called(*this, call, evaluatorFor(call));
    const Block* block = called.m_source.find("output." + name);
    return block ? called.evaluatorFor(*block)(*block, "value")
                 : m_root.reference("module." + call.labels.at(0) + "." + name);
}

// The kubectl provider's data sources. Its `manifests` has addresses for keys, and positions stand in for them.
Datum Module::documents(const Block& data, const std::string& attribute) {
    const Evaluator evaluate = evaluatorFor(data);
    Datum::Items texts;
    if (data.find("content")) {
        texts.push_back(evaluate(data, "content"));
    } else {
        const Datum pattern = evaluate(data, "pattern");
        const Datum files = pattern.gap().empty() ? m_root.filesMatching(".", pattern.text()) : pattern;
        if (!files.gap().empty())
            return Datum::unknown(files.gap());
        const Datum variables = callFunction("merge", {evaluate(data, "vars"), evaluate(data, "sensitive_vars")});
        const bool isTemplate = evaluate(data, "disable_template") != Datum::ofFlag(true);
        for (const Datum& file : files.items())
            texts.push_back(isTemplate ? evaluate.fill(m_root.textOf(file.text()), variables)
                                       : m_root.textOf(file.text()));
    }
    Datum::Items found;
    for (const Datum& text : texts)
        std::ranges::move(text.isUnknown() ? Datum::Items{text} : documentsIn(text), std::back_inserter(found));
    if (attribute == "documents")
        return Datum::ofList(std::move(found));
    Datum::Members byPosition;
    for (Datum& document : found)
        byPosition.emplace(std::to_string(byPosition.size()), std::move(document));
    return Datum::ofMap(std::move(byPosition));
}

} // namespace cutlist::hcl
