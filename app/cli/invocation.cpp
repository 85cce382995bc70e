#include "invocation.h"

#include "core/merge_findings.h"
#include "core/text.h"
#include "monitor.h"
#include "report/findings_note.h"
#include "terminal.h"

#include <cerrno>
#include <iostream>
#include <system_error>

namespace cutlist::cli {

Options outputOptions() {
    return {{"--output", "FORMAT", "How to write the result", report::formatNames(), "-o"}};
}

std::string Invocation::value(const std::string& option) const {
    return has(option) ? m_arguments.options.at(option).back() : std::string();
}

std::vector<std::string> Invocation::values(const std::string& option) const {
    return has(option) ? m_arguments.options.at(option) : std::vector<std::string>();
}

report::Format Invocation::format() const {
    return report::parseFormat(value("--output")).value_or(report::Format::Table);
}

report::Screen Invocation::screen() const {
    return screenOf(stdout);
}

const Control& Invocation::control() const {
    return m_monitor.control();
}

void Invocation::print(const report::Report& result) {
    write(report::render(result, format(), screen()));
}

void Invocation::write(std::string_view text) {
    m_monitor.clear();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw UsageError("cannot write the result: " + std::generic_category().message(errno),
                         "send the output somewhere else");
}

void Invocation::tell(std::string_view line) {
    m_monitor.clear();
    std::cerr << report::printable(line) + '\n';
}

void Invocation::tell(const Findings& findings) {
    Findings merged = findings;
    mergeRepeats(merged);
    for (const Finding& finding : merged) {
        tell(std::string(toString(finding.severity)) + ": " + describe(finding));
        for (const std::string& line : describeObjects(finding, report::mostObjectsShown))
            tell("    " + line);
    }
}

void Invocation::preview(const report::Report& result) {
    m_monitor.clear();
    std::cerr << report::render(result, report::Format::Table, screenOf(stderr));
}

bool Invocation::canAsk() const {
    return isTerminal(stdin);
}

bool Invocation::confirm(std::string_view question) {
    m_monitor.clear();
    std::cerr << report::printable(question) + " [y/N] ";
    std::string answer;
    std::getline(std::cin, answer);
    if (interrupted())
        throw Cancelled();
    answer = lowerCase(trim(answer));
    return answer == "y" || answer == "yes";
}

} // namespace cutlist::cli
