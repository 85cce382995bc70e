#include "formats/rendering/helmfile_state.h"

#include "core/among.h"
#include "core/text.h"
#include "formats/rendering/file_set.h"
#include "formats/text/yaml_writer.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>
#include <utility>

namespace cutlist {
namespace {

constexpr std::array<std::string_view, 9> armedKeys = {"hooks",      "postRenderer",    "postRendererArgs",
                                                       "args",       "templateArgs",    "secrets",
                                                       "helmBinary", "kustomizeBinary", "enableDNS"};
constexpr std::array<std::string_view, 7> stateKeys = {"releases",     "helmfiles",    "bases",    "helmDefaults",
                                                       "repositories", "environments", "templates"};
/// What stands under these is a chart's business, whatever its keys.
constexpr std::array<std::string_view, 8> dataKeys = {
    "values",      "valuesTemplate",        "defaults",    "labels", "commonLabels",
    "jsonPatches", "strategicMergePatches", "transformers"};

bool isHookList(const Value& hooks) {
    return std::ranges::any_of(hooks.items(), [](const Value& hook) { return hook.find("events"); });
}

bool isHelmfileState(const Value& document) {
    return !document.find("kind") && (isHookList(document["hooks"]) || std::ranges::any_of(stateKeys, [&](auto key) {
                                          return document.find(key) != nullptr;
                                      }));
}

/// The key of a line such as `  - name: x`, and the column where it starts. The key is empty when there is none.
std::pair<std::string_view, std::size_t> keyOfLine(std::string_view line) {
    const std::size_t column = std::min(line.find_first_not_of(" -"), line.size());
    const std::size_t colon = line.find(':', column);
    std::string_view key = colon == line.npos ? "" : trim(line.substr(column, colon - column));
    if (key.size() > 2 && (key.front() == '"' || key.front() == '\''))
        key = key.substr(1, key.size() - 2);
    return {key.find_first_of(" {#") == key.npos ? key : "", column};
}

/// Whether a line is only a template's `if`, `range` or `end`, or the like, whose partner may stand outside a block.
bool isControlLine(std::string_view line) {
    line = trim(line);
    if (!line.starts_with("{{") || !line.ends_with("}}"))
        return false;
    line.remove_prefix(line.find_first_not_of("{- "));
    return line.starts_with('$') ||
           isAmong(line.substr(0, line.find_first_of(" -}")), {"if", "else", "end", "range", "with", "define"});
}

/// A template is no YAML yet, so its blocks are cut by their indentation. Blank lines keep the numbers of the rest.
std::string cutArmedBlocks(const std::string& text) {
    std::vector<std::string> lines = split(text, '\n');
    const bool isState = std::ranges::any_of(lines, [](const std::string& line) {
        const auto [key, column] = keyOfLine(line);
        return column == 0 && (isAmong(key, stateKeys) || (key == "hooks" && line.find("enabled") == line.npos));
    });
    if (!isState || text.find("\nkind:") != text.npos ||
        (text.find("events") == text.npos && text.starts_with("hooks")))
        return text;
    std::optional<std::size_t> blockColumn;
    bool cutsBlock = false;
    for (std::string& line : lines) {
        if (trim(line).empty() || trim(line).starts_with('#') || isControlLine(line))
            continue;
        const std::size_t indent = line.find_first_not_of(' ');
        const bool isItem = line.compare(indent, 2, "- ") == 0;
        if (blockColumn && (indent > *blockColumn || (indent == *blockColumn && isItem))) {
            if (cutsBlock)
                line.clear();
            continue;
        }
        const auto [key, column] = keyOfLine(line);
        cutsBlock = isAmong(key, armedKeys);
        blockColumn = cutsBlock || isAmong(key, dataKeys) ? std::optional(column) : std::nullopt;
        if (cutsBlock)
            line.resize(column);
    }
    return join(lines, "\n");
}

} // namespace

std::string disarmState(Value& state) {
    std::string first;
    const auto disarm = [&](Value& settings) {
        std::erase_if(settings.members(), [&](const Value::Member& field) {
            const bool isSet = field.value.isScalar() || !field.value.items().empty();
            if (!isSet || !isAmong(field.key, armedKeys))
                return false;
            first = first.empty() ? field.key : first;
            return true;
        });
    };
    disarm(state);
    for (Value::Member& section : state.members()) {
        if (section.key == "helmDefaults")
            disarm(section.value);
        if (section.key == "releases")
            std::ranges::for_each(section.value.items(), disarm);
        if (section.key == "templates" || section.key == "environments")
            std::ranges::for_each(section.value.members(), disarm, &Value::Member::value);
    }
    return first;
}

std::string disarmHelmfile(const std::string& name, std::string text) {
    if (text.find('\0') != text.npos)
        return text;
    // A reference to a secret store becomes a plain string.
    for (std::size_t at = 0; (at = text.find("ref+", at)) != text.npos; at += 4)
        text[at + 3] = '-';
    // A key can also be spelt with an escape, or as !!binary.
    const auto mentions = [&](std::string_view word) { return text.find(word) != text.npos; };
    if (std::ranges::none_of(armedKeys, mentions) && !mentions("\\") && !mentions("!"))
        return text;
    if (name.ends_with(".gotmpl"))
        return cutArmedBlocks(text);
    try {
        std::vector<Value> documents = documentsOf(name, text);
        bool changed = false;
        for (Value& document : documents)
            changed |= isHelmfileState(document) && !disarmState(document).empty();
        return changed ? writeYamlDocuments(documents) : text;
    } catch (const InputError&) {
        return cutArmedBlocks(text);
    }
}

bool namesOutsideFile(const Value& state, std::size_t depth) {
    const auto leaves = [&](const Value& entry) {
        const std::filesystem::path path = std::filesystem::path(entry.text()).lexically_normal();
        return path.is_absolute() || std::cmp_greater(std::count(path.begin(), path.end(), ".."), depth);
    };
    const auto holdsOne = [&](const Value& inner) { return namesOutsideFile(inner, depth); };
    return std::ranges::any_of(state.items(), holdsOne) ||
           std::ranges::any_of(state.members(), [&](const Value::Member& field) {
               if (isAmong(field.key, dataKeys) || isAmong(field.key, {"bases", "helmfiles"}))
                   return std::ranges::any_of(field.value.items(), leaves);
               return isAmong(field.key, {"chart", "file"}) ? leaves(field.value) : holdsOne(field.value);
           });
}

bool hasPostRenderer(const std::string& text) {
    const auto has = [&](const char* key) {
        return text.starts_with(key) || text.find(std::string("\n") + key) != text.npos;
    };
    return text.find(" postRenderer:") != text.npos && (has("releases:") || has("helmDefaults:") || has("templates:"));
}

std::vector<Value> statesInLog(std::string_view log) {
    std::vector<std::string> texts;
    bool isInResult = false;
    for (const std::string& line : split(log, '\n')) {
        const std::size_t colon = line.find(':');
        if (line.find("rendering result of \"") != line.npos) {
            texts.emplace_back();
            isInResult = true;
        } else if (isInResult && colon != line.npos && parseInteger(trim(line.substr(0, colon)))) {
            texts.back() += line.substr(std::min(colon + 2, line.size())) + "\n";
        } else {
            isInResult = false;
        }
    }
    std::vector<Value> states;
    for (const std::string& text : texts)
        std::ranges::move(documentsOf("what its template gives", text), std::back_inserter(states));
    return states;
}

bool steersPrograms(const std::string& variable) {
    const std::string name = lowerCase(variable);
    constexpr std::array patterns = {"ld_*",
                                     "dyld_*",
                                     "helm_*",
                                     "helmfile_*",
                                     "git_*",
                                     "ssh_*",
                                     "ssl_*",
                                     "xdg_*",
                                     "docker_config",
                                     "kubeconfig",
                                     "kubernetes_service_*",
                                     "kustomize_*",
                                     "*_proxy",
                                     "bash*",
                                     "shellopts",
                                     "ps4",
                                     "gconv_path",
                                     "glibc_*",
                                     "godebug",
                                     "aws_*_file",
                                     "python*",
                                     "node_options",
                                     "*=*"};
    return std::ranges::any_of(patterns, [&](const char* pattern) { return globMatches(pattern, name); });
}

} // namespace cutlist
