#pragma once

#include "core/value.h"
#include "formats/input/source.h"

// Objects as text. Most are only passed on to be read, so following a repository parses as few as it can.
namespace cutlist::repo {

struct Document {
    std::string text;
    int line = 1; ///< Where the text starts in its file.
    std::string apiVersion = {};
    std::string kind = {}; ///< Empty for what is no object.
    std::string name = {};
    std::string ns = {}; ///< As stated.

    bool isOf(std::string_view group, std::string_view ofKind) const;
    /// Throws InputError, at `path`.
    Value parsed(const std::string& path) const;
};

/// The documents of a file, with nothing but their text and line. Throws InputError.
std::vector<Document> splitDocuments(const SourceFile& file);

/// The objects of a document, with their kind and name: itself, or the items of a List. Throws InputError.
std::vector<Document> objectsOf(Document document, const std::string& path);

/// Puts an object that states no namespace into this one, unless its kind has none. Whether that changed it.
bool fillNamespace(Document& document, const std::string& ns, const std::string& path);

/// Adds it to a stream of documents.
void appendDocument(std::string& stream, const Document& document);

} // namespace cutlist::repo
