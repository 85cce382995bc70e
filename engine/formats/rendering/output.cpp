#include "formats/rendering/output.h"

#include "core/text.h"
#include "formats/rendering/file_set.h"
#include "formats/text/yaml_writer.h"

#include <algorithm>
#include <utility>

namespace cutlist {
namespace {

/// With its line break.
std::string_view lineFrom(std::string_view text, std::size_t start) {
    const std::size_t end = text.find('\n', start);
    return text.substr(start, end == text.npos ? end : end + 1 - start);
}

std::vector<std::string> printedDocuments(std::string_view output) {
    std::vector<std::string> documents;
    std::string document;
    bool hasContent = false;
    const auto finish = [&] {
        if (std::exchange(hasContent, false))
            documents.push_back(document.ends_with('\n') ? document : document + "\n");
        document.clear();
    };
    for (std::size_t at = 0; at < output.size();) {
        const std::string_view line = lineFrom(output, at);
        at += line.size();
        if (line.starts_with("---") && trim(line.substr(3, 1)).empty()) {
            finish();
            continue;
        }
        document += line;
        const std::string_view words = trim(line);
        // Helm 4 says on its output which chart it pulled.
        hasContent |=
            !words.empty() && !words.starts_with('#') && !line.starts_with("Pulled: ") && !line.starts_with("Digest: ");
    }
    finish();
    return documents;
}

/// kustomize's output has one form: sorted keys, two spaces to a level.
std::string takeOrigin(std::string& text) {
    constexpr std::string_view annotations = "\n  annotations:";
    constexpr std::string_view key = "\n    config.kubernetes.io/origin: |\n";
    const std::size_t start = text.find(key, text.find("\nmetadata:\n"));
    if (start == text.npos)
        return {};
    std::size_t end = start + key.size();
    while (lineFrom(text, end).starts_with("      "))
        end += lineFrom(text, end).size();
    const Value origin = firstDocumentOf("origin", text.substr(start + key.size(), end - start - key.size()));
    const bool isOnlyOne =
        std::string_view(text).substr(0, start).ends_with(annotations) && !lineFrom(text, end).starts_with("    ");
    const std::size_t from = (isOnlyOne ? start - annotations.size() : start) + 1;
    text.erase(from, end - from);
    return origin.find("repo") ? "" : origin[origin.find("path") ? "path" : "configuredIn"].text();
}

/// Whether it is a Secret, or a List with one.
bool emptySecretsIn(Value& object) {
    if (object["kind"].text() == "Secret") {
        Value metadata = Value::map();
        for (const char* key : {"name", "namespace", "labels"})
            if (const Value* field = object["metadata"].find(key))
                metadata.set(key, *field);
        object = Value::map({{"apiVersion", object["apiVersion"]}, {"kind", "Secret"}, {"metadata", metadata}});
        return true;
    }
    if (!object["items"].isList())
        return false;
    bool found = false;
    const bool holdsOnlySecrets = object["kind"].text() == "SecretList";
    for (Value& item : object.ensure({"items"}).items()) {
        if (holdsOnlySecrets && item.isMap())
            item.set("kind", "Secret");
        found |= emptySecretsIn(item);
    }
    return found;
}

} // namespace

std::vector<RenderedObject> objectsFromHelm(std::string_view output) {
    constexpr std::string_view comment = "# Source: ";
    std::vector<RenderedObject> objects;
    for (std::string& text : printedDocuments(output)) {
        const std::string_view first = lineFrom(text, 0);
        std::string file(first.starts_with(comment) ? trim(first.substr(first.find('/') + 1)) : "");
        objects.push_back({std::move(text), std::move(file)});
    }
    return objects;
}

std::vector<RenderedObject> objectsFromKustomize(std::string_view output) {
    std::vector<RenderedObject> objects;
    for (std::string& text : printedDocuments(output)) {
        std::string file = takeOrigin(text);
        objects.push_back({std::move(text), std::move(file)});
    }
    return objects;
}

void emptySecrets(std::vector<RenderedObject>& objects) {
    for (RenderedObject& object : objects) {
        if (object.text.find("Secret") == object.text.npos)
            continue;
        try {
            if (Value value = firstDocumentOf(object.file, object.text); emptySecretsIn(value))
                object.text = writeYaml(value);
        } catch (const InputError&) {
            // Any other broken object stays, for the reader to report.
            if (std::ranges::any_of(split(object.text, '\n'),
                                    [](const std::string& line) { return globMatches("kind:*Secret*", line); }))
                object.text.clear();
        }
    }
    std::erase_if(objects, [](const RenderedObject& object) { return object.text.empty(); });
}

Omission omissionOf(const InputError& error) {
    const Finding& finding = error.finding();
    const bool namesFile = !finding.location.file.empty();
    return {namesFile
                ? finding.location.file + (finding.location.line ? ":" + std::to_string(finding.location.line) : "") +
                      ": " + finding.message
                : finding.message,
            finding.remedy};
}

Rendered failedRender(std::string reason, std::string remedy) {
    return {.omissions = {{std::move(reason), std::move(remedy)}}};
}

} // namespace cutlist
