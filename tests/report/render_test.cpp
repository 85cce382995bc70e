#include "core/json_writer.h"
#include "report/report.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace cutlist;
using namespace cutlist::report;

namespace {

/// The name in every place that text can stand.
Report reportNaming(const std::string& name) {
    return {.title = name,
            .figures = {{name, name}},
            .sections = {{name,
                          {Table{{name, "Change"}, {{name, moneyChangeCell(-1234.5)}}, {name}},
                           BarChart{{{name}}, {{name, {1}, name}}}, Note{name}, Bullets{{name}}, Code{"diff", name}}}},
            .footnotes = {name}};
}

QString rendered(const std::string& name, Format format) {
    return QString::fromStdString(render(reportNaming(name), format));
}

} // namespace

class RenderTest : public QObject {
    Q_OBJECT

private slots:
    void csvKeepsFormulasAsTextAndNumbersRaw() {
        QCOMPARE(rendered("=1+1", Format::Csv), "\"'=1+1\",Change\n\"'=1+1\",-1234.5\n");
        QVERIFY(rendered("a, \"b\"", Format::Csv).startsWith("\"a, \"\"b\"\"\",Change\n"));
    }

    void htmlKeepsMarkupAsText() {
        const QString html = rendered("<q x=\"1\">", Format::Html);
        QVERIFY(!html.contains("<q"));
        QVERIFY(!html.contains("x=\"1\""));
        QVERIFY(html.contains("<h1>&#60;q x=&#34;1&#34;&#62;</h1>"));
    }

    void markdownKeepsMarkupAsText() {
        QVERIFY(rendered("<b>|*", Format::Markdown).contains("| \\<b\\>\\|\\* | -\\$1,234 |"));
        QVERIFY(rendered("1. @team", Format::Markdown).contains("\n1\\. @&#8203;team\n"));
        QVERIFY(rendered("```", Format::Markdown).contains("``````diff\n```\n``````\n"));
    }

    void noFormatPassesControlCharacters() {
        for (const Format format : {Format::Table, Format::Csv, Format::Markdown, Format::Html}) {
            QVERIFY(!rendered("a\x1b[2Jb", format).contains('\x1b'));
            QVERIFY(rendered("a\x1b[2Jb", format).contains("x1b"));
        }
    }

    void tableAlignsWrapsAndCountsHiddenRows() {
        Report report{.title = "Title"};
        report.addSection("Chart only").emplace_back(BarChart{});
        report.addSection("Pending").emplace_back(
            Table{.columns = {"Pods", "Why"},
                  .rows = {{countCell(12000), "one two three four five six seven eight"},
                           {countCell(3), "é"},
                           {countCell(1)}},
                  .mostRows = 2});
        QCOMPARE(QString::fromStdString(render(report, Format::Table, {.width = 36})),
                 "Title\n\nPending\n"
                 "    Pods  Why\n"
                 "  12,000  one two three four five\n"
                 "          six seven eight\n"
                 "       3  é\n"
                 "  … and 1 more row, which the JSON\n  report has.\n");
    }

    void jsonIsValidWhateverItHolds() {
        const Value tree = Value::list({"a\"\\\n\x01é", "bad \xff byte", Value(Value::Type::Number, ".5"),
                                        figureValue(0.1 + 0.2), figureValue(qInf()), Value::map(), true});
        const QJsonArray expected{"a\"\\\n\x01é", "bad \uFFFD byte", 0.5, 0.3, QJsonValue(), QJsonObject(), true};
        QCOMPARE(QJsonDocument::fromJson(QByteArray::fromStdString(toJson(tree))).array(), expected);
    }
};

QTEST_GUILESS_MAIN(RenderTest)
#include "render_test.moc"
