#include "answers.h"

namespace cutlist::cli {

Labels answersOf(const Invocation& call) {
    Labels answers;
    for (const std::string& text : call.values("--set")) {
        const std::size_t equals = text.find('=');
        if (equals == 0 || equals == std::string::npos || equals + 1 == text.size())
            throw UsageError("cannot read --set \"" + text + "\"", "write it as in CLUSTER_NAME=prod");
        answers[text.substr(0, equals)] = text.substr(equals + 1);
    }
    return answers;
}

} // namespace cutlist::cli
