#include "parser.h"

#include "core/installation.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "core/wording.h"
#include "invocation.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace cutlist::cli {
namespace {

using Parsers = std::map<std::string, CLI::App*>;

void declare(CLI::App& parser, const Option& option) {
    const std::string names = option.shortName.empty() ? option.name : option.shortName + "," + option.name;
    if (option.value.empty()) {
        parser.add_flag(names, option.help)->disable_flag_override();
        return;
    }
    const std::string choices = option.choices.empty() ? "" : ": " + join(option.choices, ", ");
    parser.add_option(names)
        ->description(option.help + choices)
        ->type_name(option.value)
        ->required(option.required)
        ->multi_option_policy(option.repeatable ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::TakeLast);
}

void declare(Parsers& parsers, const Command& command) {
    const std::vector<std::string> words = split(command.name, ' ');
    CLI::App* parser = parsers.at(words.size() > 1 ? words.front() : "")->add_subcommand(words.back(), command.summary);
    parsers[command.name] = parser;
    parser->group(command.hidden ? "" : "Commands");
    if (!command.operands.name.empty())
        parser->add_option(command.operands.name)
            ->description(command.operands.help)
            ->expected(0, -1)
            ->allow_extra_args();
    for (const Option& option : command.options)
        declare(*parser, option);
}

std::string helpFor(const std::string& command) {
    return "see \"cutlist " + command + (command.empty() ? "" : " ") + "--help\"";
}

[[noreturn]] void refuse(const std::string& what, const std::string& word, const std::vector<std::string>& known,
                         const std::string& otherwise) {
    throw UsageError("unknown " + what + " \"" + word + "\"", suggestOr(word, known, otherwise));
}

/// For words that nothing took. `name` is the command or group that was reached.
[[noreturn]] void refuseExtra(const Commands& commands, const std::string& name, const std::string& word) {
    const bool option = word.starts_with('-');
    const std::string prefix = name.empty() ? "" : name + " ";
    std::vector<std::string> known;
    for (const Command& command : commands) {
        if (option && command.name == name)
            for (const Option& each : command.options)
                known.push_back(each.name);
        if (!option && !command.hidden && command.name.starts_with(prefix))
            known.push_back(command.name.substr(prefix.size()));
    }
    const char* what = option ? "option" : known.empty() ? "argument" : "command";
    refuse(what, option ? word.substr(0, word.find('=')) : word, known, helpFor(name));
}

Arguments collect(const Command& command, const CLI::App& parser) {
    Arguments arguments{.command = &command};
    const Operands& operands = command.operands;
    if (!operands.name.empty()) {
        arguments.operands = parser.get_option(operands.name)->results();
        const auto count = static_cast<int>(arguments.operands.size());
        if (count < operands.least)
            throw UsageError(command.name + " needs a " + operands.name, helpFor(command.name));
        if (operands.most >= 0 && count > operands.most)
            throw UsageError(command.name + " takes at most " + sayCount(operands.most, operands.name),
                             helpFor(command.name));
    }
    for (const Option& option : command.options) {
        for (const std::string& value : parser.get_option(option.name)->results()) {
            // An unset variable in a script must not fall back on the default, be it prices or a production cluster.
            if (value.empty())
                throw UsageError(option.name + " is empty", "give it a value, or leave it out");
            if (!option.choices.empty() && std::ranges::count(option.choices, value) == 0)
                refuse(option.name + " value", value, option.choices, "use one of " + join(option.choices, ", "));
            arguments.options[option.name].push_back(value);
        }
    }
    return arguments;
}

} // namespace

std::variant<Arguments, Exit> parseArguments(const Commands& commands, int argc, const char* const* argv) {
    CLI::App program(programSummary, "cutlist");
    program.allow_extras()->require_subcommand(0, 1);
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    program.set_version_flag("--version", "cutlist " + std::string(version()), "Print the version and exit");
    Parsers parsers{{"", &program}};
    for (const Command& command : commands)
        declare(parsers, command);

    const auto reached = [&] {
        const auto found = std::find_if(commands.rbegin(), commands.rend(),
                                        [&](const Command& command) { return parsers.at(command.name)->parsed(); });
        return found == commands.rend() ? nullptr : &*found;
    };
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        program.exit(request);
        return Exit::Done;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what(), helpFor(reached() ? reached()->name : ""));
    }

    const Command* command = reached();
    const std::string name = command ? command->name : "";
    for (const std::string& extra : program.remaining(true))
        if (extra != "--")
            refuseExtra(commands, name, extra);
    if (!command || !command->run) {
        std::cerr << parsers.at(name)->help(command ? "cutlist" : "");
        return Exit::BadInput;
    }
    return collect(*command, *parsers.at(name));
}

} // namespace cutlist::cli
