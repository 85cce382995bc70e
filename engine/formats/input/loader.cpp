#include "formats/input/loader.h"

#include "formats/reading/relocation.h"
#include "formats/text/splitter.h"

namespace cutlist {
namespace {

void forEachDocument(const SourceFile& file, Splitter::Lists lists, const Control& control,
                     const std::function<void(Piece::Role, Value)>& visit) {
    Anchors anchors;
    std::size_t aliasWeight = 0;
    Splitter splitter(file.path, lists, [&](const Piece& piece) {
        control.report("Reading", static_cast<std::int64_t>(piece.offset), std::ssize(*file.text));
        if (piece.role == Piece::Role::Document || piece.role == Piece::Role::Head)
            anchors.clear();
        Parsed parsed = parse(piece.in(file.path), anchors);
        checkAliasWeight(aliasWeight += parsed.aliasWeight, piece.offset + piece.text.size(), {file.path, piece.line});
        for (auto& [name, anchor] : parsed.anchors)
            anchors[name] = std::move(anchor);
        for (Value& document : parsed.documents)
            visit(piece.role, std::move(document));
    });
    splitter.feed(*file.text);
    splitter.finish();
}

} // namespace

std::vector<Value> loadDocuments(const SourceFile& file, const Control& control) {
    std::vector<Value> documents;
    forEachDocument(file, Splitter::Lists::KeepWhole, control,
                    [&](Piece::Role, Value document) { documents.push_back(std::move(document)); });
    return documents;
}

void forEachObject(const SourceFile& file, const std::function<void(Value)>& visit, const Control& control) {
    Value head;
    forEachDocument(file, Splitter::Lists::Split, control, [&](Piece::Role role, Value document) {
        if (role != Piece::Role::Item)
            head = role == Piece::Role::Head ? document : Value();
        if (role == Piece::Role::Document || role == Piece::Role::Item)
            forEachObjectIn(std::move(document), head, visit);
    });
}

void forEachPlacedObject(const SourceFile& file, const std::function<void(Value)>& visit, const Control& control) {
    const auto visitPlaced = [&](Value object) {
        if (putInPlace(object, file.provenance.get()))
            visit(std::move(object));
    };
    forEachObject(file, visitPlaced, control);
}

} // namespace cutlist
