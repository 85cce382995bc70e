#include "core/text.h"
#include "invocation.h"

#include <fmt/core.h>

namespace cutlist::cli {
namespace {

/// The commands directly within a group, or at the top for an empty name, by their last word.
Commands commandsIn(const std::string& group) {
    Commands within;
    for (Command& command : shownCommands()) {
        const std::vector<std::string> words = split(command.name, ' ');
        if ((words.size() > 1 ? words.front() : "") == group) {
            command.name = words.back();
            within.push_back(std::move(command));
        }
    }
    return within;
}

std::string namesIn(const std::string& group) {
    std::string names;
    for (const Command& command : commandsIn(group))
        names += command.name + " ";
    return names + "--help";
}

bool namesFile(const Option& option) {
    return option.value == "FILE" || option.value == "PATH" || option.value == "DIR";
}

/// Where it offers no word, the shell falls back to file names.
std::string bashCase(const Command& command) {
    std::string names;
    std::string values;
    for (const Option& option : command.options) {
        names += option.name + " ";
        if (!option.value.empty())
            values += fmt::format("            {}) {} ;;\n",
                                  option.shortName.empty() ? option.name : option.shortName + "|" + option.name,
                                  namesFile(option) ? "return"
                                                    : "compopt +o default; words='" + join(option.choices, " ") + "'");
    }
    return fmt::format(
        "        '{} '*) case $previous in\n{}            *) [[ $current == -* ]] && words='{}--help' ;;\n"
        "            esac ;;\n",
        command.name, values, names);
}

std::string bashCompletion() {
    std::string commands;
    std::string groups;
    for (const Command& command : shownCommands()) {
        if (command.run)
            commands += bashCase(command);
        else
            groups += fmt::format("        '{} ') words='{}' ;;\n", command.name, namesIn(command.name));
    }
    return fmt::format(R"(# shellcheck shell=bash
_cutlist() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}} words=
    # Bash makes three words of --flag=value.
    if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD-2]}}; fi
    case "${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
        ' ') words='{} --version' ;;
{}{}    esac
    read -ra COMPREPLY -d '' < <(compgen -W "$words" -- "$current") || true
}}
complete -o default -F _cutlist cutlist
)",
                       namesIn(""), groups, commands);
}

std::string zshText(std::string_view text) {
    std::string out;
    for (const char letter : text) {
        if (letter == '[' || letter == ']' || letter == ':')
            out += '\\';
        out += letter == '\'' ? "'\\''" : std::string(1, letter);
    }
    return out;
}

std::string zshArguments(const Command& command) {
    std::string out = "_arguments";
    for (const Option& option : command.options) {
        const std::string action = !option.choices.empty() ? "(" + join(option.choices, " ") + ")"
                                   : option.value == "DIR" ? "_files -/"
                                   : namesFile(option)     ? "_files"
                                                           : " ";
        for (const std::string& name : {option.shortName, option.name})
            if (!name.empty())
                out += fmt::format(" \\\n        '{}{}{}[{}]{}'", option.repeatable ? "*" : "", name,
                                   name == option.name && !option.value.empty() ? "=" : "", zshText(option.help),
                                   option.value.empty() ? "" : ":" + zshText(option.value) + ":" + action);
    }
    return out + (command.operands.name.empty() ? " --help" : " --help '*:path:_files'");
}

std::string zshGroup(const std::string& group) {
    std::string offers;
    std::string cases;
    for (const Command& command : commandsIn(group)) {
        offers += fmt::format("        '{}:{}'\n", command.name, zshText(command.summary));
        cases += fmt::format("    {}) {} ;;\n", command.name,
                             command.run ? zshArguments(command) : "\n" + zshGroup(command.name));
    }
    return fmt::format("if (( CURRENT == 2 )); then\n    local -a offers=(\n{}    )\n    _describe command offers\n"
                       "    return\nfi\nshift words\n(( CURRENT-- ))\ncase $words[1] in\n{}esac\n",
                       offers, cases);
}

Exit printCompletion(Invocation& call) {
    const std::string& shell = call.operands().front();
    if (shell != "bash" && shell != "zsh")
        throw UsageError("no completion for \"" + shell + "\"", "use bash or zsh");
    call.write(shell == "bash" ? bashCompletion() : "#compdef cutlist\n" + zshGroup(""));
    return Exit::Done;
}

} // namespace

Command completionCommand() {
    return {.name = "completion",
            .summary = "Print a shell's completion script",
            .operands = {"SHELL", "bash or zsh", 1, 1},
            .run = printCompletion,
            .hidden = true};
}

} // namespace cutlist::cli
