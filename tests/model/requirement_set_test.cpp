#include "model/requirement_set.h"

#include <QTest>

using namespace cutlist;
using enum Operator;

namespace {

AllowedValues allowed(Operator op, std::vector<std::string> values = {}) {
    return AllowedValues({"key", op, std::move(values)});
}

} // namespace

class RequirementSetTest : public QObject {
    Q_OBJECT

private slots:
    void boundsAdmitOnlyIntegersWithinThem() {
        const AllowedValues between = allowed(Gt, {"2"}).intersection(allowed(Lte, {"8"}));
        QVERIFY(between.has("3") && between.has("8"));
        QVERIFY(!between.has("2") && !between.has("9") && !between.has("large"));
        QVERIFY(allowed(Gt, {"4"}).intersection(allowed(Lt, {"5"})).isEmpty());
    }

    void mergingKeepsTheLargerMinValues() {
        const RequirementSet merged({{"key", In, {"a", "b", "c"}, 2}, {"key", NotIn, {"a"}, 1}});
        QCOMPARE(merged.get("key").toTerm("key"), (Term{{"key", In, {"b", "c"}, 2}}));
    }

    void rulesThatBothTolerateAbsenceOverlap() {
        QVERIFY(allowed(DoesNotExist).overlaps(allowed(NotIn, {"a"})));
        QVERIFY(!allowed(DoesNotExist).overlaps(allowed(Exists)));
        QVERIFY(!allowed(DoesNotExist).overlaps(allowed(Lt, {"2"})));
    }

    void aMissingKeyMustBeSuppliedOrTolerated() {
        const RequirementSet node;
        const RequirementSet wantsTeam({{"team", In, {"red"}}});
        QCOMPARE(node.incompatibility(wantsTeam), "team");
        QVERIFY(node.accepts(wantsTeam, {"team"}));
        QVERIFY(node.accepts(RequirementSet({{"team", NotIn, {"red"}}})));
    }
};

QTEST_APPLESS_MAIN(RequirementSetTest)
#include "requirement_set_test.moc"
