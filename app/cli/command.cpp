#include "command.h"

namespace cutlist::cli {

Options operator+(Options first, const Options& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Commands commandTable() {
    Commands table;
    const auto add = [&](const Commands& commands) { table.insert(table.end(), commands.begin(), commands.end()); };
    add({planCommand(), checkCommand(), explainCommand(), outagesCommand(), compareCommand(), adviseCommand()});
    add({replayCommand(), exportCommand(), convertCommand(), typesCommand()});
    add(catalogCommands());
    add(clusterCommands());
    add({manCommand(), completionCommand()});
    return table;
}

Commands shownCommands() {
    Commands commands = commandTable();
    std::erase_if(commands, [](const Command& command) { return command.hidden; });
    return commands;
}

} // namespace cutlist::cli
