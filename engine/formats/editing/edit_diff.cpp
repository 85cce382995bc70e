#include "formats/editing/edit_diff.h"

#include "core/text_diff.h"
#include "formats/editing/editing.h"
#include "formats/export/redact.h"
#include "formats/input/loader.h"
#include "formats/kinds/table.h"
#include "formats/text/splitter.h"

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

/// The parts of a file that a diff may quote: the fields that planning reads, of the objects that are edited.
class Quotable {
public:
    Quotable(const SourceFile& file, const std::set<ObjectId>& edited) : m_file(file), m_edited(edited) {
        try {
            addLikelyPieces();
        } catch (const InputError&) {
            // An item of a List may use an anchor of another.
            forEachObject(file, [this](const Value& object) { add(object); });
        }
        std::ranges::sort(m_spans, {}, &Span::begin);
    }

    /// `line` is a view into the file's text.
    std::string operator()(std::string_view line) const {
        const auto begin = static_cast<std::size_t>(line.data() - m_file.text->data());
        const std::size_t end = begin + line.size();
        std::string quoted;
        std::size_t at = begin;
        auto span = std::ranges::upper_bound(m_spans, begin, {}, &Span::begin);
        for (span -= span == m_spans.begin() ? 0 : 1; span != m_spans.end() && span->begin < end; ++span) {
            const std::size_t from = std::max(at, span->begin);
            const std::size_t to = std::clamp(span->end, from, end);
            quoted.append(elided(line.substr(at - begin, from - at))).append(line.substr(from - begin, to - from));
            at = to;
        }
        return quoted + elided(line.substr(at - begin));
    }

private:
    /// Only the punctuation at both ends stays.
    static std::string elided(std::string_view text) {
        constexpr std::string_view punctuation = " \t\r\n-:,[]{}";
        const std::size_t first = text.find_first_not_of(punctuation);
        if (first == std::string_view::npos)
            return std::string(text);
        return std::string(text.substr(0, first))
            .append("…")
            .append(text.substr(text.find_last_not_of(punctuation) + 1));
    }

    /// Most of a dump need not be parsed, since it does not even name an edited object.
    void addLikelyPieces() {
        Value head;
        Splitter splitter(m_file.path, Splitter::Lists::Split, [&](const Piece& piece) {
            const auto mayBeHere = [&](const ObjectId& id) {
                return id.kind == "DstackRun" || id.kind == "KarpenterValues" ||
                       piece.text.find(id.name) != std::string::npos;
            };
            if (piece.role != Piece::Role::Item)
                head = {};
            if (piece.role != Piece::Role::Head && !std::ranges::any_of(m_edited, mayBeHere))
                return;
            for (Value& document : parse(piece.in(m_file.path)).documents) {
                if (piece.role == Piece::Role::Head)
                    head = std::move(document);
                else
                    forEachObjectIn(std::move(document), head, [this](const Value& object) { add(object); });
            }
        });
        splitter.feed(*m_file.text);
        splitter.finish();
    }

    void add(const Value& object) {
        if (m_edited.contains(identify(object, m_file.path)))
            std::ranges::copy(listedSpans(object), std::back_inserter(m_spans));
    }

    const SourceFile& m_file;
    const std::set<ObjectId>& m_edited;
    std::vector<Span> m_spans;
};

} // namespace

std::string diffOfFile(const SourceFile& before, const SourceFile& after, const std::set<ObjectId>& edited,
                       const editing::LinesLeftOut& leftOut) {
    const auto leftOutAbove = [&](std::size_t line) {
        const auto next = leftOut.upper_bound(line);
        return next == leftOut.begin() ? 0 : std::prev(next)->second;
    };
    return unifiedDiff({*before.text, after.path, Quotable(before, edited), leftOutAbove},
                       {*after.text, after.path, Quotable(after, edited)});
}

} // namespace cutlist
