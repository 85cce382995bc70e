#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

// Commands as data. The parser, the help, the man page and shell completion are all made from it.
namespace cutlist::cli {

class Invocation;

/// Throwing InputError or UsageError gives BadInput, and RemoteError gives RemoteFailed.
enum class Exit : std::uint8_t { Done = 0, GateFailed = 1, BadInput = 2, RemoteFailed = 3, Interrupted = 130 };

struct Option {
    std::string name;  ///< "--catalog"
    std::string value; ///< "DIR"; empty for a flag. Shells complete FILE, PATH and DIR.
    std::string help;
    std::vector<std::string> choices; ///< When not empty, no other value is taken.
    std::string shortName;            ///< "-o"
    bool repeatable = false;
    bool required = false;
};

using Options = std::vector<Option>;

Options operator+(Options first, const Options& second);

struct Operands {
    std::string name; ///< "PATH"; empty when the command takes none.
    std::string help;
    int least = 1;
    int most = -1; ///< -1 for any number.
};

struct Command {
    std::string name; ///< "plan", or "catalog import" within the group "catalog".
    std::string summary;
    Operands operands;
    Options options;
    std::function<Exit(Invocation&)> run; ///< Empty for a group, which comes before its commands.
    bool hidden = false;
};

using Commands = std::vector<Command>;

/// What the user typed.
struct Arguments {
    const Command* command = nullptr;
    std::vector<std::string> operands;
    std::map<std::string, std::vector<std::string>> options; ///< Those given, by long name.
};

inline constexpr const char* programSummary = "Plans the nodes that Karpenter launches, and what they cost";

/// All commands, in the order of the help.
Commands commandTable();
/// Without the hidden ones.
Commands shownCommands();

Command planCommand();
Command replayCommand();
Command checkCommand();
Command typesCommand();
Command exportCommand();
Command convertCommand();
Command explainCommand();
Command outagesCommand();
Command compareCommand();
Command adviseCommand();
Commands catalogCommands();
Commands clusterCommands();
Command manCommand();
Command completionCommand();

} // namespace cutlist::cli
