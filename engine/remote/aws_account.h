#pragma once

#include "catalog/catalog.h"
#include "remote/price_feeds.h"

namespace cutlist {

/// An instance type, and a zone.
using TypeInZone = std::pair<std::string, std::string>;

/// One region as an account sees it, through EC2 and the Price List API. Each call reads every page, and throws
/// RemoteError, also for an empty result, and Cancelled.
class AwsAccount {
public:
    /// `environment` may set AWS_ENDPOINT_URL, or the same for one service.
    AwsAccount(const AwsCaller& caller, AwsSigning keys, std::string region, const Environment& environment);

    /// Without Local Zones, which have prices of their own.
    std::vector<Zone> zones() const;
    std::vector<CatalogType> types() const;
    std::vector<TypeInZone> offerings() const;
    std::map<TypeInZone, double> spotPrices() const;
    Prices onDemandPrices() const;

private:
    struct Page {
        std::vector<Value> rows;
        std::string nextToken;
    };

    std::vector<Value> readPages(std::string_view what,
                                 const std::function<Page(const std::string& token)>& fetch) const;
    std::vector<Value> describe(const std::string& action, const std::string& parameters, const char* listKey) const;
    std::vector<Value> products(const char* tenancy, const char* productFamily) const;
    HttpRequest signedPost(const std::string& url, const std::string& region, const char* service) const;

    const AwsCaller& m_caller;
    AwsSigning m_keys;
    std::string m_region;
    std::string m_pricingRegion;
    std::string m_ec2Url;
    std::string m_pricingUrl;
};

} // namespace cutlist
