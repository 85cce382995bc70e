#include "analysis/cost/cost.h"
#include "cloud/aws/keys.h"
#include "core/files.h"
#include "core/quantity.h"
#include "formats/input/read_project.h"
#include "formats/tables/catalog_import.h"
#include "formats/tables/own_catalog.h"
#include "simulate/planner.h"
#include "support/paths.h"

#include <QTemporaryDir>
#include <QTest>

using namespace cutlist;

namespace {

const std::string header = "type,zones,cpu,memory,price\n";

OwnCatalogs readCsv(const std::string& text) {
    return readOwnCatalogs(sourceFromText("a.csv", text), "lab", {"a.csv", "2030-01-01"});
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void plansTheExampleOnAResourceThatAwsLacks() {
        const std::string folder = test::sourcePath("resources/examples/own-hardware/");
        const OwnCatalogs own = importOwnCatalogs(folder + "hardware.csv", "");
        QVERIFY(own.findings.empty());
        const Planner planner(std::make_shared<Catalog>(own.catalogs.at(0)));
        const Project project = readProject(std::vector{folder + "workloads.yaml"});
        const Plan plan = planner.plan(project);
        // Six cards: a server with four at $3,285 a month, and one with two at $1,825.
        QCOMPARE(plan.pendingCount(), 0);
        QCOMPARE(plan.nodes.size(), 2U);
        QCOMPARE(plan.nodes[0].podRequests["example.com/sequencer"], 4);
        QCOMPARE(plan.nodes[0].type->allocatable["cpu"], 63'000);
        QCOMPARE(billOf(project, plan, planner.catalog()).perMonth(), 5110.0);
    }

    void readsItHoweverItWasSaved_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("dollars") << "type,zones,cpu,memory,price\nbig,\"a, b\",1.5,64,\"$1,234.50\"";
        QTest::newRow("german") << "Type;Zones;vCPUs;RAM;Price per hour\r\nbig;a b;1,5;64;1.234,50 $\r\n;;;;\r\n";
        QTest::newRow("french") << "sep=;\nname;zone;cores;memory;price\nbig;\"a;b\";1,5;64 GB;1\u202F234,5\n";
        QTest::newRow("titles")
            << "Our servers, by type\n\n,Type,Zones,CPU,Memory (GiB),Price\n\n,big,a b,1500m,64,1234.5\n";
        QTest::newRow("tabs")
            << "type\tzones\tcpu\tmemory\tprice\rbig\ta\t1.5\t65536Mi\t1234.5\rbig\tb\t1.5\t64\t1.2345E+03\r";
        QTest::newRow("settled by others") << "type;zones;cpu;memory;price\nbig;a b;1,500;64;1234,5\n";
    }

    void readsItHoweverItWasSaved() {
        QFETCH(QString, text);
        const CatalogType type = readCsv(text.toStdString()).catalogs.at(0).types.at(0);
        QCOMPARE(type.name, "big");
        QVERIFY((type.resources == Resources{{"cpu", 1500}, {"memory", 64 * gibibyte}}));
        QVERIFY((type.zones == std::vector<ZonePrices>{{0, 1234.5, {}}, {1, 1234.5, {}}}));
    }

    void namesABadRowByItsLine_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("start");
        const auto row = [](const std::string& text, const char* start) {
            QTest::newRow(start) << QString::fromStdString(text) << start;
        };
        row(header + "a,z,1,1,1\n\nb,z,four,1,1", "a.csv:4: cpu \"four\" is not a number");
        row(header + "a,z,1,1 floppy,1", "a.csv:2: memory \"1 floppy\" has an unknown unit");
        row(header + "a,z,1,65536,1", "a.csv:2: memory \"65536\" may be in MiB");
        row(header + "# a note\n#REF!,z,1,1,1", "a.csv:3: type \"#REF!\" is not a name");
        row(header + "a.,z,1,1,1", "a.csv:2: type \"a.\" is not a name");
        row(header + "a,z,1,1,-1", "a.csv:2: price \"-1\" is out of range");
        row(header + "a,z,1,1,1.2.3", "a.csv:2: price \"1.2.3\" is not a number");
        row(header + "a,z,1,1,€5", "a.csv:2: price \"€5\" is not in dollars");
        row(header + "a,z,1,1,0,25", "a.csv:2: this row has more values");
        row(header + "a,z,1,1,", "a.csv:2: a has no price");
        row(header + "a,,1,1,1", "a.csv:2: zones \"\" is not a list");
        row(header + "a b,z,1,1,1", "a.csv:2: type \"a b\" is not a name");
        row(header + "a,y,1,1,1\na,z,2,1,1", "a.csv:3: a has another size or other labels on line 2");
        row(header + "a,z,1,1,1\na,z,1,1,2", "a.csv:3: a has other prices for z");
        row(header + "a,\"z,1,1,1\nb,z,1,1,1", "a.csv:2: a quote is never closed");
        row("type;zones;cpu;memory;price\na;z;1;1;1,234", "a.csv:2: price \"1,234\" may be in thousands");
        row("type,zones,cpu,memmory,price\na,z,1,1,1", "a.csv:1: there is no column \"memory\"; is \"memmory\"");
        row("type,zones,cpu,memory,price,arch\na,z,1,1,1,x64\nb,z,1,1,1,ARM", "a.csv:3: arch \"ARM\" is not a 64-bit");
        row(header, "a.csv:1: there are no rows");
        row("", "a.csv: no header row");
    }

