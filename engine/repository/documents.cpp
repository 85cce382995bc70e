#include "repository/documents.h"

#include "core/text.h"
#include "formats/kinds/table.h"
#include "formats/text/splitter.h"
#include "formats/text/yaml_writer.h"

#include <algorithm>
#include <optional>

namespace cutlist::repo {
namespace {

/// What the lines of a document in block style say of it.
struct Outline {
    std::string_view apiVersion;
    std::string_view kind;
    std::string_view name;
    std::optional<std::string_view> ns;
    std::size_t metadataBegin = 0; ///< Its first line of fields.
    std::size_t metadataIndent = 0;
};

/// The value of `key: value`, if the line is that. Anything but a bare or simply quoted word gives an empty one.
std::optional<std::string_view> wordAfter(std::string_view line, std::string_view key) {
    if (!line.starts_with(key))
        return std::nullopt;
    std::string_view word = trim(line.substr(key.size(), line.find(" #") - key.size()));
    if (word.size() > 1 && word.front() == word.back() && (word.front() == '"' || word.front() == '\''))
        word = word.substr(1, word.size() - 2);
    return word.find_first_of(" \"'\\&*!|>{[~") == word.npos && word != "null" ? word : std::string_view();
}

/// Empty when only a parser can tell.
std::optional<Outline> outlineOf(std::string_view text) {
    Outline outline;
    bool inMetadata = false;
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
        end = std::min(text.find('\n', begin), text.size());
        if (text[begin] == ' ' && !inMetadata)
            continue;
        const std::string_view line = text.substr(begin, end - begin);
        const std::size_t indent = line.find_first_not_of(" \r");
        if (indent == line.npos || line[indent] == '#')
            continue;
        if (indent == 0) {
            inMetadata = trim(line) == "metadata:";
            outline.apiVersion = wordAfter(line, "apiVersion:").value_or(outline.apiVersion);
            outline.kind = wordAfter(line, "kind:").value_or(outline.kind);
            continue;
        }
        if (outline.metadataIndent == 0) {
            outline.metadataBegin = begin;
            outline.metadataIndent = indent;
        }
        if (indent != outline.metadataIndent)
            continue;
        if (std::string_view("<\"'{?").find(line[indent]) != line.npos)
            return std::nullopt;
        outline.name = wordAfter(line.substr(indent), "name:").value_or(outline.name);
        if (const auto ns = wordAfter(line.substr(indent), "namespace:"))
            outline.ns = ns;
    }
    const bool whole = !outline.apiVersion.empty() && !outline.kind.empty() && !outline.name.empty();
    return whole && outline.ns != "" && !outline.kind.ends_with("List") ? std::optional(outline) : std::nullopt;
}

Document describedAs(Document document, const Value& object) {
    document.apiVersion = object["apiVersion"].text();
    document.kind = object["kind"].text();
    document.name = object["metadata"]["name"].text();
    document.ns = object["metadata"]["namespace"].text();
    return document;
}

} // namespace

bool Document::isOf(std::string_view group, std::string_view ofKind) const {
    return kind == ofKind && apiGroupOf(apiVersion) == group;
}

Value Document::parsed(const std::string& path) const {
    Parsed result = parse({path, text, 0, line});
    return result.documents.empty() ? Value() : std::move(result.documents.front());
}

std::vector<Document> splitDocuments(const SourceFile& file) {
    std::vector<Document> documents;
    Splitter splitter(file.path, Splitter::Lists::KeepWhole, [&](Piece piece) {
        documents.push_back({std::move(piece.text), piece.line});
    });
    splitter.feed(*file.text);
    splitter.finish();
    return documents;
}

std::vector<Document> objectsOf(Document document, const std::string& path) {
    std::vector<Document> objects;
    if (const std::optional<Outline> outline = outlineOf(document.text)) {
        document.apiVersion = outline->apiVersion;
        document.kind = outline->kind;
        document.name = outline->name;
        document.ns = outline->ns.value_or("");
        objects.push_back(std::move(document));
        return objects;
    }
    Value whole = document.parsed(path);
    if (whole.isList() || whole["items"].isList())
        forEachObjectIn(std::move(whole), {}, [&](const Value& item) {
            objects.push_back(describedAs({writeYaml(item), item.span.line}, item));
        });
    else if (!whole.isNull())
        objects.push_back(describedAs(std::move(document), whole));
    return objects;
}

bool fillNamespace(Document& document, const std::string& ns, const std::string& path) {
    if (ns.empty() || !document.ns.empty() || document.kind.empty())
        return false;
    const Kind* kind = findKind(document.apiVersion, document.kind);
    if (kind && kind->scope == Kind::Scope::Cluster)
        return false;
    document.ns = ns;
    if (ns == "default" || isIrrelevantKind(document.apiVersion, document.kind))
        return false;
    if (const std::optional<Outline> outline = outlineOf(document.text)) {
        document.text.insert(outline->metadataBegin,
                             std::string(outline->metadataIndent, ' ') + "namespace: " + writeFlowYaml(ns) + "\n");
        return true;
    }
    Value object = document.parsed(path);
    if (!object["metadata"].isMap())
        return false;
    object.ensure({"metadata", "namespace"}) = ns;
    document.text = writeYaml(object);
    return true;
}

void appendDocument(std::string& stream, const Document& document) {
    if (!document.text.starts_with("---"))
        stream += "---\n";
    stream += document.text;
    if (!stream.ends_with('\n'))
        stream += '\n';
}

} // namespace cutlist::repo
