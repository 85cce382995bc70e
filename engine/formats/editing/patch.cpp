#include "formats/editing/patch.h"

#include "core/text.h"
#include "core/text_diff.h"
#include "formats/editing/speller.h"

#include <algorithm>
#include <set>

namespace cutlist::editing {
namespace {

using Names = std::set<std::string, std::less<>>;

/// The names after each `&` or `*`. One inside a string counts too, which only costs a needless rewrite.
Names namesAfter(char sign, std::string_view text) {
    Names names;
    for (std::size_t at = text.find(sign); at != text.npos; at = text.find(sign, at + 1))
        names.emplace(text.substr(at + 1, text.find_first_of(" \t\r\n,]}", at) - at - 1));
    return names;
}

/// What becomes of a collection's entries.
struct Changes {
    explicit Changes(std::size_t count) : removed(count), added(count + 1) {}

    std::vector<bool> removed;
    std::vector<std::vector<std::string>> added; ///< Before each entry, and after the last.
};

/// How many members two list items share, to tell which item an edit was meant for.
std::ptrdiff_t likeness(const Value& one, const Value& other) {
    return std::ranges::count_if(one.members(), [&](const auto& member) { return other[member.key] == member.value; });
}

class Patcher {
public:
    Patcher(std::string_view text, const Value& document, PatchStyle style, Names lostAnchors)
        : m_layout(text), m_speller(text, document, style), m_lostAnchors(std::move(lostAnchors)) {}

    std::vector<Splice> run(const Value& written, const Value& wanted) && {
        if (!changeWithin(written, wanted)) {
            const std::size_t begin = written.span.begin;
            m_splices.push_back({begin, m_layout.contentEnd(written), m_speller.flow(wanted, begin, true)});
        }
        return std::move(m_splices);
    }

private:
    bool usesLostAnchor(std::size_t begin, std::size_t end) const {
        return !m_lostAnchors.empty() &&
               std::ranges::any_of(namesAfter('*', m_layout.between(begin, end)),
                                   [&](const std::string& name) { return m_lostAnchors.contains(name); });
    }

    /// False when the value must be replaced whole.
    bool changeWithin(const Value& old, const Value& wanted) {
        if (old == wanted && !usesLostAnchor(old.span.begin, old.span.end))
            return true;
        if (old.style == Value::Style::Alias || old.type() != wanted.type() ||
            (wanted.items().empty() && wanted.members().empty()))
            return false;
        const auto entries = m_layout.entries(old);
        if (!entries || entries->empty())
            return false;
        const Changes changes = old.isMap() ? changeMap(old, wanted, *entries) : changeList(old, wanted, *entries);
        if (old.style == Value::Style::Flow)
            applyToFlow(*entries, changes);
        else
            applyToBlock(*entries, changes);
        return true;
    }

    void change(const Value& parent, const Entry& entry, const Value& wanted) {
        const Value& old = *entry.value;
        if (changeWithin(old, wanted))
            return;
        const bool inFlow = parent.style == Value::Style::Flow;
        const bool keepFlow = old.style == Value::Style::Flow && !(old.items().empty() && old.members().empty());
        const std::size_t column = m_layout.column(entry.begin);
        std::string text;
        if (auto quoted = m_speller.quotedLike(old, wanted))
            text = " " + *quoted;
        else if (inFlow)
            text = " " + m_speller.flow(wanted, entry.begin, m_layout.beginsLine(entry.begin));
        else if (entry.key)
            text = m_speller.afterColon(wanted, column, keepFlow && !wanted.isScalar());
        else
            text = m_speller.afterDash(wanted, column, keepFlow && !wanted.isScalar());

        const bool wasInline = old.span.end > old.span.begin && (inFlow || m_layout.lineEnd(entry.begin) >= entry.end);
        const std::size_t firstBreak = text.find_first_of("\r\n");
        if (wasInline && (inFlow || firstBreak == text.npos)) {
            const bool keepAnchor = old.isScalar() && wanted.isScalar() && m_layout.at(old.span.begin) == '&';
            m_splices.push_back({keepAnchor ? m_layout.contentBegin(old) : old.span.begin, entry.end, text.substr(1)});
        } else if (wasInline || (entry.end == entry.afterIndicator && !inFlow)) {
            // A comment after the old value stays on the first line.
            const std::size_t lineEnd = m_layout.lineEnd(entry.end);
            text.insert(std::min(firstBreak, text.size()), m_layout.between(entry.end, lineEnd));
            m_splices.push_back({entry.afterIndicator, lineEnd, text});
        } else {
            m_splices.push_back({entry.afterIndicator, inFlow ? entry.end : m_layout.lineEnd(entry.end), text});
        }
    }

