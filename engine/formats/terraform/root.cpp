#include "formats/terraform/root.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/input/limits.h"
#include "formats/input/source.h"
#include "formats/reading/content.h"
#include "formats/terraform/functions.h"
#include "formats/terraform/limits.h"
#include "formats/terraform/resources.h"

#include <algorithm>
#include <iterator>

namespace cutlist::hcl {
namespace {

namespace fs = std::filesystem;

bool isOverrideFile(const fs::path& file) {
    return file.stem() == "override" || file.stem().string().ends_with("_override");
}

void layOver(Block& base, Block over) {
    for (auto& [name, expression] : over.attributes)
        base.attributes.insert_or_assign(name, std::move(expression));
    std::erase_if(base.blocks,
                  [&](const Block& old) { return std::ranges::count(over.blocks, old.type, &Block::type) > 0; });
    std::ranges::move(over.blocks, std::back_inserter(base.blocks));
    base.source += over.source;
}

void addBlock(ModuleSource& module, Block block, bool overrides) {
    const std::string name = block.type + "." + join(block.labels, ".");
    if (const auto base = module.named.find(name); overrides && base != module.named.end())
        return layOver(module.blocks[base->second], std::move(block));
    if (block.type == "locals")
        for (const auto& [local, expression] : block.attributes)
            module.named["local." + local] = module.blocks.size();
    else
        module.named[name] = module.blocks.size();
    module.blocks.push_back(std::move(block));
}

/// Each spelling that the `{a,b}` of a pattern allow.
std::vector<std::string> spellingsOf(const std::string& pattern) {
    std::vector<std::string> all{pattern};
    for (std::size_t index = 0; index < all.size();) {
        const std::string one = all[index];
        const std::size_t close = one.find('}'), open = one.rfind('{', close);
        if (close == one.npos || open == one.npos) {
            ++index;
            continue;
        }
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
        for (const std::string& choice : split(one.substr(open + 1, close - open - 1), ','))
            all.push_back(one.substr(0, open) + choice + one.substr(close + 1));
        if (all.size() > 100)
            refuse("a pattern of files has too many choices");
    }
    return all;
}

bool stepsMatch(const std::vector<std::string>& pattern, const std::vector<std::string>& path) {
    // Whether the pattern so far can stand for the first so many steps of the path.
    std::vector<bool> reaches(path.size() + 1);
    reaches[0] = true;
    for (const std::string& step : pattern) {
        std::vector<bool> next(reaches.size());
        for (std::size_t count = 0; count < next.size(); ++count)
            next[count] = step == "**" ? reaches[count] || (count > 0 && next[count - 1])
                                       : count > 0 && reaches[count - 1] && globMatches(step, path[count - 1]);
        reaches = std::move(next);
    }
    return reaches.back();
}

} // namespace

std::string normalText(const std::string& path, std::string bytes) {
    if (bytes.size() > limit::objectBytes)
        throw InputError({path}, "the file is larger than 16 MiB", "split it");
    std::string text = *decodeSource(path, std::move(bytes)).text;
    std::erase(text, '\r');
    return text;
}

std::string localSourceOf(const Block& block) {
    const Expression* source = block.type == "module" ? block.find("source") : nullptr;
    const bool isLocal = source && source->kind == Expression::Kind::Text &&
                         (source->text.starts_with("./") || source->text.starts_with("../") || source->text == "..");
    return isLocal ? source->text : "";
}

const Block* ModuleSource::find(const std::string& name) const {
    const auto found = named.find(name);
    return found == named.end() ? nullptr : &blocks[found->second];
}

Root::Root(const TerraformRequest& request, const Control& control)
    : m_request(request), m_control(control), m_fence(request.top),
      m_shownFolder(fs::is_regular_file(request.module) ? request.module.parent_path() : request.module),
      m_folder(m_fence.resolve(m_shownFolder)) {}

Root::Step::Step(Root& root) : m_root(root) {
    root.charge(0);
    if (root.m_depth >= limit::terraformDepth)
        refuse("this refers to itself, or is nested too deeply");
    ++root.m_depth;
}

void Root::charge(std::size_t bytes) {
    m_control.throwIfCancelled();
    m_steps += 1 + static_cast<std::int64_t>(bytes / 64);
    if (isSpent())
        refuse("the module takes too many steps to evaluate");
}

bool Root::isSpent() const {
    return m_steps > limit::terraformSteps;
}

std::string Root::shown(const fs::path& real) const {
    return (m_shownFolder / real.lexically_relative(m_folder)).lexically_normal().generic_string();
}

Datum Root::reference(const std::string& name) const {
    Datum unknown = Datum::reference(name);
    const auto given = m_request.variables.find(unknown.gap());
    if (given == m_request.variables.end())
        return unknown;
    const Datum text = Datum::ofText(given->second);
    return given->second.starts_with('[') || given->second.starts_with('{') ? callFunction("yamldecode", {text}) : text;
}

const ModuleSource& Root::moduleIn(const fs::path& real) {
    if (const auto known = m_modules.find(real); known != m_modules.end())
        return known->second;
    std::vector<fs::path> files{fs::directory_iterator(real), {}};
    std::ranges::sort(files, {}, [](const fs::path& file) { return std::pair(isOverrideFile(file), file); });
    ModuleSource module;
    for (const fs::path& file : files) {
        const std::string name = file.filename().string();
        const bool isJson = name.ends_with(".tf.json") || name.ends_with(".tofu.json");
        const bool yieldsToTofu =
            file.extension() == ".tf" && std::ranges::count(files, fs::path(file).replace_extension(".tofu"));
        if (name.starts_with('.') || yieldsToTofu || (!isJson && !isAmong(file.extension().string(), {".tf", ".tofu"})))
            continue;
        std::uint64_t content = 0;
        try {
            const Datum text = textOf(file.string());
            content = contentOfText(text.text());
            if (isJson && std::ranges::any_of(split(text.text(), '"'), mayRunPods))
                throw InputError({}, "Terraform's JSON syntax is not read",
                                 "give the output of `terraform show -json`");
            if (isJson)
                continue;
            Block whole = parseFile(shown(file), text.text());
            for (Block& block : whole.blocks)
                addBlock(module, std::move(block), isOverrideFile(file));
        } catch (const InputError& error) {
            const Finding& fault = error.finding();
            module.unread.push_back(
                {"File", shown(file), {shown(file), fault.location.line}, fault.message, fault.remedy, {}, content});
        }
    }
    return m_modules.emplace(real, std::move(module)).first->second;
}

bool Root::hasFile(const std::string& path) const {
    try {
        return fs::is_regular_file(resolve(path));
    } catch (const InputError&) {
        return false;
    }
}

Datum Root::textOf(const std::string& path) {
    const fs::path real = resolve(path);
    const std::string name = shown(real);
    m_inputs.insert(name);
    charge(fileCost);
    Datum text = Datum::ofText(normalText(name, m_fence.read(real)));
    charge(text.weight() / 8);
    text.start = {name, 1};
    return text;
}

fs::path Root::chartAt(const std::string& path) {
    return *m_inputs.insert(shown(resolve(path))).first;
}

Datum Root::filesMatching(const std::string& path, const std::string& pattern) {
    if (pattern.find_first_of("[\\") != pattern.npos || pattern.size() > 1000)
        return Datum::unknown("function.fileset");
    Datum::Items names;
    for (const std::string& spelling : spellingsOf(pattern)) {
        // Only the folder that the pattern starts with is listed.
        const fs::path lead = fs::path(spelling.substr(0, spelling.find_first_of("*?"))).parent_path();
        const std::string rest =
            spelling.substr(lead.empty() ? 0 : std::min(lead.string().size() + 1, spelling.size()));
        const std::string folderPath = (fs::path(path) / lead).string();
        if (m_fence.lacks(m_folder / folderPath))
            continue;
        for (const Fence::File& file : m_fence.filesUnder(resolve(folderPath), Fence::Strays::Skip)) {
            charge(fileCost);
            if (stepsMatch(split(rest, '/'), split(file.name, '/')))
                names.push_back(Datum::ofText((lead / file.name).lexically_normal().generic_string()));
        }
    }
    return Datum::ofSet(std::move(names));
}

} // namespace cutlist::hcl
