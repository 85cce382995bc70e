#include "remote/aws/aws_settings.h"

#include "core/files.h"
#include "core/finding.h"
#include "core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace cutlist {
namespace {

constexpr std::size_t maxProfileBytes = std::size_t{32} << 20;

struct Partition {
    std::string_view regionPrefix;
    std::string_view domain;
    std::string_view dualStackDomain; ///< Empty where none is known.
    std::string_view pricingRegion;
};

/// The first whose prefix fits counts. The last three are one partition, by its nearest Price List API.
constexpr Partition partitions[] = {
    {"us-iso-", "c2s.ic.gov", "", "us-iso-east-1"},        {"us-isob-", "sc2s.sgov.gov", "", "us-isob-east-1"},
    {"us-isof-", "csp.hci.ic.gov", "", "us-isof-south-1"}, {"eu-isoe-", "cloud.adc-e.uk", "", "eu-isoe-west-1"},
    {"ap-", "amazonaws.com", "api.aws", "ap-south-1"},     {"eu-", "amazonaws.com", "api.aws", "eu-central-1"},
    {"", "amazonaws.com", "api.aws", "us-east-1"}};

const Partition& partitionOf(std::string_view region) {
    return *std::ranges::find_if(partitions,
                                 [&](const Partition& each) { return region.starts_with(each.regionPrefix); });
}

std::string configPath(const Environment& environment) {
    const std::string home = variableOf(environment, "HOME");
    const std::string named = variableOf(environment, "AWS_CONFIG_FILE");
    if (named.empty())
        return home.empty() ? "" : home + "/.aws/config";
    return named.starts_with("~/") ? home + named.substr(1) : named;
}

/// `[profile "a b"]` is "profile a b".
std::string sectionName(std::string_view line) {
    std::string name(trim(line.substr(1, line.rfind(']') - 1)));
    std::erase(name, '"');
    const std::size_t gap = name.find_first_of(" \t");
    return gap == std::string::npos ? name : name.substr(0, gap) + " " + std::string(trim(name.substr(gap)));
}

/// INI, with AWS's addition: a key with no value holds the keys that are indented under it.
Value parseConfig(const std::string& text) {
    Value sections;
    std::string section;
    std::string parent;
    std::size_t parentIndent = 0;
    for (const std::string& raw : split(text, '\n')) {
        const std::string_view line = trim(raw);
        if (line.starts_with('[')) {
            section = sectionName(line);
            parent.clear();
            continue;
        }
        const std::size_t equals = line.find_first_of("=:");
        if (equals == std::string_view::npos || line.starts_with('#') || line.starts_with(';'))
            continue;
        const std::string key = lowerCase(trim(line.substr(0, equals)));
        const std::string value(trim(line.substr(equals + 1)));
        const std::size_t indent = raw.find_first_not_of(" \t");
        if (!parent.empty() && indent > parentIndent) {
            sections.ensure({section, parent, key}) = value;
            continue;
        }
        sections.ensure({section, key}) = value.empty() ? Value::map() : Value(value);
        parent = value.empty() ? key : "";
        parentIndent = indent;
    }
    return sections;
}

} // namespace

AwsSettings::AwsSettings(const std::string& profile, Environment environment)
    : m_environment(std::move(environment)), m_path(configPath(m_environment)) {
    if (std::error_code error; std::filesystem::is_regular_file(m_path, error))
        m_sections = parseConfig(readFile(m_path, maxProfileBytes));
    std::string name = profile;
    for (const char* variable : {"AWS_PROFILE", "AWS_DEFAULT_PROFILE"})
        if (name.empty())
            name = variableOf(m_environment, variable);
    if (name.empty())
        name = "default";
    m_profile = m_sections[name == "default" && !m_sections.find("profile default") ? name : "profile " + name];
}

std::string AwsSettings::setting(const char* variable, const char* key) const {
    const std::string value = variableOf(m_environment, variable);
    return value.empty() ? m_profile[key].text() : value;
}

bool AwsSettings::isOn(const char* variable, const char* key) const {
    return lowerCase(setting(variable, key)) == "true";
}

std::string AwsSettings::configuredUrl(const std::string& service) const {
    if (isOn("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", "ignore_configured_endpoint_urls"))
        return {};
    for (const std::string& variable : {"AWS_ENDPOINT_URL_" + service, std::string("AWS_ENDPOINT_URL")})
        if (std::string url = variableOf(m_environment, variable); !url.empty())
            return url;
    const std::string& services = m_profile["services"].text();
    if (!services.empty() && !m_sections.find("services " + services))
        throw InputError({m_path},
                         fmt::format("the profile names the services \"{}\", which are not defined", services),
                         fmt::format("add a section [services {}], or remove the setting", services));
    const std::string& url = m_sections["services " + services][lowerCase(service)]["endpoint_url"].text();
    return url.empty() ? m_profile["endpoint_url"].text() : url;
}

AwsEndpoint AwsSettings::endpoint(const std::string& service, std::string host, const std::string& region) const {
    if (const std::string url = configuredUrl(service); !url.empty())
        return {url.ends_with('/') ? url : url + "/", region};
    const Partition& partition = partitionOf(region);
    const bool dualStack = isOn("AWS_USE_DUALSTACK_ENDPOINT", "use_dualstack_endpoint");
    if (dualStack && partition.dualStackDomain.empty())
        throw InputError({}, fmt::format("no dual-stack address is known for {}", region),
                         "turn AWS_USE_DUALSTACK_ENDPOINT off, or give the address in AWS_ENDPOINT_URL_" + service);
    // GovCloud's usual address is its FIPS one.
    if (isOn("AWS_USE_FIPS_ENDPOINT", "use_fips_endpoint") && (dualStack || !region.starts_with("us-gov-")))
        host += "-fips";
    return {fmt::format("https://{}.{}.{}/", host, region, dualStack ? partition.dualStackDomain : partition.domain),
            region};
}

AwsEndpoint AwsSettings::ec2(const std::string& region) const {
    return endpoint("EC2", "ec2", region);
}

AwsEndpoint AwsSettings::pricing(const std::string& region) const {
    return endpoint("PRICING", "api.pricing", std::string(partitionOf(region).pricingRegion));
}

std::string AwsSettings::authority() const {
    const std::string path = setting("AWS_CA_BUNDLE", "ca_bundle");
    if (path.empty())
        return {};
    constexpr const char* remedy = "check AWS_CA_BUNDLE, or the profile's ca_bundle";
    std::string pem;
    try {
        pem = readFile(path, maxProfileBytes);
    } catch (const InputError& error) {
        throw InputError({path}, error.finding().message, remedy);
    }
    if (pem.find("-----BEGIN") == std::string::npos)
        throw InputError({path}, "this bundle holds no certificate", remedy);
    return pem;
}

} // namespace cutlist
