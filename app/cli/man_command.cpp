#include "core/installation.h"
#include "core/text.h"
#include "invocation.h"

#include <fmt/core.h>

namespace cutlist::cli {
namespace {

std::string roff(std::string_view text) {
    std::string out = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    for (const char letter : text)
        out += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
    return out;
}

std::string manSection(const Command& command) {
    const Operands& operands = command.operands;
    std::string usage = operands.name + (operands.name.empty() || operands.most == 1 ? "" : "...");
    if (!usage.empty())
        usage = operands.least == 0 ? " [" + usage + "]" : " " + usage;
    std::string out = fmt::format(".SS \"cutlist {}{}\"\n{}.\n", roff(command.name), usage, roff(command.summary));
    if (!operands.name.empty())
        out += fmt::format(".TP\n.I {}\n{}\n", operands.name, roff(operands.help));
    for (const Option& option : command.options) {
        out += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}{}\n",
                           roff(option.shortName.empty() ? option.name : option.shortName + ", " + option.name),
                           roff(option.value), roff(option.help),
                           option.choices.empty() ? "" : ": " + roff(join(option.choices, ", ")));
    }
    return out;
}

std::string manPage() {
    std::string out =
        fmt::format(".TH CUTLIST 1 \"\" \"Cutlist {}\" \"User Commands\"\n"
                    ".SH NAME\ncutlist \\- {}\n"
                    ".SH SYNOPSIS\n.B cutlist\n.I COMMAND\n[\\fIOPTION\\fR]... [\\fIPATH\\fR]...\n"
                    ".SH DESCRIPTION\nCutlist reads NodePools and Kubernetes workloads from YAML or JSON. "
                    "It needs no cluster and no account.\n"
                    "Results go to standard output; findings and progress go to standard error.\n"
                    ".SH COMMANDS\n",
                    version(), programSummary);
    for (const Command& command : shownCommands())
        if (command.run)
            out += manSection(command);
    return out + ".SH \"EXIT STATUS\"\n.TP\n.B 0\nDone, even with pods pending.\n.TP\n.B 1\nA requested gate failed.\n"
                 ".TP\n.B 2\nBad input or usage.\n.TP\n.B 3\nA remote call failed.\n.TP\n.B 130\nInterrupted.\n";
}

Exit printManPage(Invocation& call) {
    call.write(manPage());
    return Exit::Done;
}

} // namespace

Command manCommand() {
    return {.name = "man", .summary = "Print the man page", .run = printManPage, .hidden = true};
}

} // namespace cutlist::cli
