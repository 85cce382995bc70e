#include "remote/aws/aws_credentials.h"

#include "remote/aws/aws_call.h"

namespace cutlist {

AwsSigning findAwsCredentials(const std::string& profile, const Environment& environment, const Control& control) {
    AwsSigning keys{.accessKey = variableOf(environment, "AWS_ACCESS_KEY_ID"),
                    .secretKey = variableOf(environment, "AWS_SECRET_ACCESS_KEY"),
                    .sessionToken = variableOf(environment, "AWS_SESSION_TOKEN")};
    if (profile.empty() && !keys.accessKey.empty() && !keys.secretKey.empty())
        return keys;

    Command command{"aws", {"configure", "export-credentials", "--format", "process"}, environment};
    if (!profile.empty())
        command.arguments.push_back("--profile=" + profile);
    const ProcessResult result = runProcess(command, control);
    const std::string otherWay = std::string("set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY") +
                                 (profile.empty() ? "" : " and name no profile");
    if (result.outcome == ProcessResult::Outcome::NotFound || result.errors.find("Invalid choice") != std::string::npos)
        throw RemoteError(RemoteError::Kind::Credentials, "reading an AWS profile needs version 2 of the AWS CLI",
                          "install it, or " + otherWay);
    if (!result.succeeded())
        throw RemoteError(RemoteError::Kind::Credentials,
                          "`aws configure export-credentials` " + result.describeFailure(),
                          "sign in, as with `aws sso login`, or " + otherWay);

    constexpr const char* what = "`aws configure export-credentials`";
    const Value printed = parseJsonReply(result.output, what);
    keys = {.accessKey = printed["AccessKeyId"].text(),
            .secretKey = printed["SecretAccessKey"].text(),
            .sessionToken = printed["SessionToken"].text()};
    if (keys.accessKey.empty() || keys.secretKey.empty())
        throw RemoteError(RemoteError::Kind::Credentials, std::string(what) + " printed no keys", otherWay);
    return keys;
}

} // namespace cutlist
