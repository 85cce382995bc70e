#include "cloud/aws/node_class_drift.h"
#include "support/command.h"
#include "support/written_project.h"

#include <QTest>

#include <algorithm>

using namespace cutlist::test;

namespace {

/// The input with each first text of a pair replaced by the second.
QByteArray varied(const char* name, const QByteArrayList& pairs = {}) {
    QByteArray text = faultInput(QString(name) + ".yaml");
    for (qsizetype index = 0; index < pairs.size(); index += 2) {
        if (!text.contains(pairs[index]))
            qFatal("%s lacks %s", name, pairs[index].constData());
        text.replace(pairs[index], pairs[index + 1]);
    }
    return text;
}

QByteArray scenario(const QByteArray& spec) {
    return "---\napiVersion: cutlist/v1\nkind: Scenario\nmetadata: {name: s}\nspec: {" + spec + "}\n";
}

/// One small pod on an m6i pool, whose class has this line.
QByteArray withClassLine(const QByteArray& line, const QByteArray& family = "m6i") {
    return varied("outside/connection-tracking",
                  {"connectionTracking: {tcpEstablishedTimeout: 3600}", line, "[m4]", "[" + family + "]"});
}

QJsonObject planOf(const QByteArray& input, const QString& flags = {}) {
    return runOnFault("plan - -o json" + flags, input).json().object();
}

double lineOf(const QJsonObject& plan, const QString& code) {
    for (const QJsonValue line : plan["bill"]["lines"].toArray())
        if (line["code"] == code)
            return line["perMonth"].toDouble();
    return 0;
}

QString ofNodes(const QJsonObject& plan, const char* field) {
    QStringList values;
    for (const QJsonValue node : plan["nodes"].toArray())
        values << node[field].toString();
    values.sort();
    return values.join(' ');
}

QString messageOf(const QJsonObject& plan, const QString& code) {
    for (const QJsonValue finding : plan["findings"].toArray())
        if (finding["code"] == code)
            return finding["message"].toString();
    return {};
}

} // namespace

class BillTest : public QObject {
    Q_OBJECT

private slots:
    void billsWhatAwsCharges_data() {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("code");
        QTest::addColumn<double>("perMonth");
        const auto row = [](const char* name, const QByteArray& input, const char* code, double perMonth) {
            QTest::newRow(name) << input << code << perMonth;
        };
        const QByteArray automatic = varied("operator/auto-mode-fee");
        row("Auto Mode's instances", automatic, "on-demand-instances", 1255.6);
        row("Auto Mode's fee", automatic, "auto-mode-fee", 150.67);
        row("Auto Mode's two volumes", automatic, "root-volumes", 10 * 84 * 0.08);
        row("the fee on spot", varied("operator/auto-mode-fee", {"[on-demand]", "[spot]"}), "auto-mode-fee", 150.67);
        row("the fee beside another", varied("outside/auto-mode-fee-unnamed"), "auto-mode-fee", 8.41);
        row("the fee stated", automatic + scenario("billing: {nodeFees: [{name: Auto Mode, percentOfOnDemand: 10}]}"),
            "auto-mode-fee", 0);
        row("the fee off", automatic + scenario("eks: {autoModeFee: false}"), "auto-mode-fee", 0);
        const QByteArray windows = varied("outside/windows-licence");
        row("Windows", windows, "windows-licences", 537.28);
        row("Windows on a T type", varied("outside/windows-licence", {"[m6i]", "[t3]", "cpu: 14", "cpu: 6"}),
            "windows-licences", 107.46);
        row("Windows stated", windows + scenario("billing: {windowsPerVcpuHour: 0.01}"), "windows-licences", 116.8);
        row("Windows's disk", windows, "root-volumes", 4);
        row("the usual disk", withClassLine(""), "root-volumes", 1.6);
        row("another region's disk", withClassLine("") + scenario("region: sa-east-1"), "root-volumes", 3.04);
        row("stated disks",
            withClassLine(
                "blockDeviceMappings: [{deviceName: /dev/xvda, ebs: {volumeSize: 100Gi, iops: 4000, throughput: 225}}, "
                "{deviceName: /dev/xvdb, ebs: {volumeSize: 10Gi, volumeType: io2, iops: 100}}]"),
            "root-volumes", 8 + 5 + 4 + 1.25 + 6.5);
        row("a public address", withClassLine("associatePublicIPAddress: true"), "public-addresses", 3.65);
        row("no cluster fee for a design", withClassLine(""), "cluster-fee", 0);
        const QByteArray dump = varied("outside/drift-image-version");
        row("the cluster fee for a dump", dump, "cluster-fee", 73);
        row("extended support",
            varied("outside/drift-image-version",
                   {"status: {alloc", "status: {nodeInfo: {kubeletVersion: v1.30.4-eks-a737599}, alloc"}),
            "cluster-fee", 438);
        row("the cluster fee stated", dump + scenario("billing: {clusterFeePerHour: 0}"), "cluster-fee", 0);
    }

