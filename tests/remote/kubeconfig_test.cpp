#include "core/timestamp.h"
#include "remote/cluster/base64.h"
#include "remote/cluster/client.h"
#include "remote/cluster/kubeconfig.h"
#include "support/cluster_fixture.h"

#include <QTemporaryDir>

using namespace cutlist;
using namespace cutlist::test;

namespace {

/// Answers from memory, so that nothing is ever connected to.
struct Recorder : HttpTransport {
    HttpResponse send(const HttpRequest& request, const Control& /*control*/) override {
        requests.push_back(request);
        return {header("Authorization") == refused ? 401 : 200, {}, "{}"};
    }

    std::string header(const std::string& name) const {
        std::string values;
        for (const HttpHeader& each : requests.back().headers)
            values += each.name == name ? each.value + ";" : "";
        return values;
    }

    std::vector<HttpRequest> requests;
    std::string refused = "none";
};

std::string config(const std::string& cluster, const std::string& user) {
    return "current-context: a\ncontexts: [{name: a, context: {cluster: c, user: u}}]\n"
           "clusters: [{name: c, cluster: {" +
           cluster + "}}]\nusers: [{name: u, user: {" + user + "}}]\n";
}

const std::string server = "server: 'https://127.0.0.1:1'";
const std::string plugin = "exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: ./plugin";

} // namespace

class KubeconfigTest : public QObject {
    Q_OBJECT

