#pragma once

#include "core/process.h"
#include "core/value.h"

namespace cutlist {

struct AwsEndpoint {
    std::string url;    ///< With a final slash.
    std::string region; ///< The one to sign for.
};

/// Where the AWS CLI would send a request, and whom it would trust: the environment first, then the profile in
/// AWS_CONFIG_FILE or ~/.aws/config. Throws InputError.
class AwsSettings {
public:
    /// An empty `profile` means that of AWS_PROFILE, or else the default.
    AwsSettings(const std::string& profile, Environment environment);

    AwsEndpoint ec2(const std::string& region) const;
    /// The Price List API, which few regions have, for the prices of `region`.
    AwsEndpoint pricing(const std::string& region) const;
    /// PEM text; empty for the system's authorities.
    std::string authority() const;

private:
    std::string setting(const char* variable, const char* key) const;
    bool isOn(const char* variable, const char* key) const;
    std::string configuredUrl(const std::string& service) const;
    AwsEndpoint endpoint(const std::string& service, std::string host, const std::string& region) const;

    Environment m_environment;
    std::string m_path;
    Value m_sections;
    Value m_profile;
};

} // namespace cutlist
