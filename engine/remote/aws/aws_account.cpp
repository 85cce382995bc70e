#include "remote/aws/aws_account.h"

#include "cloud/aws/ec2_facts.h"
#include "core/timestamp.h"
#include "formats/text/yaml_writer.h"
#include "remote/url.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cutlist {
namespace {

constexpr std::size_t mostPages = 2000;
constexpr int mostRestarts = 2;
constexpr const char* getProducts = "pricing:GetProducts";

} // namespace

AwsAccount::AwsAccount(const AwsCaller& caller, AwsSigning keys, std::string region, const AwsSettings& settings)
    : m_caller(caller), m_keys(std::move(keys)), m_region(std::move(region)), m_ec2(settings.ec2(m_region)),
      m_pricing(settings.pricing(m_region)), m_authority(settings.authority()) {}

HttpRequest AwsAccount::signedPost(const AwsEndpoint& endpoint, const char* service) const {
    HttpRequest request{
        .method = "POST", .url = endpoint.url, .signing = m_keys, .maxBodyBytes = std::size_t{64} << 20};
    request.tls.authority = m_authority;
    request.signing->region = endpoint.region;
    request.signing->service = service;
    return request;
}

std::vector<Value> AwsAccount::readPages(std::string_view what,
                                         const std::function<Page(const std::string&)>& fetch) const {
    for (int restarts = 0;; ++restarts) {
        std::vector<Value> rows;
        std::set<std::string> tokens;
        try {
            for (std::string token; tokens.insert(token).second && tokens.size() <= mostPages;) {
                m_caller.control().throwIfCancelled();
                Page page = fetch(token);
                std::ranges::move(page.rows, std::back_inserter(rows));
                token = page.nextToken;
                if (token.empty())
                    return rows;
            }
            refuseReply(what, "never reaches its last page");
        } catch (const ExpiredPageToken&) {
            if (restarts == mostRestarts)
                throw;
        }
    }
}

std::vector<Value> AwsAccount::describe(const std::string& action, const std::string& parameters,
                                        const char* listKey) const {
    const std::string what = "ec2:" + action;
    return readPages(what, [&](const std::string& token) {
        HttpRequest request = signedPost(m_ec2, "ec2");
        request.headers = {{"Content-Type", "application/x-www-form-urlencoded; charset=utf-8"}};
        request.body = fmt::format("Action={}&Version=2016-11-15{}{}", action, parameters,
                                   token.empty() ? "" : "&NextToken=" + percentEncode(token));
        Value reply = parseEc2Reply(m_caller.call(request, what), what);
        if (!reply.find(listKey))
            refuseReply(what, "is not what EC2 sends");
        const std::string next = reply["NextToken"].text();
        return Page{std::move(reply.ensure({listKey}).items()), next};
    });
}

std::vector<Zone> AwsAccount::zones() const {
    std::vector<Zone> zones;
    for (const Value& row : describe("DescribeAvailabilityZones", "", "AvailabilityZoneInfo"))
        if (const std::string& kind = row["ZoneType"].text();
            !row["ZoneName"].text().empty() && (kind.empty() || kind == "availability-zone"))
            zones.push_back({row["ZoneName"].text(), row["ZoneId"].text()});
    if (zones.empty())
        refuseReply("ec2:DescribeAvailabilityZones", "has no zones");
    return zones;
}

std::vector<CatalogType> AwsAccount::types() const {
    constexpr const char* what = "ec2:DescribeInstanceTypes";
    std::vector<CatalogType> types;
    for (const Value& row : describe("DescribeInstanceTypes",
                                     "&MaxResults=100&Filter.1.Name=supported-virtualization-type&Filter.1.Value.1=hvm"
                                     "&Filter.2.Name=processor-info.supported-architecture"
                                     "&Filter.2.Value.1=x86_64&Filter.2.Value.2=arm64",
                                     "InstanceTypeSet")) {
        std::optional<CatalogType> type = aws::typeFromEc2(row);
        if (!type)
            refuseReply(what, "has a type without its name, vCPUs or memory");
        types.push_back(std::move(*type));
    }
    if (types.empty())
        refuseReply(what, "has no instance types");
    return types;
}

