#include "invocation.h"
#include "monitor.h"
#include "parser.h"
#include "remote/remote_error.h"
#include "terminal.h"

#include <iostream>

using namespace cutlist;
using namespace cutlist::cli;

namespace {

Exit run(int argc, char** argv) {
    const Commands commands = commandTable();
    auto parsed = parseArguments(commands, argc, argv);
    if (const Exit* exit = std::get_if<Exit>(&parsed))
        return *exit;
    const cli::Command& command = *std::get<Arguments>(parsed).command;
    Monitor monitor;
    Invocation invocation(std::get<Arguments>(std::move(parsed)), monitor);
    return command.run(invocation);
}

Exit fail(std::string_view message, Exit exit) {
    // Ctrl-C also breaks off reads and calls, whose errors would mislead.
    if (interrupted()) {
        std::cerr << "\ninterrupted\n";
        return Exit::Interrupted;
    }
    std::cerr << "error: " + report::printable(message) + '\n';
    return exit;
}

Exit runAndReport(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const RemoteError& error) {
        return fail(error.what(), Exit::RemoteFailed);
    } catch (const std::bad_alloc&) {
        return fail("out of memory; plan a smaller input", Exit::BadInput);
    } catch (const std::exception& error) {
        return fail(error.what(), Exit::BadInput);
    }
}

} // namespace

int main(int argc, char** argv) {
    return static_cast<int>(runAndReport(argc, argv));
}
