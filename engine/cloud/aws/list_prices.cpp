#include "cloud/aws/list_prices.h"

#include "cloud/aws/volumes.h"
#include "core/text.h"

#include <algorithm>
#include <span>

namespace cutlist::aws {
namespace {

/// A month, for each GiB of a type, and then for each provisioned IOPS or MiB/s.
struct VolumePrices {
    std::string_view region;
    double gp3, gp2, io1, st1, sc1, standard;
    double gp3Iops, gp3Throughput, io1Iops;
};

/// AWS's price list of 2022-02-10, as saved by cloudkeep-io/ebs-pricing (MIT).
constexpr VolumePrices volumePrices[] = {
    {"af-south-1", 0.1047, 0.1309, 0.16422, 0.0595, 0.019992, 0.06545, 0.0065, 0.0524, 0.08568},
    {"ap-east-1", 0.1056, 0.132, 0.1518, 0.0594, 0.0198, 0.088, 0.0066, 0.0528, 0.0792},
    {"ap-northeast-1", 0.096, 0.12, 0.142, 0.054, 0.018, 0.08, 0.006, 0.048, 0.074},
    {"ap-northeast-2", 0.0912, 0.114, 0.1278, 0.051, 0.0174, 0.08, 0.0057, 0.0456, 0.0666},
    {"ap-northeast-3", 0.096, 0.12, 0.142, 0.054, 0.018, 0.08, 0.006, 0.048, 0.074},
    {"ap-south-1", 0.0912, 0.114, 0.131, 0.051, 0.0174, 0.08, 0.0057, 0.0456, 0.068},
    {"ap-southeast-1", 0.096, 0.12, 0.138, 0.054, 0.018, 0.08, 0.006, 0.048, 0.072},
    {"ap-southeast-2", 0.096, 0.12, 0.138, 0.054, 0.018, 0.08, 0.006, 0.048, 0.072},
    {"ap-southeast-3", 0.096, 0.12, 0.138, 0.054, 0.018, 0.08, 0.006, 0.048, 0.072},
    {"ca-central-1", 0.088, 0.11, 0.138, 0.05, 0.0168, 0.055, 0.0055, 0.044, 0.072},
    {"eu-central-1", 0.0952, 0.119, 0.149, 0.054, 0.018, 0.059, 0.006, 0.0476, 0.078},
    {"eu-north-1", 0.0836, 0.1045, 0.1311, 0.0475, 0.01596, 0.05225, 0.0052, 0.0418, 0.0684},
    {"eu-south-1", 0.0924, 0.1155, 0.1449, 0.0525, 0.01764, 0.05775, 0.0058, 0.0462, 0.0756},
    {"eu-west-1", 0.088, 0.11, 0.138, 0.05, 0.0168, 0.055, 0.0055, 0.044, 0.072},
    {"eu-west-2", 0.0928, 0.116, 0.145, 0.053, 0.0174, 0.058, 0.0058, 0.0464, 0.076},
    {"eu-west-3", 0.0928, 0.116, 0.145, 0.053, 0.0174, 0.058, 0.0058, 0.0464, 0.076},
    {"me-south-1", 0.0968, 0.121, 0.1518, 0.055, 0.01848, 0.0605, 0.0061, 0.0484, 0.0792},
    {"sa-east-1", 0.152, 0.19, 0.238, 0.086, 0.0288, 0.12, 0.0095, 0.076, 0.091},
    {"us-east-1", 0.08, 0.1, 0.125, 0.045, 0.015, 0.05, 0.005, 0.04, 0.065},
    {"us-east-2", 0.08, 0.1, 0.125, 0.045, 0.015, 0.05, 0.005, 0.04, 0.065},
    {"us-west-1", 0.096, 0.12, 0.138, 0.054, 0.018, 0.08, 0.006, 0.048, 0.072},
    {"us-west-2", 0.08, 0.1, 0.125, 0.045, 0.015, 0.05, 0.005, 0.04, 0.065},
};

/// Regions that are newer than that list, each with a neighbour.
constexpr std::pair<std::string_view, std::string_view> neighbours[] = {
    {"ap-south-2", "ap-south-1"},   {"ap-southeast-4", "ap-southeast-2"}, {"ap-southeast-5", "ap-southeast-1"},
    {"ca-west-1", "ca-central-1"},  {"eu-central-2", "eu-central-1"},     {"eu-south-2", "eu-west-1"},
    {"il-central-1", "me-south-1"}, {"me-central-1", "me-south-1"},
};

struct Rate {
    std::string_view types; ///< A glob.
    double value = 0;
};

/// The T sizes are derived from AWS's spot feed of 2026-08-09; the rest is from the EC2 user guide.
constexpr Rate windowsRates[] = {{"t*.nano", 0.0023},    {"t*.micro", 0.0046}, {"t*.small", 0.0092},
                                 {"t*.medium", 0.0092},  {"t*.large", 0.0138}, {"t*.xlarge", 0.0184},
                                 {"t*.2xlarge", 0.0184}, {"*", 0.046}};

/// AWS cut the fee for accelerated types on 2026-07-01.
constexpr Rate autoModeRates[] = {{"g*", 7.8}, {"p*", 4.8}, {"trn*", 4.8}, {"*", usualAutoModeFeePercent}};

/// The end of standard support by minor version, from EKS's release calendar as of 2026-04.
constexpr std::pair<int, std::string_view> supportEnds[] = {
    {31, "2025-11-26"}, {32, "2026-03-23"}, {33, "2026-07-29"}, {34, "2026-12-02"}, {35, "2027-03-27"}};

double rateOf(std::span<const Rate> rates, std::string_view instanceType) {
    return std::ranges::find_if(rates, [&](const Rate& rate) { return globMatches(rate.types, instanceType); })->value;
}

double above(std::int64_t amount, std::int64_t included) {
    return static_cast<double>(std::max<std::int64_t>(amount - included, 0));
}

} // namespace

std::string_view volumePriceRegion(std::string_view region) {
    for (const VolumePrices& prices : volumePrices)
        if (prices.region == region)
            return prices.region;
    for (const auto& [newer, neighbour] : neighbours)
        if (newer == region)
            return neighbour;
    return "us-east-1";
}

double volumePerMonth(const BlockDevice& volume, std::string_view region) {
    const VolumePrices& prices = *std::ranges::find(volumePrices, volumePriceRegion(region), &VolumePrices::region);
    const std::string& type = volume.volumeType;
    const double size = billedGibibytes(volume);
    if (type == "io1" || type == "io2")
        return size * prices.io1 + above(volume.iops, 0) * prices.io1Iops;
    for (const auto& [name, price] :
         {std::pair{"gp2", prices.gp2}, {"st1", prices.st1}, {"sc1", prices.sc1}, {"standard", prices.standard}})
        if (type == name)
            return size * price;
    return size * prices.gp3 + above(volume.iops, 3000) * prices.gp3Iops +
           above(volume.throughput, 125) * prices.gp3Throughput;
}

double windowsPerVcpuHour(std::string_view instanceType) {
    return rateOf(windowsRates, instanceType);
}

double autoModeFeePercent(std::string_view instanceType) {
    return rateOf(autoModeRates, instanceType);
}

bool isInExtendedSupport(std::string_view version, std::string_view date) {
    const auto minor = version.starts_with("1.") ? parseInteger(version.substr(2)) : std::nullopt;
    return minor &&
           std::ranges::any_of(supportEnds, [&](const auto& end) { return *minor <= end.first && end.second <= date; });
}

} // namespace cutlist::aws
