#pragma once

#include "catalog/catalog.h"
#include "remote/aws/aws_settings.h"
#include "remote/aws/price_feeds.h"

namespace cutlist {

/// An instance type, and a zone.
using TypeInZone = std::pair<std::string, std::string>;

/// One region as an account sees it, through EC2 and the Price List API. Each call reads every page, and throws
/// RemoteError, also for an empty result, and Cancelled.
class AwsAccount {
public:
    AwsAccount(const AwsCaller& caller, AwsSigning keys, std::string region, const AwsSettings& settings);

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
    HttpRequest signedPost(const AwsEndpoint& endpoint, const char* service) const;

    const AwsCaller& m_caller;
    AwsSigning m_keys;
    std::string m_region;
    AwsEndpoint m_ec2;
    AwsEndpoint m_pricing;
    std::string m_authority;
};

} // namespace cutlist
