#include "core/quantity.h"
#include "core/wording.h"

#include <QTest>

using namespace cutlist;

class QuantityTest : public QObject {
    Q_OBJECT

private slots:
    void readsEverySpelling() {
        QCOMPARE(parseQuantity("cpu", "500m"), 500);
        QCOMPARE(parseQuantity("cpu", "3.6"), 3600);
        QCOMPARE(parseQuantity("cpu", ".5"), 500);
        QCOMPARE(parseQuantity("cpu", "1k"), 1'000'000);
        QCOMPARE(parseQuantity("memory", "1.5Gi"), 1'610'612'736);
        QCOMPARE(parseQuantity("memory", "900M"), 900'000'000);
        QCOMPARE(parseQuantity("memory", "129e6"), 129'000'000);
        QCOMPARE(parseQuantity("memory", "0"), 0);
    }

    void roundsUp() {
        QCOMPARE(parseQuantity("memory", "512m"), 1);
        QCOMPARE(parseQuantity("memory", "0.1Ki"), 103);
        QCOMPARE(parseQuantity("cpu", "1n"), 1);
    }

    void refusesWhatKubernetesRefuses() {
        for (const char* text : {"", "4 Gb", "4Gb", "4GB", "1K", "Gi", "1.2.3", "1e", "--1", "4 "})
            QVERIFY2(!isQuantity(text), text);
    }

    void refusesOverflow() {
        QVERIFY(isQuantity("9999999Ei"));
        QVERIFY(!parseQuantity("memory", "9999999Ei"));
        QVERIFY(!parseQuantity("cpu", "1e400"));
    }

    void writesTheShortestSpelling() {
        QCOMPARE(writeQuantity("cpu", 1500), "1500m");
        QCOMPARE(writeQuantity("memory", 8 * gibibyte), "8Gi");
        QCOMPARE(writeQuantity("memory", 900'000'000), "900M");
    }

    void saysFiguresAsPeopleDo() {
        QCOMPARE(sayAmount("cpu", 125'500), "125.5 vCPU");
        QCOMPARE(sayAmount("nvidia.com/gpu", 4), "4 GPUs");
        QCOMPARE(sayMoney(8412.4), "$8,412");
        QCOMPARE(sayMoneyChange(-930), "-$930.00");
        QCOMPARE(sayHourly(0.0416), "$0.0416/h");
    }
};

QTEST_APPLESS_MAIN(QuantityTest)
#include "quantity_test.moc"