    Changes changeMap(const Value& old, const Value& wanted, const std::vector<Entry>& entries) {
        const auto entryOf = [&](const std::string& key) {
            return std::ranges::find_if(entries, [&](const Entry& entry) { return entry.key && *entry.key == key; });
        };
        // A merged member cannot be taken away; the merge has to be spelled out without it.
        const bool dropHidden =
            std::ranges::any_of(old.members(),
                                [&](const Value::Member& member) {
                                    return entryOf(member.key) == entries.end() && !wanted.find(member.key);
                                }) ||
            std::ranges::any_of(
                entries, [&](const Entry& entry) { return !entry.value && usesLostAnchor(entry.begin, entry.end); });

        Changes changes(entries.size());
        std::size_t afterHidden = 0;
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const Entry& entry = entries[index];
            const Value* kept = entry.key ? wanted.find(*entry.key) : nullptr;
            if (kept)
                change(old, entry, *kept);
            changes.removed[index] = entry.key ? !kept : dropHidden;
            if (!entry.key && !dropHidden)
                afterHidden = index + 1;
        }

        const std::size_t first = entries.front().begin;
        std::size_t position = 0;
        for (const Value::Member& member : wanted.members()) {
            const Value* had = old.find(member.key);
            if (const auto entry = entryOf(member.key); entry != entries.end()) {
                position = static_cast<std::size_t>(entry - entries.begin()) + 1;
            } else if (!had || dropHidden || *had != member.value) {
                changes.added[std::max(position, afterHidden)].push_back(
                    m_speller.flow(member.key, first, false) + ":" +
                    (old.style == Value::Style::Flow
                         ? " " + m_speller.flow(member.value, first, m_layout.beginsLine(first))
                         : m_speller.afterColon(member.value, m_layout.column(first), false)));
            }
        }
        return changes;
    }

    Changes changeList(const Value& old, const Value& wanted, const std::vector<Entry>& entries) {
        const std::vector<Value>& before = old.items();
        const std::vector<Value>& after = wanted.items();
        Changes changes(entries.size());
        const auto differences =
            findDifferences(before.size(), after.size(),
                            [&](std::size_t inOld, std::size_t inNew) { return before[inOld] == after[inNew]; });
        std::size_t inOld = 0;
        for (const Difference& difference : differences) {
            for (; inOld < difference.oldBegin; ++inOld)
                change(old, entries[inOld], before[inOld]);
            std::size_t place = inOld;
            for (std::size_t inNew = difference.newBegin; inOld < difference.oldEnd || inNew < difference.newEnd;) {
                const std::size_t oldLeft = difference.oldEnd - inOld;
                const std::size_t newLeft = difference.newEnd - inNew;
                const auto alike = [&](std::size_t skipOld, std::size_t skipNew) {
                    return likeness(before[inOld + skipOld], after[inNew + skipNew]);
                };
                if (oldLeft > newLeft && (newLeft == 0 || alike(1, 0) > alike(0, 0))) {
                    changes.removed[inOld++] = true;
                } else if (newLeft > oldLeft && (oldLeft == 0 || alike(0, 1) > alike(0, 0))) {
                    changes.added[place].push_back(newItem(old, entries, after[inNew++]));
                } else {
                    change(old, entries[inOld], after[inNew++]);
                    place = ++inOld;
                }
            }
        }
        for (; inOld < before.size(); ++inOld)
            change(old, entries[inOld], before[inOld]);
        return changes;
    }

    std::string newItem(const Value& list, const std::vector<Entry>& entries, const Value& item) const {
        const Entry& last = entries.back();
        if (list.style == Value::Style::Flow)
            return m_speller.quotedLike(*last.value, item)
                .value_or(m_speller.flow(item, last.begin, m_layout.beginsLine(last.begin)));
        // An item that only moves takes its spelling and comments along.
        for (const Entry& entry : entries) {
            const std::string_view written = m_layout.between(entry.begin, m_layout.lineEnd(entry.end));
            if (*entry.value == item && namesAfter('&', written).empty() && namesAfter('*', written).empty())
                return std::string(written);
        }
        if (const auto quoted = m_speller.quotedLike(*last.value, item))
            return "- " + *quoted;
        return "-" + m_speller.afterDash(item, m_layout.column(last.begin), last.value->style == Value::Style::Flow);
    }

