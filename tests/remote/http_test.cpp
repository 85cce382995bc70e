#include "remote/http.h"
#include "remote/proxy.h"
#include "support/loopback_server.h"

#include <QTest>

using namespace cutlist;
using namespace cutlist::test;
using namespace std::chrono_literals;
using Kind = RemoteError::Kind;

namespace {

HttpResponse fetch(const HttpRequest& request, const Control& control = {}) {
    return makeHttpTransport()->send(request, control);
}

std::optional<Kind> failureOf(const HttpRequest& request) {
    try {
        fetch(request);
    } catch (const RemoteError& error) {
        return error.kind();
    }
    return {};
}

std::optional<Kind> failureOn(const Reply& reply, HttpRequest request = {}) {
    const LoopbackServer server(std::vector{reply});
    request.url = server.url();
    return failureOf(request);
}

} // namespace

class HttpTest : public QObject {
    Q_OBJECT

private slots:
    void returnsAnyStatusWithItsHeaders() {
        const LoopbackServer server(std::vector<Reply>{{429, "slow down", {{"RETRY-After", "3"}}}});
        const HttpResponse response =
            fetch({.method = "PATCH", .url = server.url() + "/a?b=c%20d", .headers = {{"X-One", "1"}}, .body = "{}"});
        QCOMPARE(response.status, 429);
        QCOMPARE(response.body, "slow down");
        QCOMPARE(response.header("retry-after"), "3");
        const ReceivedRequest sent = server.requests().at(0);
        QCOMPARE(sent.method + sent.path() + sent.parameter("b") + sent.header("x-one") + sent.body, "PATCH/ac d1{}");
    }

    void undoesGzip() {
        const LoopbackServer server(std::vector<Reply>{{.body = std::string(5000, 'x'), .gzip = true}});
        QCOMPARE(fetch({.url = server.url()}).body, std::string(5000, 'x'));
    }

    void followsNoRedirect() {
        const LoopbackServer server(std::vector<Reply>{{302, "", {{"Location", "/elsewhere"}}}});
        QCOMPARE(fetch({.url = server.url()}).status, 302);
        QCOMPARE(server.requests().size(), 1U);
    }

    void namesEachFault() {
        QCOMPARE(failureOn({.body = "0123456789", .fault = Reply::Fault::CutOff}), Kind::CutOff);
        QCOMPARE(failureOn({.fault = Reply::Fault::HangUp}), Kind::CutOff);
        QCOMPARE(failureOn({.fault = Reply::Fault::Silence}, {.timeouts = {.silence = 50ms}}), Kind::TimedOut);
        QCOMPARE(failureOn({.body = std::string(5000, 'x'), .gzip = true}, {.maxBodyBytes = 1000}), Kind::BadReply);
        QCOMPARE(failureOn({}, {.headers = {{"Authorization", "Bearer a\nb"}}}), Kind::Credentials);
        const std::string closed = LoopbackServer(std::vector<Reply>{{}}).url();
        QCOMPARE(failureOf({.url = closed}), Kind::Unreachable);
        QCOMPARE(failureOf({.url = "no url"}), Kind::Unreachable);
    }

    void stopsWhenAsked() {
        std::stop_source stop;
        const LoopbackServer server([&](const ReceivedRequest&) {
            stop.request_stop();
            return Reply{.fault = Reply::Fault::Silence};
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, fetch({.url = server.url()}, {stop.get_token()}));
        QVERIFY_THROWS_EXCEPTION(Cancelled, makeHttpTransport()->pause(1h, {stop.get_token()}));
    }

    void signsForAws() {
        const LoopbackServer server(std::vector<Reply>{{}});
        fetch({.method = "POST", .url = server.url(), .signing = AwsSigning{"eu-west-1", "ec2", "KEY", "s", "t"}});
        const std::string signature = server.requests().at(0).header("authorization");
        QVERIFY(signature.starts_with("AWS4-HMAC-SHA256 Credential=KEY/"));
        QVERIFY(signature.find("/eu-west-1/ec2/aws4_request") != std::string::npos);
        QVERIFY(signature.find("x-amz-security-token") != std::string::npos);
    }

    void usesAStatedProxyEvenForLoopback() {
        const LoopbackServer origin(std::vector<Reply>{{.body = "origin"}});
        const LoopbackServer proxy(std::vector<Reply>{{.body = "proxy"}});
        QCOMPARE(fetch({.url = origin.url() + "/a", .proxy = proxy.url()}).body, "proxy");
        QCOMPARE(proxy.requests().at(0).target, origin.url() + "/a");
    }

    void choosesTheProxyAsKubectlDoes() {
        const auto proxied = [](const std::string& url, const std::string& exempt) {
            return !proxyFor(*parseUrl(url), {{"https_proxy", "p"}, {"ALL_PROXY", "q"}, {"NO_PROXY", exempt}}).empty();
        };
        QVERIFY(proxied("https://a.example", ""));
        QVERIFY(!proxied("http://a.example", ""));
        for (const char* loopback : {"https://localhost", "https://127.9.0.1:6443", "https://[::1]"})
            QVERIFY(!proxied(loopback, ""));
        for (const char* exempt : {"*", "x, A.example", "example", ".example", "*.example", "a.example:443"})
            QVERIFY2(!proxied("https://a.example", exempt), exempt);
        for (const char* other : {".a.example", "xample", "a.example:6443", "192.0.2.0/24"})
            QVERIFY2(proxied("https://a.example", other), other);
        QVERIFY(!proxied("https://192.0.2.130", "192.0.2.128/25"));
        QVERIFY(proxied("https://192.0.2.127", "192.0.2.128/25"));
        QVERIFY(!proxied("https://[2001:db8::1]:6443", "[2001:db8::1]:6443"));
    }
};

QTEST_GUILESS_MAIN(HttpTest)
#include "http_test.moc"
