#include "cutlist/cutlist.h"

#include <QTest>

namespace api = cutlist::v1;

namespace {

api::Request onePod(const std::string& cpu) {
    return {.texts = {{"project.yaml", R"(apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: general}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: [m5.large]}
      - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - {name: web, image: web, resources: {requests: {cpu: )" +
                                           cpu + "}}}\n"}}};
}

} // namespace

class ApiTest : public QObject {
    Q_OBJECT

private slots:
    void plansTextWithOverrides() {
        api::Request request = onePod("1");
        request.replicas["default/web"] = 2;
        const api::Result result = api::plan(request);
        QCOMPARE(result.nodes.size(), 2U);
        QCOMPARE(result.nodes[0].instanceType, "m5.large");
        QCOMPARE(result.nodes[0].pods, (api::PodCounts{{"default/web", 1}}));
        QCOMPARE(result.monthlyCost, 2 * 0.096 * 730);
        QVERIFY(result.json.find("\"unscheduled\"") != std::string::npos);
    }

    void countsPendingPods() { QCOMPARE(api::plan(onePod("4")).unscheduled, (api::PodCounts{{"default/web", 1}})); }

    void throwsItsOwnErrors() {
        QVERIFY_THROWS_EXCEPTION(api::Error, api::plan(onePod("4 Gb")));
        std::stop_source source;
        source.request_stop();
        api::Request request = onePod("1");
        request.stop = source.get_token();
        QVERIFY_THROWS_EXCEPTION(api::Stopped, api::plan(request));
    }
};

QTEST_APPLESS_MAIN(ApiTest)
#include "api_test.moc"