    void namesABadRowByItsLine() {
        QFETCH(QString, text);
        QFETCH(QString, start);
        try {
            readCsv(text.toStdString());
            QFAIL("it was accepted");
        } catch (const InputError& error) {
            QCOMPARE(QString(error.what()).left(start.size()), start);
        }
    }

    void asksForTextWhenASheetIsBinary() {
        try {
            decodeSource("a.csv", std::string("type,zones\na,z") + '\0' + "\n");
            QFAIL("it was accepted");
        } catch (const InputError& error) {
            QVERIFY(error.finding().remedy.starts_with("save all of it as UTF-8"));
        }
    }

    void readsHeadersInCapitals() {
        const Catalog catalog =
            readCsv("TYPE,REGION,ZONES,CPU,MEMORY,PRICE,LABEL:A.IO/FAST\na,LAB,z,1,1,1,TRUE").catalogs.at(0);
        QCOMPARE(catalog.region, "lab");
        QCOMPARE(valueOf(catalog.types.at(0).labels, "a.io/fast"), "true");
    }

    void warnsOfAColumnThatItIgnores() {
        QCOMPARE(readCsv("type,zones,cpu,memory,price,example.com/fpga\na,z,1,1,1,2").findings.at(0).message,
                 "column \"example.com/fpga\" is ignored");
    }

    void importsAwsFiles() {
        const QTemporaryDir folder;
        const auto file = [&](const char* name, const std::string& text) {
            writeFile(folder.filePath(name).toStdString(), text);
            return folder.filePath(name).toStdString();
        };
        const std::string columns = "region,zone,zone_id,instance_type,on_demand_usd_per_hour,spot_usd_per_hour\n";
        AwsFiles files{
            file(
                "t.json",
                R"({"InstanceTypes": [{"InstanceType": "u-3tb1.large", "VCpuInfo": {"DefaultVCpus": 2}, "MemoryInfo": {"SizeInMiB": 8}}]})"),
            file("p.csv", columns + "r,rb,id1,u-3tb1.large,1.125,\nr,ra,id2,u-3tb1.large,1.125,0.5\n"),
            file("n.csv", "instance_type,network_bandwidth_mbps,pod_enis\nu-3tb1.large,,7\n"),
            file("i.csv", "region,instance_type,monthly_interruption_band\nr,u-3tb1.large,<5%\n")};
        const Catalog catalog = importAwsFiles(files).at(0);
        const CatalogType& type = catalog.types.at(0);
        QVERIFY((type.zones == std::vector<ZonePrices>{{0, 1.125, 0.5}, {1, 1.125, {}}}));
        QCOMPARE(catalog.zones.at(0).id, "id2");
        QCOMPARE(valueOf(type.labels, aws::keys.generation), "1");
        QCOMPARE(type.resources[resource::podEni], 7);
        QCOMPARE(type.interruptions, "<5%");
        QCOMPARE(catalog.spotPrices.source, "p.csv");

        files.prices = file("p.csv", columns + "r,ra,id2,m5.large,1,1\n");
        QVERIFY_THROWS_EXCEPTION(InputError, importAwsFiles(files));
    }
};

QTEST_GUILESS_MAIN(ImportTest)
#include "import_test.moc"
