#include "remote/cluster/credentials.h"

#include "core/files.h"
#include "core/finding.h"
#include "core/text.h"
#include "core/timestamp.h"
#include "formats/text/yaml_writer.h"
#include "remote/cluster/base64.h"
#include "remote/json.h"

#include <fmt/core.h>

namespace cutlist {
namespace {

using Interaction = CredentialPlugin::Interaction;

constexpr std::size_t maxCredentialBytes = std::size_t{1} << 20;

std::string readToken(const ClusterAccess& access) {
    try {
        const std::string token(trim(readFile(access.tokenFile, maxCredentialBytes)));
        return token.empty() ? access.token : token;
    } catch (const InputError& error) {
        if (!access.token.empty())
            return access.token;
        // The path is left out, since it may be the token itself, put in the wrong field.
        throw InputError({}, fmt::format("the tokenFile of context \"{}\" {}", access.context, error.finding().message),
                         "check its path in the kubeconfig; a token itself goes in `token`");
    }
}

} // namespace

void Credentials::addTo(HttpRequest& request, const Control& control) {
    request.tls = m_access.tls;
    request.headers.insert(request.headers.end(), m_access.impersonation.begin(), m_access.impersonation.end());
    std::string token = m_access.token;
    if (!m_access.tokenFile.empty())
        token = readToken(m_access);
    if (m_access.plugin) {
        if (!m_issued || (m_issued->expires && secondsNow() >= *m_issued->expires))
            m_issued = runPlugin(control);
        token = m_issued->token;
        request.tls.certificate = m_issued->certificate;
        request.tls.key = m_issued->key;
    }
    if (!token.empty())
        request.headers.push_back({"Authorization", "Bearer " + token});
    else if (!m_access.username.empty() || !m_access.password.empty())
        request.headers.push_back(
            {"Authorization", "Basic " + encodeBase64(m_access.username + ":" + m_access.password)});
}

bool Credentials::forget() {
    m_issued.reset();
    return m_access.plugin.has_value();
}

Credentials::Issued Credentials::runPlugin(const Control& control) const {
    const CredentialPlugin& plugin = *m_access.plugin;
    const auto failure = [&](const std::string& what, const std::string& remedy) {
        return RemoteError(RemoteError::Kind::Credentials,
                           fmt::format("the credential plugin \"{}\" of context \"{}\" {}", plugin.command.program,
                                       m_access.context, what),
                           remedy);
    };
    Command command = plugin.command;
    command.maxOutputBytes = maxCredentialBytes;
    command.interactive = m_access.hasTerminal && plugin.interaction != Interaction::Never;
    if (plugin.interaction == Interaction::Always && !command.interactive)
        throw failure("needs a terminal", "run the command in one, or set interactiveMode to IfAvailable");
    Value spec = Value::map({{"interactive", command.interactive}});
    if (!plugin.clusterInfo.isNull())
        spec.set("cluster", plugin.clusterInfo);
    command.environment["KUBERNETES_EXEC_INFO"] =
        writeJson(Value::map({{"apiVersion", plugin.apiVersion}, {"kind", "ExecCredential"}, {"spec", spec}}), 0);

    control.report("Signing in", 0, 0);
    const ProcessResult result = runProcess(command, control);
    if (result.outcome == ProcessResult::Outcome::NotFound)
        throw failure(result.describeFailure(),
                      plugin.installHint.empty() ? "install it, or put its folder on the PATH" : plugin.installHint);
    if (!result.succeeded())
        throw failure(result.describeFailure(), "");

    const Value reply = parseJsonObject(result.output);
    if (reply["kind"].text() != "ExecCredential" || reply["apiVersion"].text() != plugin.apiVersion)
        throw failure("printed no ExecCredential of version " + plugin.apiVersion,
                      "update the plugin, or the kubeconfig's apiVersion");
    const Value& status = reply["status"];
    Issued issued{status["token"].text(), status["clientCertificateData"].text(), status["clientKeyData"].text()};
    if (issued.certificate.empty() != issued.key.empty() || (issued.token.empty() && issued.key.empty()))
        throw failure("printed neither a token nor a certificate with its key", "run it by hand to see why");
    issued.expires = parseTimestamp(status["expirationTimestamp"].text());
    return issued;
}

} // namespace cutlist
