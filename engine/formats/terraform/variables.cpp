#include "formats/terraform/variables.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/terraform/functions.h"
#include "formats/terraform/root.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist::hcl {
namespace {

namespace fs = std::filesystem;

/// "prod" for prod.tfvars and prod.tfvars.json, and empty for any other sort of file.
std::string valuesNameOf(const fs::path& file) {
    const fs::path name = file.extension() == ".json" ? file.stem() : file.filename();
    return name.extension() == ".tfvars" ? name.stem().string() : "";
}

/// Those beside the module, and those in its subfolders that are no modules themselves.
std::vector<fs::path> valuesFilesOf(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        files.push_back(entry.path());
        if (entry.is_symlink() || !entry.is_directory() || entry.path().filename().string().starts_with('.'))
            continue;
        std::error_code error;
        const std::vector<fs::path> inner{fs::directory_iterator(entry.path(), error), {}};
        if (std::ranges::none_of(inner, [](const fs::path& file) { return file.extension() == ".tf"; }))
            files.insert(files.end(), inner.begin(), inner.end());
    }
    std::erase_if(files, [](const fs::path& file) { return valuesNameOf(file).empty(); });
    std::ranges::sort(files);
    return files;
}

Datum convertedObject(const Datum& value, const Expression& attributes, const Evaluator& evaluate) {
    Datum::Members members;
    for (std::size_t index = 0; index + 1 < attributes.parts.size(); index += 2) {
        const std::string& name = attributes.parts[index].text;
        const Expression& type = attributes.parts[index + 1];
        const bool takesDefault = value[name].isNull() && type.text == "optional" && type.parts.size() == 2;
        members[name] = converted(takesDefault ? evaluate(type.parts[1]) : value[name], type, evaluate);
    }
    return Datum::ofMap(std::move(members));
}

} // namespace

RootVariables::RootVariables(Root& root, std::vector<Unread>& unread) : m_root(root) {
    enum Rank : std::uint8_t { Usual, Automatic, Chosen, Unused };
    std::multimap<Rank, fs::path> ranked;
    for (const fs::path& file : valuesFilesOf(root.folder())) {
        const std::string name = valuesNameOf(file);
        const bool isBeside = file.parent_path() == root.folder();
        const std::string environment = name == "terraform" ? file.parent_path().filename().string() : name;
        ranked.emplace(isBeside && name == "terraform"             ? Usual
                       : isBeside && name.ends_with(".auto")       ? Automatic
                       : environment == root.request().environment ? Chosen
                                                                   : Unused,
                       file);
    }
    if (ranked.contains(Chosen))
        ranked.erase(Unused);
    for (const auto& [rank, file] : ranked) {
        try {
            Datum::Members values = valuesIn(file);
            if (rank == Unused) {
                m_unused.emplace(root.shown(file), std::move(values));
            } else {
                values.merge(m_values);
                m_values = std::move(values);
            }
        } catch (const InputError& error) {
            const Finding& fault = error.finding();
            if (rank != Unused)
                unread.push_back(
                    {"File", root.shown(file), {root.shown(file), fault.location.line}, fault.message, fault.remedy});
        }
    }
}

Datum::Members RootVariables::valuesIn(const fs::path& file) const {
    const Datum text = m_root.textOf(file.string());
    if (file.extension() == ".json")
        return callFunction("jsondecode", {text}).members();
    Datum::Members values;
    const Block whole = parseFile(text.start.file, text.text());
    for (const auto& [name, expression] : whole.attributes)
        values.emplace(name, Evaluator(m_root, nullptr, text.start.file)(expression));
    return values;
}

std::optional<Datum> RootVariables::valueFor(const Block& variable) {
    const std::string& name = variable.labels.at(0);
    const auto& given = m_root.request().variables;
    if (const auto set = given.find(given.contains(name) ? name : "var." + name); set != given.end()) {
        // As Terraform's -var, which parses a value only when it cannot be a string.
        const Expression* type = variable.find("type");
        const std::string flag = "--set " + name;
        const bool isStructure = type && (type->kind == Expression::Kind::Call || isAmong(type->text, {"list", "map"}));
        return isStructure ? Evaluator(m_root, nullptr, flag)(parseExpression(flag, set->second))
                           : Datum::ofText(set->second);
    }
    m_asked.push_back(name);
    const auto found = m_values.find(name);
    return found == m_values.end() ? std::nullopt : std::optional(found->second);
}

Findings RootVariables::unusedFiles() const {
    Findings findings;
    for (const auto& [file, values] : m_unused) {
        std::vector<std::string> names;
        for (const auto& [name, value] : values)
            if (isAmong(name, m_asked))
                names.push_back(name);
        if (!names.empty())
            findings.push_back({Severity::Warning,
                                "terraform-values",
                                fmt::format("this file sets {}, and is not used, since no environment has its name",
                                            join(names, ", ")),
                                "if the cluster gets these values, give them with --set",
                                {file}});
    }
    return findings;
}

Datum converted(const Datum& value, const Expression& type, const Evaluator& evaluate) {
    if (value.isNull() || value.isUnknown())
        return value;
    if (type.parts.empty()) {
        if (!value.gap().empty() || value.isMap() || value.isSequence())
            return value;
        if (type.text == "string" && value.type() != Datum::Type::String)
            return Datum::ofText(value.text());
        return type.text == "number" ? Datum::ofNumber(value.number())
               : type.text == "bool" ? Datum::ofFlag(value.flag())
                                     : value;
    }
    const Expression& inner = type.parts[0];
    if (type.text == "optional")
        return converted(value, inner, evaluate);
    if (type.text == "object")
        return convertedObject(Datum::ofMap(value.members()), inner, evaluate);
    std::size_t weight = 0;
    const auto convertedPart = [&](const Datum& part) {
        Datum made = converted(part, inner, evaluate);
        checkWeight(weight += made.weight());
        return made;
    };
    if (type.text == "map") {
        Datum::Members members;
        for (const auto& [key, member] : value.members())
            members.emplace(key, convertedPart(member));
        return Datum::ofMap(std::move(members));
    }
    if (!isAmong(type.text, {"list", "set"}))
        return value;
    Datum::Items items;
    for (const Datum& item : value.items())
        items.push_back(convertedPart(item));
    return type.text == "set" ? Datum::ofSet(std::move(items)) : Datum::ofList(std::move(items));
}

} // namespace cutlist::hcl
