#pragma once

#include "formats/input/read_project.h"
#include "support/manifests.h"

#include <QTest>

#include <algorithm>

namespace cutlist::test {

inline Project readText(std::string text, const Overrides& overrides = {}) {
    return readProject(Sources{{sourceFromText("in.yaml", std::move(text))}}, overrides);
}

/// The message of the InputError that `work` throws.
template <typename Work>
QString refusalOf(Work work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no refusal";
}

inline QString refusalOfText(const std::string& text) {
    return refusalOf([&] { readText(text); });
}

/// Each finding with this code, one a line.
inline QString found(const Findings& findings, std::string_view code) {
    QStringList lines;
    for (const Finding& finding : unmerged(findings))
        if (finding.code == code)
            lines << QString::fromStdString(describe(finding));
    return lines.join('\n');
}

inline std::string repeated(std::string_view text, int times) {
    std::string result;
    while (times-- > 0)
        result += text;
    return result;
}

} // namespace cutlist::test

#define COMPARE_PART(text, part)                                                                                       \
    do {                                                                                                               \
        const QString whole = (text); /* NOLINT(performance-unnecessary-copy-initialization) */                        \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                             \
    } while (false)
