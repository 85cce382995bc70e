#include "catalog/store.h"
#include "formats/tables/catalog_import.h"
#include "formats/tables/own_catalog.h"
#include "options.h"
#include "remote/aws/price_refresh.h"
#include "report/catalog_report.h"

namespace cutlist::cli {
namespace {

Option regionOption(std::string help) {
    return {.name = "--region", .value = "REGION", .help = std::move(help), .repeatable = true};
}

Option toOption() {
    return {"--to", "DIR", "Write to this folder, for --catalog, and not to your own data folder"};
}

std::vector<Catalog> loadRegions(const Invocation& call) {
    const std::string folder = call.value("--catalog");
    std::vector<Catalog> catalogs;
    for (const std::string& region : call.has("--region") ? call.values("--region") : listRegions(folder))
        catalogs.push_back(loadRegion(folder, region));
    return catalogs;
}

Exit save(Invocation& call, std::vector<Catalog> catalogs) {
    for (Catalog& catalog : catalogs)
        catalog.path = saveRegion(call.value("--to"), catalog);
    call.print(report::catalogReport(catalogs));
    return Exit::Done;
}

Exit list(Invocation& call) {
    call.print(report::catalogReport(loadRegions(call)));
    return Exit::Done;
}

Provenance provenanceOption(const Invocation& call, const std::string& kind) {
    const std::string date = "--" + kind + "-date";
    return {call.value("--" + kind + "-source"), call.value(call.has(date) ? date : "--date")};
}

Exit importAws(Invocation& call) {
    for (const char* option : {"--instance-types", "--prices", "--network"})
        if (!call.has(option))
            throw UsageError(std::string(option) + " is missing",
                             "give --instance-types, --prices and --network for AWS, or else a CSV file of your own");
    return save(call, importAwsFiles({call.value("--instance-types"), call.value("--prices"), call.value("--network"),
                                      call.value("--interruptions"), provenanceOption(call, "types"),
                                      provenanceOption(call, "on-demand"), provenanceOption(call, "spot"),
                                      provenanceOption(call, "interruptions"), call.values("--region")}));
}

Exit importFiles(Invocation& call) {
    if (call.operands().empty())
        return importAws(call);
    for (const char* option : {"--instance-types", "--prices", "--network", "--interruptions"})
        if (call.has(option))
            throw UsageError(std::string(option) + " does not go with a CSV file of your own", "give one or the other");
    OwnCatalogs own =
        importOwnCatalogs(call.operands().front(), call.value("--region"), provenanceOption(call, "on-demand"));
    call.tell(own.findings);
    return save(call, std::move(own.catalogs));
}

Exit refresh(Invocation& call) {
    RefreshRequest request{.regions = call.values("--region"),
                           .account = call.has("--account") || call.has("--profile"),
                           .profile = call.value("--profile"),
                           .folder = call.value("--to"),
                           .feedUrl = call.value("--feed-url"),
                           .environment = currentEnvironment()};
    if (request.regions.empty())
        request.regions = {Scenario().region};
    RefreshResult result = refreshCatalogs(request, *makeHttpTransport(), call.control());
    std::vector<Catalog> catalogs;
    for (RefreshedRegion& region : result.regions) {
        call.tell(describe(region));
        catalogs.push_back(std::move(region.catalog));
    }
    call.tell(result.findings);
    call.print(report::catalogReport(catalogs));
    return Exit::Done;
}

Options importOptions() {
    Options options{
        {"--instance-types", "FILE", "AWS: what `aws ec2 describe-instance-types` prints"},
        {"--prices", "FILE", "AWS: a CSV of zones and prices"},
        {"--network", "FILE", "AWS: a CSV of bandwidths and pod interfaces"},
        {"--interruptions", "FILE", "AWS: a CSV of spot interruption bands"},
        toOption(),
        regionOption("AWS: import only this region. Your own CSV: the region of rows that name none"),
        {"--date", "DATE", "When the figures were current, as 2026-08-09 or 2026-08"},
    };
    for (const auto& [kind, figures] : {std::pair<std::string, std::string>{"types", "instance types"},
                                        {"on-demand", "on-demand prices"},
                                        {"spot", "spot prices"},
                                        {"interruptions", "interruption bands"}}) {
        options.push_back({"--" + kind + "-date", "DATE", "The date of the " + figures + " alone"});
        options.push_back({"--" + kind + "-source", "TEXT", "Whom to credit for the " + figures});
    }
    return options;
}

} // namespace

Commands catalogCommands() {
    const Options refreshOptions{
        regionOption("The region to refresh; us-east-1 unless given"),
        {"--account", "", "Ask your AWS account: new types, its own zones, and spot prices for each zone"},
        {"--profile", "NAME", "The same, with this AWS profile"},
        {"--feed-url", "URL", "Fetch the public feeds from this mirror; also CUTLIST_FEED_URL"},
        toOption(),
    };
    Option pinTo = toOption();
    pinTo.help = "The folder to write, for --catalog";
    pinTo.required = true;
    return {
        {.name = "catalog", .summary = "List, import and refresh instance types and prices"},
        {"catalog list",
         "Show the installed regions, and the source and age of their prices",
         {},
         outputOptions() + catalogOptions() + Options{regionOption("Show only this region")},
         list},
        {"catalog refresh", "Fetch current prices from AWS", {}, refreshOptions + outputOptions(), refresh},
        {"catalog import",
         "Make a catalog from AWS's figures, or from a CSV of your own hardware",
         {"FILE", "A CSV of your own instance types, zones and prices", 0, 1},
         importOptions() + outputOptions(),
         importFiles},
        {"catalog pin",
         "Copy the catalogs in use to a folder, so that later plans can use the same prices",
         {},
         Options{pinTo, regionOption("Copy only this region")} + catalogOptions() + outputOptions(),
         [](Invocation& call) { return save(call, loadRegions(call)); }},
    };
}

} // namespace cutlist::cli
