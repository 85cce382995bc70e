#pragma once

#include "support/loopback_server.h"

namespace cutlist::test {

/// Which call it is: "locations", "on-demand", "spot", "advisor", "GetProducts", or an EC2 action.
std::string awsCallOf(const ReceivedRequest& request);

/// Answers in the shapes of AWS's price feeds and APIs, for us-east-1.
///
/// The feeds price m5.large at 0.5 on demand and 0.25 as spot, in the band "15-20%".
/// The account has the zones us-east-1a and us-east-1b, and offers m5.large, c5.large and the new m99.large.
/// Its listings of types and of products have two pages each.
Reply answerAsAws(const ReceivedRequest& request);

} // namespace cutlist::test
