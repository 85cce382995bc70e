// libFuzzer's entry to each of our parsers. CUTLIST_FUZZ names the one to run. Only InputError may come out.
#include "catalog/catalog_file.h"
#include "cloud/gpu_products.h"
#include "core/quantity.h"
#include "core/temporary_folder.h"
#include "formats/input/loader.h"
#include "formats/tables/own_catalog.h"
#include "formats/terraform/terraform.h"
#include "formats/text/splitter.h"
#include "formats/timeline/job_log.h"
#include "formats/timeline/series_file.h"
#include "model/resource_ranges.h"

#include <cstdlib>
#include <fstream>

using namespace cutlist;

namespace {

void require(bool holds) {
    if (!holds)
        std::abort();
}

template <typename Work>
void allowRefusal(Work work) {
    try {
        work();
    } catch (const InputError& error) {
        require(!error.finding().message.empty());
    }
}

void checkSpans(const Value& value, std::size_t size) {
    require(value.span.begin <= value.span.end && value.span.end <= size);
    for (const Value& item : value.items())
        checkSpans(item, size);
    for (const Value::Member& member : value.members())
        checkSpans(member.value, size);
}

void loader(std::string_view bytes) {
    const SourceFile file = decodeSource("fuzz.yaml", std::string(bytes));
    encodeSource(file);
    forEachObject(file, [&](const Value& object) { checkSpans(object, file.text->size()); });
}

/// Behind an item so large that the List is cut into pieces.
void lists(std::string_view bytes) {
    static const std::string filler(300'000, 'x');
    const char* start = bytes.size() % 2 ? "items:\n- \"" : "{\"items\": [\"";
    Splitter splitter("fuzz", Splitter::Lists::Split, [](const Piece& piece) {
        if (piece.text.size() < filler.size())
            parse(piece.in("fuzz"));
    });
    splitter.feed(start + filler + "\"");
    splitter.feed(bytes.substr(0, bytes.size() / 2));
    splitter.feed(bytes.substr(bytes.size() / 2));
    splitter.finish();
}

void quantities(std::string_view text) {
    for (const char* resource : {"cpu", "memory"})
        if (const auto amount = parseQuantity(resource, text))
            require(parseQuantity(resource, writeQuantity(resource, *amount)) == amount);
}

void ranges(std::string_view text) {
    allowRefusal([&] { parseCountRange(text); });
    allowRefusal([&] { parseSizeRange(text); });
    allowRefusal([&] { parseCpuRange(text); });
    parseGpuRange(text);
}

void catalog(std::string_view text) {
    writeCatalog(readCatalog(text, "fuzz.catalog"));
}

void prices(std::string_view bytes) {
    readOwnCatalogs(decodeSource("fuzz.csv", std::string(bytes)), "fuzz", {});
}

/// As a module, which may read itself as a template, or else as a state.
void terraform(std::string_view text) {
    static const TemporaryFolder folder;
    if (isTerraformJson(text)) {
        readTerraformJson("fuzz.json", text);
        return;
    }
    std::ofstream(folder.path() / "main.tf", std::ios::binary) << text;
    for (const Unread& unread : readTerraform({folder.path(), folder.path()}).unread)
        require(!unread.reason.empty() && !unread.remedy.empty());
}

void series(std::string_view bytes) {
    seriesFor(readSeriesFile(decodeSource("fuzz.csv", std::string(bytes)), DateOrder::Unstated), {}, "shop/web", "");
}

void jobs(std::string_view bytes) {
    readJobLog(decodeSource("fuzz.csv", std::string(bytes)), {}, {.span = limit::replaySpan});
}

void selectors(std::string_view text) {
    const DeviceSelector selector{std::string(text)};
    const bool matches = selector.matches(gpuProducts().front().device);
    require(matches || selector.problem().empty());
    selector.valuesAskedOf("productName");
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::map<std::string, void (*)(std::string_view)> targets = {
        {"loader", loader},   {"lists", lists},        {"quantities", quantities}, {"ranges", ranges},
        {"catalog", catalog}, {"prices", prices},      {"terraform", terraform},   {"series", series},
        {"jobs", jobs},       {"selectors", selectors}};
    static const char* name = std::getenv("CUTLIST_FUZZ");
    allowRefusal([&] { targets.at(name ? name : "loader")({reinterpret_cast<const char*>(data), size}); });
    return 0;
}