    void billsWhatAwsCharges() {
        QFETCH(QByteArray, input);
        QFETCH(QString, code);
        QFETCH(double, perMonth);
        const QJsonObject plan = planOf(input);
        QVERIFY(plan["bill"]["instances"].toDouble() > 0);
        QCOMPARE(lineOf(plan, code), perMonth);
    }

    void aGateCountsTheLicenceUnlessBare() {
        QCOMPARE(runOnFault("plan outside/windows-licence.yaml --max-monthly-cost 600").exit, 1);
        QCOMPARE(runOnFault("plan outside/windows-licence.yaml --max-monthly-cost 600 --bare").exit, 0);
    }

    void spotCountsAtTheMedianBelowTwiceTheCheapest() {
        const auto spotOf = [](const QByteArray& types) {
            return varied("outside/connection-tracking",
                          {"karpenter.k8s.aws/instance-family", "node.kubernetes.io/instance-type", "[m4]",
                           "[" + types + "]", "[on-demand]", "[spot]"});
        };
        QList<double> prices;
        for (const char* type : {"m5.large", "m6i.large", "m7i.large"})
            prices << planOf(spotOf(type))["pricePerHour"].toDouble();
        std::ranges::sort(prices);
        const QByteArray input = spotOf("m5.large, m6i.large, m7i.large, m5.4xlarge, m6i.4xlarge");
        const QJsonObject plan = planOf(input);
        const QJsonValue bill = plan["bill"];
        QCOMPARE(plan["pricePerHour"].toDouble(), prices[0]);
        QCOMPARE(plan["nodes"][0]["spotRange"]["expected"].toDouble(), prices[1]);
        QVERIFY(qAbs(bill["perMonth"].toDouble() - (prices[1] * 730 + 1.6)) < 0.01);
        QVERIFY(qAbs(bill["perMonthAtLeast"].toDouble() - (prices[0] * 730 + 1.6)) < 0.01);
        QVERIFY(bill["perMonthAtMost"].toDouble() > 2 * bill["perMonth"].toDouble());
        QCOMPARE(planOf(input, " --bare").value("bill")["perMonth"], bill["instances"]);
    }

