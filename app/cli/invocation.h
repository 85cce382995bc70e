#pragma once

#include "command.h"
#include "core/control.h"
#include "core/finding.h"
#include "report/report.h"

namespace cutlist::cli {

class Monitor;

class UsageError : public InputError {
public:
    UsageError(std::string message, std::string remedy) : InputError({}, std::move(message), std::move(remedy)) {}
};

/// `-o`, which Invocation::format() reads.
Options outputOptions();

/// One run of a command: its arguments, and its way to the user.
class Invocation {
public:
    Invocation(Arguments arguments, Monitor& monitor) : m_arguments(std::move(arguments)), m_monitor(monitor) {}

    const std::vector<std::string>& operands() const { return m_arguments.operands; }
    bool has(const std::string& option) const { return m_arguments.options.contains(option); }
    /// The last one given; empty when there is none.
    std::string value(const std::string& option) const;
    std::vector<std::string> values(const std::string& option) const;
    report::Format format() const;
    report::Screen screen() const;
    /// Stops on Ctrl-C, and shows progress on a terminal.
    const Control& control() const;

    /// To stdout, in the format asked for.
    void print(const report::Report& result);
    /// To stdout, byte for byte.
    void write(std::string_view text);
    /// One line to stderr, made printable.
    void tell(std::string_view line);
    /// To stderr. Those of one cause are shown as one, with the first few of their objects.
    void tell(const Findings& findings);
    /// A report to stderr as a table, for what the user must see before confirm().
    void preview(const report::Report& result);
    /// Whether there is a user at a terminal to answer confirm().
    bool canAsk() const;
    /// True only when the user answers "y" or "yes".
    bool confirm(std::string_view question);

private:
    Arguments m_arguments;
    Monitor& m_monitor;
};

} // namespace cutlist::cli