std::vector<TypeInZone> AwsAccount::offerings() const {
    std::vector<TypeInZone> offerings;
    for (const Value& row : describe("DescribeInstanceTypeOfferings", "&MaxResults=1000&LocationType=availability-zone",
                                     "InstanceTypeOfferingSet"))
        offerings.emplace_back(row["InstanceType"].text(), row["Location"].text());
    if (offerings.empty())
        refuseReply("ec2:DescribeInstanceTypeOfferings", "has no offerings");
    return offerings;
}

std::map<TypeInZone, double> AwsAccount::spotPrices() const {
    const std::string parameters =
        fmt::format("&MaxResults=2000&StartTime={}&ProductDescription.1={}&ProductDescription.2={}",
                    percentEncode(writeTimestamp(secondsNow())), percentEncode("Linux/UNIX"),
                    percentEncode("Linux/UNIX (Amazon VPC)"));
    std::map<TypeInZone, double> prices;
    std::map<TypeInZone, std::string> newest;
    for (const Value& row : describe("DescribeSpotPriceHistory", parameters, "SpotPriceHistorySet")) {
        const auto price = parsePrice(row["SpotPrice"]);
        const TypeInZone key(row["InstanceType"].text(), row["AvailabilityZone"].text());
        if (price && row["ProductDescription"].text().starts_with("Linux/UNIX") &&
            row["Timestamp"].text() >= newest[key]) {
            newest[key] = row["Timestamp"].text();
            prices[key] = *price;
        }
    }
    if (prices.empty())
        refuseReply("ec2:DescribeSpotPriceHistory", "has no prices");
    return prices;
}

std::vector<Value> AwsAccount::products(const char* tenancy, const char* productFamily) const {
    Value filters = Value::list();
    for (const auto& [field, wanted] : {std::pair{"regionCode", m_region.c_str()},
                                        {"serviceCode", "AmazonEC2"},
                                        {"operatingSystem", "Linux"},
                                        {"preInstalledSw", "NA"},
                                        {"capacitystatus", "Used"},
                                        {"marketoption", "OnDemand"},
                                        {"tenancy", tenancy},
                                        {"productFamily", productFamily}})
        filters.append(Value::map({{"Type", "TERM_MATCH"}, {"Field", field}, {"Value", wanted}}));
    return readPages(getProducts, [&](const std::string& token) {
        Value body = Value::map({{"ServiceCode", "AmazonEC2"}, {"MaxResults", 100}, {"Filters", filters}});
        if (!token.empty())
            body.set("NextToken", token);
        HttpRequest request = signedPost(m_pricing, "pricing");
        request.headers = {{"Content-Type", "application/x-amz-json-1.1"},
                           {"X-Amz-Target", "AWSPriceListService.GetProducts"}};
        request.body = writeJson(body);
        const Value reply = parseJsonReply(m_caller.call(request, getProducts), getProducts);
        if (!reply["PriceList"].isList())
            refuseReply(getProducts, "has no price list");
        return Page{reply["PriceList"].items(), reply["NextToken"].text()};
    });
}

Prices AwsAccount::onDemandPrices() const {
    Prices prices;
    for (const auto& [tenancy, family] :
         {std::pair{"Shared", "Compute Instance"}, {"Dedicated", "Compute Instance (bare metal)"}}) {
        for (const Value& text : products(tenancy, family)) {
            const Value product = parseJsonReply(text.text(), getProducts);
            for (const Value::Member& term : product["terms"]["OnDemand"].members())
                for (const Value::Member& dimension : term.value["priceDimensions"].members())
                    if (const auto price = parsePrice(dimension.value["pricePerUnit"]["USD"]))
                        prices.emplace(product["product"]["attributes"]["instanceType"].text(), *price);
        }
    }
    if (prices.empty())
        refuseReply(getProducts, "has no prices for " + m_region);
    return prices;
}

} // namespace cutlist