    void aNodeClassLimitsTypes_data() {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("types");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& input, const char* types, const char* cause = "") {
            QTest::newRow(name) << input << types << cause;
        };
        row("an image", varied("outside/image-architecture"), "m6i.large");
        row("no image", varied("outside/image-architecture", {"m6i, m6g", "m6g"}), "", "status.amis");
        row("the status of another image", varied("outside/image-architecture", {"[{id: ami-0", "[{id: ami-9"}),
            "m6g.large");
        row("no EFA", varied("outside/efa-interfaces", {"\"65\"", "\"33\""}), "", "networkInterfaces");
        row("EFA", varied("outside/efa-interfaces", {"\"65\"", "\"129\""}), "m6i.32xlarge");
        row("a second card",
            withClassLine("networkInterfaces: [{networkCardIndex: 1, deviceIndex: 0, interfaceType: interface}]"), "",
            "networkInterfaces");
        row("tracking on Xen", varied("outside/connection-tracking"), "", "connectionTracking");
        row("tracking on Nitro", varied("outside/connection-tracking", {"[m4]", "[m5]"}), "m5.large");
        row("nesting", withClassLine("cpuOptions: {nestedVirtualization: enabled}", "m6i, m8i"), "m8i.large");
        row("partitions", varied("outside/placement-partitions"), "m6i.large m6i.large m6i.large");
        row("Auto Mode", varied("outside/auto-mode-family"), "m6i.large");
        row("Auto Mode without its families",
            varied("outside/auto-mode-family", {"a1, m6i", "a1"}) + scenario("eks: {autoModePools: false}"), "",
            "Auto Mode");
        row("Custom is Linux", varied("reports/windows-custom-family"), "", "amiFamily Custom");
        row("Windows2022 is not",
            varied("reports/windows-custom-family", {"amiFamily: Custom", "amiFamily: Windows2022"}), "m5.xlarge");
    }

    void aNodeClassLimitsTypes() {
        QFETCH(QByteArray, input);
        QFETCH(QString, types);
        QFETCH(QString, cause);
        const QJsonObject plan = planOf(input);
        QCOMPARE(ofNodes(plan, "instanceType"), types);
        QVERIFY(plan["pending"][0]["cause"].toString().contains(cause));
        QVERIFY(messageOf(plan, "pool-matches-nothing").contains(cause));
    }

    void subnetsGiveTheZonesById() {
        const QByteArray input = varied("outside/subnet-zones");
        QCOMPARE(ofNodes(planOf(input), "zone"), "us-east-1a us-east-1b");
        QCOMPARE(planOf(input, " --bare").value("summary")["placedPods"], 3);
        // use1-az3 has no m6i, whatever an account calls it.
        QCOMPARE(ofNodes(planOf(varied("outside/subnet-zones", {"use1-az6", "use1-az3"})), "zone"), "us-east-1b");
    }

    void aManifestKeepsTheSubnetsOfTheCopyThatItReplaces() {
        const QByteArray dump = varied("outside/subnet-zones");
        QByteArray manifest = "---\n" + dump.left(dump.indexOf("\nstatus:") + 1).replace(", uid: \"1\"", "");
        QCOMPARE(planOf(dump + manifest).value("summary")["pendingPods"], 1);
        QCOMPARE(planOf(dump + manifest.replace("cluster: demo", "cluster: other")).value("summary")["pendingPods"], 0);
    }

    void windowsPodsEachTakeAnAddress() {
        const QJsonObject plan = planOf(varied("outside/windows-pods-per-node", {"\"65\"", "\"3\""}));
        QCOMPARE(plan["summary"]["placedPods"], 40);
        QCOMPARE(plan["summary"]["nodes"], 5);
    }

    void warnsOfPodsWithoutAddresses() {
        const auto warning = [](const QByteArrayList& pairs) {
            return messageOf(planOf(varied("reports/max-pods-above-addresses", pairs)), "pods-above-addresses");
        };
        QVERIFY(warning({}).contains("15 addresses for 30 pods"));
        QCOMPARE(warning({"'false'", "'true'"}), "");
        QCOMPARE(warning({"replicas: 30", "replicas: 15"}), "");
        QCOMPARE(warning({"kubelet: {maxPods: 110}", ""}), "");
        QVERIFY(warning({"kubelet: {maxPods: 110}", "", "ENABLE_PREFIX_DELEGATION, value: 'false'",
                         "AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG, value: 'true'"})
                    .contains("10 addresses"));
    }

    void warnsOfVolumesThatInterfacesCrowdOut() {
        const auto planOn = [](const QByteArray& type) {
            const QByteArray withVolume = "cpu: 20m, memory: 32Mi}\n      volumes: [{name: data, ephemeral: "
                                          "{volumeClaimTemplate: {spec: {storageClassName: gp3}}}}]";
            return planOf(varied("reports/max-pods-above-addresses", {"t3.medium", type, "replicas: 30", "replicas: 24",
                                                                      "cpu: 20m, memory: 32Mi}", withVolume}) +
                          "---\n{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gp3}, "
                          "provisioner: ebs.csi.aws.com, volumeBindingMode: WaitForFirstConsumer}\n");
        };
        QVERIFY(messageOf(planOn("m6i.4xlarge"), "volumes-above-slots").contains("gets 24, and has slots for 19"));
        const QJsonObject dedicated = planOn("m7i.4xlarge");
        QCOMPARE(dedicated["summary"]["nodes"], 1);
        QCOMPARE(messageOf(dedicated, "volumes-above-slots"), "");
    }

    void aNodeClassDriftsAsTheProviderHasIt_data() {
        QTest::addColumn<QByteArrayList>("before");
        QTest::addColumn<QByteArrayList>("after");
        QTest::addColumn<QString>("field");
        const auto row = [](const char* name, const QByteArrayList& before, const QByteArrayList& after,
                            const char* field) { QTest::newRow(name) << before << after << field; };
        const auto line = [](const QByteArray& text) { return QByteArrayList{"role: node", "role: node\n  " + text}; };
        row("another version", {}, {"v20250101", "v20260601"}, "amiSelectorTerms");
        row("another id", {"alias: al2023@v20250101", "id: ami-1"}, {"alias: al2023@v20250101", "id: ami-2"},
            "amiSelectorTerms");
        row("the version that runs",
            {"v20250101", "latest", "{cluster: demo}}]\n---",
             "{cluster: demo}}]\nstatus: {amis: [{id: ami-1, name: al2023-v20250101}]}\n---"},
            {}, "");
        row("prefixes", line("ipPrefixCount: 1"), line("ipPrefixCount: 2"), "");
        row("the alias's own family", {}, line("amiFamily: AL2023"), "");
        row("order and spelling",
            line("blockDeviceMappings: [{deviceName: a, ebs: {volumeSize: 1Ti}}, {deviceName: b}]"),
            line("blockDeviceMappings: [{deviceName: b, rootVolume: false}, {deviceName: a, ebs: {volumeSize: "
                 "1024Gi}}]"),
            "");
        row("user data", {}, line("userData: x"), "userData");
    }

    void aNodeClassDriftsAsTheProviderHasIt() {
        QFETCH(QByteArrayList, before);
        QFETCH(QByteArrayList, after);
        QFETCH(QString, field);
        const auto classOf = [](const QByteArrayList& pairs) {
            return WrittenProject(varied("outside/drift-image-version", pairs).toStdString())
                .project->nodeClasses.at(0);
        };
        QCOMPARE(QString::fromStdString(cutlist::aws::driftedField(classOf(before), classOf(after))), field);
    }

    void anImageThatADumpNoLongerSelectsDrifts() {
        const auto fieldOf = [](const QByteArray& name) {
            const QByteArray text =
                varied("outside/drift-image-version",
                       {"demo}}]\n---", "demo}}]\nstatus: {amis: [{id: ami-1, name: " + name + "}]}\n---"});
            return cutlist::aws::fieldAheadOfStatus(WrittenProject(text.toStdString()).project->nodeClasses.at(0));
        };
        QCOMPARE(fieldOf("amazon-eks-node-al2023-x86_64-standard-1.33-v20250101"), "");
        QCOMPARE(fieldOf("amazon-eks-node-al2023-x86_64-standard-1.33-v20241201"), "amiSelectorTerms");
    }

    void theHeadingHasTheDateAndWhatIsUnread() {
        const QByteArray healthy = withClassLine("");
        const Run run = runOnFault("plan -", healthy);
        QVERIFY(!run.err.contains("warning"));
        QVERIFY(run.out.section('\n', 0, 0).contains("prices of 20"));
        QCOMPARE(planOf(healthy).value("unread"), QJsonArray());

        const QByteArray partial =
            healthy +
            "---\n{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: shop}, spec: {}}\n";
        QVERIFY(runOnFault("plan -", partial).out.contains("At least $"));
        QCOMPARE(planOf(partial).value("unread")[0]["kind"], "HelmRelease");
    }
};

QTEST_GUILESS_MAIN(BillTest)
#include "bill_test.moc"
