#pragma once

#include "core/files.h"
#include "formats/input/source.h"
#include "support/paths.h"

#include <QTest>

namespace cutlist::test {

inline std::string poolsYaml() {
    return readFile(sourcePath("tests/fixtures/cluster/pools.yaml"));
}

inline std::string runningYaml() {
    return poolsYaml() + "---\n" + readFile(sourcePath("tests/fixtures/cluster/running.yaml"));
}

inline Sources projectOf(std::string yaml) {
    return {{sourceFromText("project.yaml", std::move(yaml))}};
}

/// Throws when `from` is not there.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// The message of the Error that `action` throws.
template <typename Error, typename Action>
std::string messageOf(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was thrown";
}

} // namespace cutlist::test

#define VERIFY_MENTIONS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string whole = (text); /* NOLINT(performance-unnecessary-copy-initialization) */                    \
        QVERIFY2(whole.find(part) != std::string::npos, whole.c_str());                                                \
    } while (false)
