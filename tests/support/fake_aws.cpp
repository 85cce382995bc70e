#include "support/fake_aws.h"

#include <fmt/core.h>

namespace cutlist::test {
namespace {

/// It needs percent-encoding.
constexpr const char* pageToken = "page+2/==";

std::string element(std::string_view name, std::string_view content) {
    return fmt::format("<{0}>{1}</{0}>", name, content);
}

std::string item(std::initializer_list<std::pair<std::string_view, std::string_view>> fields) {
    std::string content;
    for (const auto& [name, value] : fields)
        content += element(name, value);
    return element("item", content);
}

std::string typeItem(std::string_view name, std::string_view mebibytes) {
    return item({{"instanceType", name},
                 {"supportedUsageClasses", "<item>on-demand</item><item>spot</item>"},
                 {"hypervisor", "nitro"},
                 {"processorInfo", element("supportedArchitectures", "<item>x86_64</item>")},
                 {"vCpuInfo", element("defaultVCpus", "2")},
                 {"memoryInfo", element("sizeInMiB", mebibytes)},
                 {"networkInfo", element("networkCards", item({{"maximumNetworkInterfaces", "3"}})) +
                                     element("ipv4AddressesPerInterface", "10")}});
}

std::string spotItem(std::string_view type, std::string_view zone, std::string_view price, std::string_view hour) {
    return item({{"instanceType", type},
                 {"availabilityZone", zone},
                 {"productDescription", "Linux/UNIX"},
                 {"spotPrice", price},
                 {"timestamp", fmt::format("2030-01-02T{}:00:00.000Z", hour)}});
}

std::string ec2Content(const ReceivedRequest& request) {
    const std::string action = request.parameter("Action");
    const auto zone = [](const char* name, const char* id, const char* kind) {
        return item({{"zoneName", name}, {"zoneId", id}, {"zoneType", kind}});
    };
    if (action == "DescribeAvailabilityZones")
        return element("availabilityZoneInfo", zone("us-east-1b", "use1-az1", "availability-zone") +
                                                   zone("us-east-1a", "use1-az6", "availability-zone") +
                                                   zone("us-east-1-atl-1a", "use1-atl1-az1", "local-zone"));
    if (action == "DescribeInstanceTypes" && request.parameter("NextToken") == pageToken)
        return element("instanceTypeSet", typeItem("m99.large", "16384"));
    if (action == "DescribeInstanceTypes")
        return element("instanceTypeSet", typeItem("m5.large", "8192")) + element("nextToken", pageToken);
    if (action == "DescribeSpotPriceHistory")
        return "<nextToken/>" + element("spotPriceHistorySet", spotItem("m5.large", "us-east-1a", "0.031", "09") +
                                                                   spotItem("m5.large", "us-east-1a", "0.099", "08") +
                                                                   spotItem("m5.large", "us-east-1b", "0.042", "08") +
                                                                   spotItem("m99.large", "us-east-1b", "0.07", "08"));
    std::string offerings;
    for (const char* type : {"m5.large", "c5.large", "m99.large"})
        for (const char* location : {"us-east-1a", "us-east-1b", "us-east-1-atl-1a"})
            offerings += item({{"instanceType", type}, {"location", location}});
    return element("instanceTypeOfferingSet", offerings);
}

/// JSON inside a JSON string.
std::string product(const std::string& type, const std::string& price) {
    return R"("{\"product\": {\"attributes\": {\"instanceType\": \")" + type +
           R"(\"}}, \"terms\": {\"OnDemand\": {\"a\": {\"priceDimensions\": {\"b\": {\"pricePerUnit\": {\"USD\": \")" +
           price + R"(\"}}}}}}}")";
}

std::string products(const std::string& body) {
    if (body.find("Dedicated") != std::string::npos)
        return R"({"PriceList": []})";
    if (body.find(pageToken) != std::string::npos)
        return R"({"PriceList": [)" + product("m99.large", "0.2000") + "," + product("c5.large", "0.0000") + "]}";
    return R"({"NextToken": ")" + std::string(pageToken) + R"(", "PriceList": [)" + product("m5.large", "0.1000") +
           "]}";
}

} // namespace

std::string awsCallOf(const ReceivedRequest& request) {
    if (request.method == "POST")
        return request.header("x-amz-target").empty() ? request.parameter("Action") : "GetProducts";
    const std::string path = request.path();
    if (path.ends_with("/US%20East%20%28N.%20Virginia%29/Linux/index.json"))
        return "on-demand";
    if (path.ends_with("/locations.json"))
        return "locations";
    return path == "/spot.json" ? "spot" : path == "/spot-advisor-data.json" ? "advisor" : "";
}

Reply answerAsAws(const ReceivedRequest& request) {
    const std::string call = awsCallOf(request);
    if (call == "locations")
        return {.body = R"json({"US East (N. Virginia)": {"code": "us-east-1", "label": "Virginia"}})json"};
    if (call == "on-demand")
        return {.body = R"json({"manifest": {"hawkFilePublicationDate": "2030-01-02T03:04:05Z"},
            "regions": {"US East (N. Virginia)": {"a": {"Instance Type": "m5.large", "price": "0.5000000000"},
                                                  "b": {"Instance Type": "m99.large", "price": "0.2000000000"}}}})json",
                .gzip = true};
    if (call == "spot")
        return {.body = R"({"config": {"regions": [{"region": "us-east-1", "instanceTypes": [{"sizes": [
            {"size": "c5.large", "valueColumns": [{"name": "linux", "prices": {"USD": "N/A*"}}]},
            {"size": "m5.large", "valueColumns": [{"name": "mswin", "prices": {"USD": "0.9"}},
                                                  {"name": "linux", "prices": {"USD": "0.25"}}]}]}]}]}})"};
    if (call == "advisor")
        return {.body = R"({"ranges": [{"index": 0, "label": "<5%"}, {"index": 3, "label": "15-20%", "max": 22}],
                            "spot_advisor": {"us-east-1": {"Linux": {"m5.large": {"s": 50, "r": 3}}}}})"};
    if (call == "GetProducts")
        return {.body = products(request.body)};
    if (call.empty())
        return {.status = 404};
    return {.body = element(call + "Response", ec2Content(request))};
}

} // namespace cutlist::test