    void applyToBlock(const std::vector<Entry>& entries, const Changes& changes) {
        const std::string newLine = m_speller.newLine(m_layout.column(entries.front().begin));
        for (std::size_t index = 0; index <= entries.size(); ++index) {
            const std::string added = join(changes.added[index], newLine);
            if (index < entries.size() && changes.removed[index]) {
                const Entry& entry = entries[index];
                if (!added.empty())
                    m_splices.push_back({entry.begin, m_layout.lineEnd(entry.end), added});
                else
                    removeFromBlock(entries, changes, index);
            } else if (!added.empty() && index == 0) {
                m_splices.push_back({entries[0].begin, entries[0].begin, added + newLine});
            } else if (!added.empty()) {
                const std::size_t end = m_layout.lineEnd(entries[index - 1].end);
                m_splices.push_back({end, end, newLine + added});
            }
        }
    }

    void removeFromBlock(const std::vector<Entry>& entries, const Changes& changes, std::size_t index) {
        const std::size_t begin = entries[index].begin;
        const std::size_t end = m_layout.lineEnd(entries[index].end);
        if (index > 0) {
            // With the line break before it, so that what the parent adds after its last line still has a place.
            m_splices.push_back({m_layout.previousLineEnd(begin), end, {}});
        } else if (m_layout.beginsLine(begin) && !changes.removed[1]) {
            m_splices.push_back({m_layout.lineBegin(begin), m_layout.nextLine(end), {}});
        } else {
            // The first entry that stays moves up, to stand after the parent's dash.
            std::size_t next = 1;
            std::size_t last = end;
            while (changes.removed[next] && changes.added[next].empty())
                last = m_layout.lineEnd(entries[next++].end);
            const bool comments = !trim(m_layout.between(last, entries[next].begin)).empty();
            m_splices.push_back({begin, comments ? end : entries[next].begin, {}});
        }
    }

    void applyToFlow(const std::vector<Entry>& entries, const Changes& changes) {
        const std::size_t last = entries.back().begin;
        const std::string separator =
            m_layout.beginsLine(last) ? "," + m_speller.newLine(0).append(m_layout.margin(last)) : ", ";
        bool anyBefore = false;
        for (std::size_t index = 0; index <= entries.size(); ++index) {
            const std::string added = join(changes.added[index], separator);
            const bool removed = index < entries.size() && changes.removed[index];
            if (removed && !added.empty())
                m_splices.push_back({entries[index].begin, entries[index].end, added});
            else if (removed && anyBefore)
                m_splices.push_back({entries[index - 1].end, entries[index].end, {}});
            else if (removed)
                m_splices.push_back({entries[index].begin, entries[index + 1].begin, {}});
            else if (!added.empty() && index == 0)
                m_splices.push_back({entries[0].begin, entries[0].begin, added + separator});
            else if (!added.empty())
                m_splices.push_back({entries[index - 1].end, entries[index - 1].end, separator + added});
            anyBefore = anyBefore || !removed || !added.empty();
        }
    }

    Layout m_layout;
    Speller m_speller;
    Names m_lostAnchors;
    std::vector<Splice> m_splices;
};

} // namespace

std::string spliced(std::string_view text, std::vector<Splice> splices) {
    std::ranges::stable_sort(splices, {}, [](const Splice& splice) { return std::pair(splice.begin, splice.end); });
    std::string result;
    result.reserve(text.size());
    std::size_t copied = 0;
    for (const Splice& splice : splices) {
        if (splice.begin > copied)
            result.append(text.substr(copied, splice.begin - copied));
        result.append(splice.text);
        copied = std::max(copied, splice.end);
    }
    return result.append(text.substr(copied));
}

std::vector<Splice> patch(std::string_view text, const Value& written, const Value& wanted, PatchStyle style) {
    // Each alias of an anchor that is cut out must be spelled out, and that may cut out further anchors.
    for (Names lost;;) {
        std::vector<Splice> splices = Patcher(text, written, style, lost).run(written, wanted);
        const std::size_t known = lost.size();
        for (const Splice& splice : splices)
            lost.merge(namesAfter('&', text.substr(splice.begin, splice.end - splice.begin)));
        if (lost.size() == known)
            return splices;
    }
}

} // namespace cutlist::editing
