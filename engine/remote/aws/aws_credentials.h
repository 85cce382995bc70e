#pragma once

#include "core/process.h"
#include "remote/http.h"

namespace cutlist {

/// The keys of a profile, without a region or a service. With no profile named, keys in the environment come first,
/// as they do for the AWS CLI; otherwise the CLI settles profiles, roles and SSO. Throws RemoteError and Cancelled.
AwsSigning findAwsCredentials(const std::string& profile, const Environment& environment, const Control& control);

} // namespace cutlist
