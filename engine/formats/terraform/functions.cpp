#include "formats/terraform/functions.h"

#include "core/characters.h"
#include "core/text.h"
#include "formats/text/parser.h"
#include "formats/text/yaml_writer.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <filesystem>
#include <iterator>
#include <set>

namespace cutlist::hcl {
namespace {

using Arguments = const Datum::Items&;

/// How much of its arguments a function must know to give more than an unknown.
enum class Needs : std::uint8_t {
    All,
    Shape,   ///< Their items and parts may be unknown.
    Nothing, ///< It sees to that itself.
};

struct Function {
    std::size_t fewestArguments;
    Needs needs;
    Datum (*apply)(Arguments);
};

std::string firstGap(Arguments arguments) {
    const auto found = std::ranges::find_if(arguments, [](const Datum& one) { return !one.gap().empty(); });
    return found == arguments.end() ? "" : found->gap();
}

std::size_t countFrom(const Datum& datum) {
    const double number = datum.number();
    if (number < 0 || number > 1e9 || number != std::floor(number))
        refuse("a whole number that is not negative is needed here");
    return static_cast<std::size_t>(number);
}

/// The text with a part of it changed, which is still from the same file.
Datum reworded(const Datum& old, std::string text, Arguments arguments) {
    const bool keepsLines = std::ranges::count(text, '\n') == std::ranges::count(old.text(), '\n');
    Datum made = Datum::ofText(std::move(text), firstGap(arguments));
    made.start = {old.start.file, keepsLines ? old.start.line : 0};
    return made;
}

std::vector<std::string> partsBetween(const std::string& text, const std::string& separator) {
    if (separator.size() > 1000)
        refuse("a text to look for is longer than 1,000 bytes");
    std::vector<std::string> parts;
    std::size_t from = 0;
    for (std::size_t at = 0; (at = text.find(separator, from)) != text.npos; from = at + separator.size()) {
        parts.push_back(text.substr(from, at - from));
        checkWeight(parts.size() * 16);
    }
    parts.push_back(text.substr(from));
    return parts;
}

std::string joinedWithinLimit(const std::vector<std::string>& parts, const std::string& separator) {
    checkWeight(parts.size() * separator.size());
    return join(parts, separator);
}

Datum joinLists(Arguments given) {
    std::vector<std::string> parts;
    for (std::size_t index = 1; index < given.size(); ++index)
        for (const Datum& item : given[index].items())
            parts.push_back(item.text());
    return Datum::ofText(joinedWithinLimit(parts, given[0].text()), firstGap(given));
}

Datum splitText(Arguments given) {
    if (given[0].text().empty() || !given[0].gap().empty())
        return Datum::unknown("function.split");
    // An unknown might hold the separator, but hardly one of several lines.
    if (!given[1].gap().empty() && given[0].text().find("---") == std::string::npos)
        return Datum::unknown(given[1].gap());
    Datum::Items items;
    for (std::string& part : partsBetween(given[1].text(), given[0].text()))
        items.push_back(Datum::ofText(std::move(part), given[1].gap()));
    return Datum::ofList(std::move(items));
}

Datum replaceText(Arguments given) {
    const std::string& old = given[1].text();
    const bool isPattern = old.size() > 1 && old.starts_with('/') && old.ends_with('/');
    if (given[0].isUnknown() || !given[1].gap().empty() || isPattern || old.empty())
        return Datum::unknown(firstGap(given).empty() ? "function.replace" : firstGap(given));
    return reworded(given[0], joinedWithinLimit(partsBetween(given[0].text(), old), given[2].text()), given);
}

Datum indentText(Arguments given) {
    checkWeight(countFrom(given[0]));
    const std::string lineBreak = "\n" + std::string(countFrom(given[0]), ' ');
    return Datum::ofText(joinedWithinLimit(partsBetween(given[1].text(), "\n"), lineBreak), given[1].gap());
}

Datum formatText(Arguments given) {
    if (!given[0].gap().empty())
        return Datum::unknown(given[0].gap());
    const std::string& form = given[0].text();
    std::string text;
    std::size_t next = 1;
    for (std::size_t at = 0; at < form.size(); ++at) {
        if (form[at] != '%' || form[++at] == '%')
            text += form[at];
        else if (next < given.size() && (form[at] == 's' || form[at] == 'd'))
            text += given[next++].text();
        else
            return Datum::unknown("function.format");
    }
    return Datum::ofText(std::move(text), firstGap(given));
}

Datum decodeText(Arguments given) {
    try {
        const std::vector<Value> documents = parse({{}, given[0].text()}).documents;
        if (documents.size() > 1)
            refuse("it has several documents");
        return documents.empty() ? Datum() : Datum::from(documents.front(), given[0].gap());
    } catch (const InputError& error) {
        if (!given[0].gap().empty())
            return Datum::unknown(given[0].gap());
        refuse("a text cannot be decoded: " + error.finding().message);
    }
}

Datum decodeEach(Arguments given) {
    Datum::Items objects;
    std::size_t weight = 0;
    for (const Datum& document : documentsIn(given[0]))
        checkWeight(weight += objects.emplace_back(decodeText({document})).weight());
    return Datum::ofList(std::move(objects));
}

Datum mergeMaps(Arguments given) {
    Datum::Members all;
    for (const Datum& map : given)
        if (!map.isNull())
            for (const auto& [key, value] : map.members())
                all.insert_or_assign(key, value);
    return Datum::ofMap(std::move(all));
}

Datum concatenate(Arguments given) {
    Datum::Items all;
    for (const Datum& list : given)
        all.insert(all.end(), list.items().begin(), list.items().end());
    return Datum::ofList(std::move(all));
}

Datum flattenList(Arguments given) {
    Datum::Items all;
    for (const Datum& item : given[0].items()) {
        Datum flat = item.isSequence() ? flattenList({item}) : item.isUnknown() ? item : Datum::ofList({item});
        if (flat.isUnknown())
            return Datum::unknown(flat.gap());
        all.insert(all.end(), flat.items().begin(), flat.items().end());
    }
    return Datum::ofList(std::move(all));
}

Datum lookUp(Arguments given) {
    if (given[0].isUnknown() || !given[1].gap().empty())
        return Datum::unknown(firstGap(given));
    if (given[0].members().contains(given[1].text()))
        return given[0][given[1].text()];
    if (given.size() < 3)
        refuse("lookup finds no such key, and has no default");
    return given[2];
}

bool isBlankDatum(const Datum& datum) {
    return datum.isNull() || (datum.type() == Datum::Type::String && datum.text().empty());
}

template <typename Test>
Datum firstThat(Arguments given, Test test) {
    for (const Datum& one : given)
        if (one.isUnknown() || test(one))
            return one;
    refuse("all the values to choose from are empty");
}

template <typename Test>
Datum itemsThat(const Datum& list, Test test) {
    Datum::Items kept;
    std::ranges::copy_if(list.items(), std::back_inserter(kept), test);
    return Datum::ofList(std::move(kept));
}

Datum distinctItems(Arguments given) {
    std::set<std::string> seen;
    return itemsThat(given[0], [&](const Datum& item) { return seen.insert(encodeYaml(item)).second; });
}

Datum lengthOf(Arguments given) {
    if (given[0].isMap() || given[0].isSequence())
        return Datum::ofNumber(
            static_cast<double>(given[0].isMap() ? given[0].members().size() : given[0].items().size()));
    if (!given[0].gap().empty())
        return Datum::unknown(given[0].gap());
    double count = 0;
    for (std::string_view rest = given[0].text(); !rest.empty(); rest.remove_prefix(firstCharacter(rest).bytes))
        ++count;
    return Datum::ofNumber(count);
}

template <bool wantsKeys>
Datum sideOfMap(Arguments given) {
    Datum::Items side;
    for (const auto& [key, value] : given[0].members())
        side.push_back(wantsKeys ? Datum::ofText(key) : value);
    return Datum::ofList(std::move(side));
}

Datum zipIntoMap(Arguments given) {
    if (!given[0].gap().empty())
        return Datum::unknown(given[0].gap());
    if (given[0].items().size() != given[1].items().size())
        refuse("zipmap needs two lists of one length");
    Datum::Members members;
    for (std::size_t index = 0; index < given[0].items().size(); ++index)
        members.insert_or_assign(given[0].items()[index].text(), given[1].items()[index]);
    return Datum::ofMap(std::move(members));
}

Datum elementOf(Arguments given) {
    if (given[0].items().empty())
        refuse("an empty list has no element");
    return given[0].items()[countFrom(given[1]) % given[0].items().size()];
}

Datum sliceOf(Arguments given) {
    const Datum::Items& items = given[0].items();
    const std::size_t from = countFrom(given[1]), to = countFrom(given[2]);
    if (from > to || to > items.size())
        refuse("the slice does not lie within the list");
    return Datum::ofList({items.data() + from, items.data() + to});
}

Datum rangeOf(Arguments given) {
    const double from = given.size() > 1 ? given[0].number() : 0, to = given[given.size() > 1 ? 1 : 0].number();
    const double step = given.size() > 2 ? given[2].number() : from <= to ? 1 : -1;
    Datum::Items numbers;
    for (double number = from; step < 0 ? number > to : number < to; number += step) {
        if (numbers.size() == 1024)
            refuse("a range has more than 1,024 numbers");
        numbers.push_back(Datum::ofNumber(number));
    }
    return Datum::ofList(std::move(numbers));
}

Datum upperCaseOf(Arguments given) {
    std::string text = given[0].text();
    for (char& letter : text)
        letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return Datum::ofText(std::move(text));
}

Datum withoutPrefix(Arguments given) {
    const std::string &text = given[0].text(), &prefix = given[1].text();
    return Datum::ofText(text.substr(text.starts_with(prefix) ? prefix.size() : 0));
}

Datum withoutSuffix(Arguments given) {
    const std::string &text = given[0].text(), &suffix = given[1].text();
    return Datum::ofText(text.substr(0, text.size() - (text.ends_with(suffix) ? suffix.size() : 0)));
}

Datum sameDatum(Arguments given) {
    return given[0];
}

const std::map<std::string_view, Function>& functionTable() {
    using enum Needs;
    using D = Datum;
    using Path = std::filesystem::path;
    // clang-format off
    static const std::map<std::string_view, Function> table = {
        {"basename", {1, All, [](Arguments a) { return D::ofText(Path(a[0].text()).filename().string()); }}},
        {"ceil", {1, All, [](Arguments a) { return D::ofNumber(std::ceil(a[0].number())); }}},
        {"chomp", {1, Shape, [](Arguments a) {
             return reworded(a[0], a[0].text().substr(0, a[0].text().find_last_not_of("\r\n") + 1), a); }}},
        {"coalesce", {1, Nothing, [](Arguments a) { return firstThat(a, [](const D& d) { return !isBlankDatum(d); }); }}},
        {"coalescelist", {1, Nothing, [](Arguments a) {
             return firstThat(a, [](const D& d) { return !d.isNull() && !d.items().empty(); }); }}},
        {"compact", {1, Shape, [](Arguments a) { return itemsThat(a[0], [](const D& d) { return !isBlankDatum(d); }); }}},
        {"concat", {1, Shape, concatenate}},
        {"contains", {2, All, [](Arguments a) { return D::ofFlag(std::ranges::count(a[0].items(), a[1]) > 0); }}},
        {"distinct", {1, Shape, distinctItems}},
        {"element", {2, Shape, elementOf}},
        {"endswith", {2, All, [](Arguments a) { return D::ofFlag(a[0].text().ends_with(a[1].text())); }}},
        {"flatten", {1, Shape, flattenList}},
        {"floor", {1, All, [](Arguments a) { return D::ofNumber(std::floor(a[0].number())); }}},
        {"format", {1, Nothing, formatText}},
        {"indent", {2, Shape, indentText}},
        {"join", {2, Shape, joinLists}},
        {"jsondecode", {1, Shape, decodeText}},
        {"jsonencode", {1, Shape, [](Arguments a) { return D::ofText(writeJson(a[0].toValue(), 0), a[0].gap()); }}},
        {"keys", {1, Shape, sideOfMap<true>}},
        {"length", {1, Shape, lengthOf}},
        {"lookup", {2, Nothing, lookUp}},
        {"lower", {1, All, [](Arguments a) { return D::ofText(lowerCase(a[0].text())); }}},
        {"max", {1, All, [](Arguments a) { return std::ranges::max(a, {}, &D::number); }}},
        {"merge", {0, Shape, mergeMaps}},
        {"min", {1, All, [](Arguments a) { return std::ranges::min(a, {}, &D::number); }}},
        {"nonsensitive", {1, Nothing, sameDatum}},
        {"one", {1, Shape, [](Arguments a) { return a[0].items().empty() ? D() : a[0].items().front(); }}},
        {"provider::kubernetes::manifest_decode", {1, Shape, decodeText}},
        {"provider::kubernetes::manifest_decode_multi", {1, Shape, decodeEach}},
        {"range", {1, All, rangeOf}},
        {"replace", {3, Nothing, replaceText}},
        {"sensitive", {1, Nothing, sameDatum}},
        {"slice", {3, Shape, sliceOf}},
        {"split", {2, Shape, splitText}},
        {"startswith", {2, All, [](Arguments a) { return D::ofFlag(a[0].text().starts_with(a[1].text())); }}},
        {"tobool", {1, All, [](Arguments a) { return a[0].isNull() ? D() : D::ofFlag(a[0].flag()); }}},
        {"tolist", {1, Shape, [](Arguments a) { return a[0].isNull() ? D() : D::ofList(a[0].items()); }}},
        {"tomap", {1, Shape, sameDatum}},
        {"tonumber", {1, All, [](Arguments a) { return a[0].isNull() ? D() : D::ofNumber(a[0].number()); }}},
        {"toset", {1, Shape, [](Arguments a) { return a[0].isNull() ? D() : D::ofSet(a[0].items()); }}},
        {"tostring", {1, Shape, [](Arguments a) { return a[0].isNull() ? D() : reworded(a[0], a[0].text(), a); }}},
        {"trimprefix", {2, All, withoutPrefix}},
        {"trimspace", {1, Shape, [](Arguments a) { return reworded(a[0], std::string(trim(a[0].text())), a); }}},
        {"trimsuffix", {2, All, withoutSuffix}},
        {"upper", {1, All, upperCaseOf}},
        {"values", {1, Shape, sideOfMap<false>}},
        {"yamldecode", {1, Shape, decodeText}},
        {"yamlencode", {1, Shape, [](Arguments a) { return D::ofText(encodeYaml(a[0]), a[0].gap()); }}},
        {"zipmap", {2, Shape, zipIntoMap}},
    };
    // clang-format on
    return table;
}

} // namespace

Datum callFunction(const std::string& name, const Datum::Items& arguments) {
    const auto found = functionTable().find(name);
    if (found == functionTable().end())
        return Datum::unknown("function." + name);
    const Function& function = found->second;
    if (arguments.size() < function.fewestArguments)
        refuse(name + " needs more arguments");
    for (const Datum& argument : arguments)
        if (function.needs == Needs::All ? !argument.gap().empty()
                                         : function.needs == Needs::Shape && argument.isUnknown())
            return Datum::unknown(argument.gap());
    return function.apply(arguments);
}

Datum::Items documentsIn(const Datum& text) {
    Datum::Items documents;
    std::string document;
    bool hasContent = false;
    int number = 0, firstLine = 0;
    for (const std::string& line : split(text.text() + "\n---", '\n')) {
        ++number;
        const std::string_view words = trim(line);
        if (!line.starts_with("---") || (words.size() > 3 && !trim(words.substr(3)).starts_with('#'))) {
            document += line + "\n";
            hasContent |= !words.empty() && !words.starts_with('#');
            continue;
        }
        if (hasContent) {
            documents.push_back(Datum::ofText(document, text.gap()));
            documents.back().start = {text.start.file, text.start.line ? text.start.line + firstLine : 0};
        }
        document.clear();
        hasContent = false;
        firstLine = number;
    }
    return documents;
}

} // namespace cutlist::hcl