    std::string write(const QString& name, const std::string& text) {
        const QFileInfo file(m_folder->filePath(name));
        makeFolder(file.path().toStdString());
        writeFile(file.filePath().toStdString(), text);
        QFile::setPermissions(file.filePath(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        return file.filePath().toStdString();
    }

    ClusterAccess accessOf(const std::string& cluster, const std::string& user, const Environment& environment = {}) {
        return Kubeconfig(write("config", config(cluster, user)), environment).access({});
    }

    /// Its tokens count its runs: t1, t2, ...
    void writePlugin(const std::string& moreStatus = {}) {
        write("plugin", "#!/bin/sh\necho \"$1 $REGION $KUBERNETES_EXEC_INFO\" >> \"$0.log\"\n"
                        R"(printf '{"apiVersion": "client.authentication.k8s.io/v1beta1", "kind": "ExecCredential", )"
                        R"("status": {"token": "t%d")" +
                            moreStatus + "}}' $(wc -l < \"$0.log\")\n");
    }

    std::string authorizationAfter(ClusterClient& client) {
        client.get("/version", {});
        return m_sent->header("Authorization");
    }

    std::optional<QTemporaryDir> m_folder;
    std::shared_ptr<Recorder> m_sent;

private slots:
    void init() {
        m_folder.emplace();
        m_sent = std::make_shared<Recorder>();
    }

    void theFirstFileToNameAnEntrySuppliesAllOfIt() {
        const std::string first = write("one/config", "users: [{name: u, user: {tokenFile: token}}]\n");
        const std::string second = write("two/config", config(server + ", certificate-authority: ca", "as: other"));
        write("one/token", " abc\n");
        write("two/ca", "PEM");
        ClusterClient client(Kubeconfig({}, {{"KUBECONFIG", first + "::/nowhere/config:" + second}}).access({}),
                             m_sent);
        QCOMPARE(authorizationAfter(client), "Bearer abc;");
        QCOMPARE(m_sent->header("Impersonate-User"), "");
        QCOMPARE(m_sent->requests.back().tls.authority, "PEM");
        write("one/token", "rotated");
        QCOMPARE(authorizationAfter(client), "Bearer rotated;");
    }

    void fallsBackOnTheHomeFolderButNotFromANamedFile() {
        const Environment home{{"HOME", m_folder->path().toStdString()}};
        VERIFY_MENTIONS(messageOf<InputError>([&] { Kubeconfig({}, home); }), "no kubeconfig was found at");
        const std::string path = write(".kube/config", config(server, ""));
        QCOMPARE(Kubeconfig({}, home).contexts().at(0).server, "127.0.0.1:1");
        VERIFY_MENTIONS(messageOf<InputError>([&] { Kubeconfig(path + "x", home); }), "no such file");
        VERIFY_MENTIONS(messageOf<InputError>([&] { Kubeconfig(path, home).access("b"); }),
                        "there is no context \"b\"");
    }

    void refusesWhatKubectlRefuses() {
        const auto refusal = [&](const std::string& cluster, const std::string& user) {
            return messageOf<InputError>([&] { accessOf(server + cluster, user); });
        };
        VERIFY_MENTIONS(refusal(", certificate-authority: a, certificate-authority-data: YQ==", ""), "config:3: both");
        VERIFY_MENTIONS(refusal(", certificate-authority-data: YQ==, insecure-skip-tls-verify: true", ""), "both");
        VERIFY_MENTIONS(refusal(", certificate-authority-data: '!'", ""), "not base64");
        VERIFY_MENTIONS(refusal(", proxy-url: 'ftp://127.0.0.1'", ""), "proxy-url");
        VERIFY_MENTIONS(refusal("", "token: a, username: b"), "config:4: the user has both");
        VERIFY_MENTIONS(refusal("", "client-certificate-data: YQ=="), "has no key");
        VERIFY_MENTIONS(refusal("", "as-groups: [a]"), "need a user");
        VERIFY_MENTIONS(refusal("", "auth-provider: {name: oidc}"), "\"oidc\" is not supported");
        VERIFY_MENTIONS(refusal("", replaced(plugin, "v1beta1", "v1alpha1") + "}"), "unsupported apiVersion");
        VERIFY_MENTIONS(refusal("", replaced(plugin, "v1beta1", "v1") + "}"), "interactiveMode");
    }

    void quotesNoSecretThatStandsInTheWrongPlace() {
        const auto refusal = [&](const std::string& user) {
            return messageOf<InputError>([&] { ClusterClient(accessOf(server, user), m_sent).get("/", {}); });
        };
        for (const auto& [user, message] :
             {std::pair{"client-key: planted", "config:4: the file that client-key names cannot be read"},
              {"tokenFile: planted", "the tokenFile of context \"a\" cannot be read"},
              {"username: a, password: *planted", "config:4: this kubeconfig is not valid YAML"}}) {
            VERIFY_MENTIONS(refusal(user), message);
            QVERIFY(refusal(user).find("planted") == std::string::npos);
        }
    }

    void hidesCredentialsThatAServerQuotes() {
        struct Echo : HttpTransport {
            HttpResponse send(const HttpRequest& request, const Control& /*control*/) override {
                const std::string quoted = "\"" + request.headers.back().value + "\"";
                return {400, {{"warning", "299 - " + quoted}}, asStatus ? "{\"message\": " + quoted + "}" : quoted};
            }
            bool asStatus = false;
        };
        const auto echo = std::make_shared<Echo>();
        for (const char* user : {"token: planted", "username: a, password: planted"}) {
            for (const bool asStatus : {false, true}) {
                echo->asStatus = asStatus;
                ClusterClient client(accessOf(server, user), echo);
                VERIFY_MENTIONS(messageOf<RemoteError>([&] { client.get("/", {}); }), " ***");
                QVERIFY(client.takeWarnings().at(0).message.ends_with(" ***"));
            }
        }
    }

    void keepsAPathPrefixAndImpersonates() {
        ClusterClient client(accessOf("server: 'https://127.0.0.1:1/k8s/c-1/'",
                                      "username: a, password: b, as: me, as-groups: [x, z], as-user-extra: {a/b: [c]}"),
                             m_sent);
        QCOMPARE(authorizationAfter(client), "Basic YTpi;");
        QCOMPARE(m_sent->requests.back().url, "https://127.0.0.1:1/k8s/c-1/version");
        QCOMPARE(m_sent->header("Impersonate-Group") + m_sent->header("Impersonate-Extra-a%2Fb"), "x;z;c;");
    }

    void sendsNoCredentialsInTheClear() {
        ClusterClient client(accessOf("server: 'http://127.0.0.1:1'", "token: a"), m_sent);
        QCOMPARE(authorizationAfter(client), "");
    }

    void aStatedProxyBeatsTheEnvironment() {
        const Environment environment{{"NO_PROXY", "*"}, {"HTTPS_PROXY", "http://127.0.0.1:2"}};
        QCOMPARE(accessOf(server + ", proxy-url: 'socks5://127.0.0.1:3'", "", environment).proxy,
                 "socks5h://127.0.0.1:3");
        QCOMPARE(accessOf(server, "", environment).proxy, "");
    }

    void runsAPluginOnlyOnUseAndAgainOnlyAfterA401() {
        writePlugin();
        ClusterClient client(
            accessOf(server, plugin + ", args: ['$x'], env: [{name: REGION, value: eu}], provideClusterInfo: true}"),
            m_sent);
        QVERIFY(!QFile::exists(m_folder->filePath("plugin.log")));
        QCOMPARE(authorizationAfter(client), "Bearer t1;");
        QCOMPARE(authorizationAfter(client), "Bearer t1;");
        QCOMPARE(readFile(m_folder->filePath("plugin.log").toStdString()),
                 R"($x eu {"apiVersion": "client.authentication.k8s.io/v1beta1", "kind": "ExecCredential", )"
                 R"("spec": {"interactive": false, "cluster": {"server": "https://127.0.0.1:1"}}})"
                 "\n");
        m_sent->refused = "Bearer t1;";
        QCOMPARE(authorizationAfter(client), "Bearer t2;");
    }

    void runsAPluginAgainOnceItsTokenExpires() {
        writePlugin(R"(, "expirationTimestamp": "2020-01-01T00:00:00Z")");
        ClusterClient client(accessOf(server, plugin + "}"), m_sent);
        QCOMPARE(authorizationAfter(client), "Bearer t1;");
        QCOMPARE(authorizationAfter(client), "Bearer t2;");
    }

    void skipsThePluginOfAUserWithAToken() { QVERIFY(!accessOf(server, "token: a, " + plugin + "}").plugin); }

    void saysWhyAPluginGaveNothingWithoutQuotingItsOutput() {
        const auto failure = [&](const std::string& more) {
            return messageOf<RemoteError>(
                [&] { ClusterClient(accessOf(server, plugin + more + "}"), m_sent).get("/", {}); });
        };
        VERIFY_MENTIONS(failure(", installHint: Get the AWS CLI"), "was not found; Get the AWS CLI");
        write("plugin", "#!/bin/sh\necho planted; echo 'SSO session expired' >&2; exit 1\n");
        QVERIFY(failure("").ends_with("exited with status 1: SSO session expired"));
        VERIFY_MENTIONS(failure(", interactiveMode: Always"), "needs a terminal");
        write("plugin", "#!/bin/sh\necho '{\"token\": planted'\n");
        VERIFY_MENTIONS(failure(""), "printed no ExecCredential");
        QVERIFY(failure("").find("planted") == std::string::npos);
        QVERIFY(m_sent->requests.empty());
    }

    void agreesWithQtOnBase64AndTimes() {
        for (std::string bytes; bytes.size() < 300; bytes += static_cast<char>(bytes.size() * 37)) {
            QCOMPARE(encodeBase64(bytes), QByteArray::fromStdString(bytes).toBase64().toStdString());
            QCOMPARE(decodeBase64(encodeBase64(bytes) + "\n"), bytes);
        }
        QVERIFY(!decodeBase64("-----BEGIN CERTIFICATE-----\nYWJj\n-----END CERTIFICATE-----\n"));
        for (const char* text : {"2026-08-09T14:03:00Z", "2024-02-29T23:59:59.5-07:30", "2030-01-01T00:00:00+02:00"})
            QCOMPARE(writeTimestamp(parseTimestamp(text).value()),
                     QDateTime::fromString(text, Qt::ISODate).toUTC().toString(Qt::ISODate).toStdString());
        QVERIFY(!parseTimestamp("soon") && !parseTimestamp("2026-13-09T14:03:00Z"));
    }
};

QTEST_GUILESS_MAIN(KubeconfigTest)
#include "kubeconfig_test.moc"
