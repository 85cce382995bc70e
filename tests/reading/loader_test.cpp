#include "formats/export/export.h"
#include "formats/input/loader.h"
#include "formats/input/read_cache.h"
#include "formats/text/decoder.h"
#include "reading_support.h"
#include "repository/input.h"

#include <QDir>
#include <QTemporaryDir>

using namespace cutlist;
using namespace cutlist::test;

namespace {

Value load(const std::string& text) {
    return loadDocuments(sourceFromText("in.yaml", text)).at(0);
}

std::string spanned(const std::string& text, const Path& path) {
    const Span span = load(text).at(path).span;
    return text.substr(span.begin, span.end - span.begin);
}

QString loadError(const std::string& text) {
    return refusalOf([&] { load(text); });
}

/// Large enough to be cut into items, and to be read on several threads.
constexpr int dumpPods = 6000;

std::string podJson(int index) {
    return fmt::format(
        "{{\"apiVersion\": \"v1\", \"kind\": \"Pod\", \"metadata\": {{\"name\": \"p{}\", \"annotations\": "
        "{{\"note\": \"é ], \\\" }}\"}}}}, \"spec\": {{\"containers\": [{{\"image\": \"x\"}}]}}}}",
        index);
}

std::string dump(const char* head, const char* before, const char* between, const char* tail) {
    std::string text = head;
    for (int index = 0; index < dumpPods; ++index)
        text += (index > 0 ? between : "") + (before + podJson(index));
    return text + tail;
}

std::string yamlDump() {
    return dump("apiVersion: v1\nitems:\n", "- ", "\n", "\nkind: List\n");
}

std::string jsonDump() {
    return dump("{\"apiVersion\": \"v1\",\n\"items\": [", "\n", ",", "\n], \"kind\": \"List\"}");
}

std::string write(const QTemporaryDir& folder, const QString& name, const std::string& bytes) {
    QDir().mkpath(QFileInfo(folder.filePath(name)).path());
    QFile file(folder.filePath(name));
    if (file.open(QIODevice::WriteOnly))
        file.write(bytes.data(), std::ssize(bytes));
    return file.fileName().toStdString();
}

} // namespace

class LoaderTest : public QObject {
    Q_OBJECT

private slots:
    void spansAreBytesOfTheValueAlone() {
        const std::string text =
            "é: 'ü' # note\r\nlist:\r\n- a: 1\r\n  b: [x, y]\r\n\r\n# later\r\nblock: |\r\n  one\r\n\r\nz: 1";
        QCOMPARE(spanned(text, {"é"}), "'ü'");
        QCOMPARE(spanned(text, {"list"}), "- a: 1\r\n  b: [x, y]");
        QCOMPARE(spanned(text, {"list", 0, "b", 1}), "y");
        QCOMPARE(spanned(text, {"block"}), "|\r\n  one");
        QCOMPARE(load(text)["z"].span.line, 10);
    }

    void jsonHasSpansAndEscapes() {
        const std::string text = "{\n\t\"a\": [12.5,true],\n\t\"b\": \"\\ud83d\\ude00\\/\", \"c\": 7}";
        QCOMPARE(spanned(text, {"a"}), "[12.5,true]");
        QCOMPARE(spanned(text, {"a", 0}), "12.5");
        QCOMPARE(spanned(text, {"c"}), "7");
        QCOMPARE(load(text)["b"].text(), "😀/");
        QCOMPARE(load(text)["b"].span.line, 3);
        QCOMPARE(loadDocuments(sourceFromText("in.json", "{\"a\": 1}\n{\"a\": 2}")).size(), 2U);
    }

    void readsScalarsAsKubernetesDoes() {
        QCOMPARE(load("[yes, Off, 'on', ~, 010, 0x1F, 1_000, 1e3, 1.2.3, !!str 5, 500m]"),
                 Value::list({true, false, "on", {}, 8, 31, 1000, {Value::Type::Number, "1e3"}, "1.2.3", "5", "500m"}));
    }

    void mergesYieldToOwnKeysAndTheLastRepeatWins() {
        const Value value = load("a: &a {k: 1, m: 1}\nb: &b {m: 2, p: 2}\nc: {k: 0, <<: [*a, *b], k: 3}");
        QCOMPARE(value["c"], Value::map({{"k", 3}, {"m", 1}, {"p", 2}}));
        QCOMPARE(value["c"]["m"].style, Value::Style::Alias);
    }

    void skipsEmptyDocuments() {
        QCOMPARE(loadDocuments(sourceFromText("in.yaml", "# a\n---\n---\na: 1\n...\n--- # b\nb: 2\n---\n")).size(), 2U);
    }

    void everyEncodingGivesTheSameTextAndIsSavedAsItCame() {
        for (const Encoding& encoding : std::vector<Encoding>{
                 {}, {"UTF-8", true}, {"UTF-16LE", true}, {"UTF-16BE", true}, {"UTF-32LE", true}, {"WINDOWS-1252"}}) {
            SourceFile file =
                sourceFromText("in.yaml", encoding.name == "WINDOWS-1252" ? "a: Müller – “x”\r\n" : "a: é😀\r\n");
            file.encoding = encoding;
            const SourceFile back = decodeSource("in.yaml", encodeSource(file));
            QCOMPARE(*back.text, *file.text);
            QCOMPARE(back.encoding, encoding);
        }
        QCOMPARE(*decodeSource("in.yaml", "a: 1\n---\n\xEF\xBB\xBFz: 2").text, "a: 1\n---\nz: 2");
        COMPARE_PART(refusalOf([] { decodeSource("in.gz", std::string("\x1F\x8B\x08\0\0\0", 6)); }), "not a text file");
    }

    void aCharacterMayStraddleTwoBlocks() {
        for (const Encoding& encoding : std::vector<Encoding>{{}, {"UTF-16BE", true}}) {
            SourceFile file = sourceFromText("in.yaml", "abc: é😀€");
            file.encoding = encoding;
            const std::string bytes = encodeSource(file);
            for (std::size_t cut = 4; cut <= bytes.size(); ++cut) {
                Decoder decoder("in.yaml");
                const std::string first = decoder.decode(bytes.substr(0, cut), false);
                QCOMPARE(first + decoder.decode(bytes.substr(cut), true), *file.text);
            }
        }
    }

    void textThatOutgrowsItsCodePageIsSavedAsUtf8() {
        SourceFile file = sourceFromText("in.yaml", "a: é😀");
        file.encoding = {"WINDOWS-1252"};
        QCOMPARE(encodeSource(file), *file.text);
    }

    void placeholdersStayInStrings() {
        const Value value = load("a: [${zones}b, ${x:-1}]\nb: {{NAME}}\nc: \"{{ .Port }} ${y}\"\nd: <X>");
        QCOMPARE(value["a"], Value::strings({"${zones}b", "${x:-1}"}));
        QCOMPARE(value["b"].text(), "{{NAME}}");
        QCOMPARE(value["c"].text(), "{{ .Port }} ${y}");
    }

    void templatesAreRefusedByName() {
        COMPARE_PART(loadError("a: 1\nb: {{ .Values.b }}"), "in.yaml:2: this is an unrendered Helm template");
        COMPARE_PART(loadError("a: 1\n%{ if x }\nb: 2"), "in.yaml:2: this is an unrendered Terraform template");
        COMPARE_PART(loadError("a: 1\n${more}\nb: 2"), "in.yaml:2: the placeholder ${more} stands where");
    }

    void brokenTextNamesItsLineAndRemedy() {
        COMPARE_PART(loadError("a: 1\n---\nb:\n\tc: 2"), "in.yaml:4: broken YAML");
        COMPARE_PART(loadError("b:\n\tc: 2"), "indent with spaces");
        COMPARE_PART(loadError("a: 1\nb: \"open\nc: 2\nd: 3"), "in.yaml:2: ");
        COMPARE_PART(loadError("a:\n\u00A0\u00A0b: 1"), "no-break space");
        COMPARE_PART(loadError("a: 1\nb:\u00A0x\nc: 1"), "no-break space");
        COMPARE_PART(loadError("a:\n  b:\u00A0x"), "no-break space");
        COMPARE_PART(loadError("```yaml\na: 1\n```"), "Markdown code fence");
        COMPARE_PART(loadError("a: &a [*a]"), "no finished anchor");
        COMPARE_PART(loadError("{\"a\": 1,\n\"b\": \"secret"), "in.yaml:2: broken JSON");
        QVERIFY(!loadError("{\"a\": 1,\n\"b\": \"secret").contains("secret"));
    }

    void refusesWhatIsPastTheLimits() {
        COMPARE_PART(loadError(repeated("[", 100'000)), "nested more than 100 deep");
        COMPARE_PART(loadError(repeated("{\"a\":", 100'000)), "nested more than 100 deep");
        COMPARE_PART(loadError("a: " + std::string(17 << 20, 'x')), "larger than 16 MiB");
        COMPARE_PART(refusalOfText(repeated("- {a: 1}\n", 10'001)), "10,000 documents have no kind");
        COMPARE_PART(loadError(repeated("a: 1\n", 100'001)), "in.yaml:1: one mapping has more than 100,000 keys");
        std::string bomb = "a0: &a0 [x]\n";
        for (int level = 1; level < 30; ++level)
            bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}]\n", level, level - 1);
        COMPARE_PART(loadError(bomb), "aliases expand");
    }

    void tooManyObjectsAreRefusedBeforeAnyIsParsed() {
        const QTemporaryDir folder;
        const std::vector paths{write(folder, "many.yaml", "broken: [\n" + repeated("---\nkind: A\n", 1'000'001))};
        COMPARE_PART(refusalOf([&] { readProject(paths); }), "more than 1,000,000 objects");
        COMPARE_PART(refusalOf([&] { openSources(paths); }), "more than 1,000,000 objects");
    }

    void largeListsStreamInYamlAndJson() {
        const QTemporaryDir folder;
        for (const std::string& text : {yamlDump(), jsonDump()}) {
            SourceFile file = sourceFromText("dump", text);
            file.encoding = {"UTF-16LE", true};
            const Project project = readProject(std::vector{write(folder, "dump", encodeSource(file))}, {.bare = true});
            QCOMPARE(std::ssize(project.workloads), dumpPods);
            QCOMPARE(project.workloads.back().origin.location.line, dumpPods + 2);
            QCOMPARE(project.workloads.back().sets[0].spec, project.workloads.front().sets[0].spec);
            QCOMPARE(found(project.findings, "dump-cut-short"), "");
            Span last;
            forEachObject(file, [&](const Value& object) { last = object.span; });
            QCOMPARE(text.substr(last.begin, last.end - last.begin), podJson(dumpPods - 1));
        }
    }

    void aliasesReachAcrossTheItemsOfALargeList() {
        const std::string text =
            dump("items:\n- {kind: Pod, metadata: {name: first}, spec: &spec {containers: [{image: x}]}}\n", "- ", "\n",
                 "\n- {kind: Pod, metadata: {name: last}, spec: *spec}\n");
        QVERIFY(readText(text).findWorkload("default/last"));
    }

    void itemsOfATypedListTakeItsKind() {
        const std::string items = "[{metadata: {name: a}, spec: {containers: [{image: x}]}}]";
        QCOMPARE(readText("{apiVersion: v1, kind: PodList, items: " + items + "}").workloads.size(), 1U);
    }

    void aDumpThatWasCutShortIsNoticed() {
        const std::string yaml = yamlDump();
        COMPARE_PART(found(readText(yaml.substr(0, yaml.rfind("\n- "))).findings, "dump-cut-short"), "cut short");
        COMPARE_PART(refusalOfText(jsonDump().substr(0, 500'000)), "cut short");
    }

    void readingCanBeCancelled() {
        const std::stop_source stop;
        const Control control{stop.get_token(), [&](const Progress&) { stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, readProject(Sources{{sourceFromText("dump", yamlDump())}}, {}, control));
    }

    void theCacheFollowsEditsAndMovedLines() {
        ReadCache cache;
        const std::string later = deployment("b", 2, "memory: 512m");
        const auto reread = [&](const std::string& text) { return cache.read({{sourceFromText("in.yaml", text)}}); };
        reread(deployment("a", 1, "cpu: 1") + later);
        QVERIFY_THROWS_EXCEPTION(InputError, reread("a: [\n" + later));
        const std::string edited = deployment("a", 5, "cpu: 1") + "\n\n" + later;
        const Project project = reread(edited);
        QCOMPARE(project.workloads[0].replicas, 5);
        QCOMPARE(project.workloads[1].origin.location.line, 6);
        QCOMPARE(project.workloads[1].origin.locate({"resources", "memory"}).line, 6);
        QCOMPARE(project.findings, readText(edited).findings);
    }

    void aFolderIsReadByNameAndOtherFilesAreNoted() {
        const QTemporaryDir folder;
        write(folder, "b.yaml", deployment("b", 1, "cpu: 1"));
        write(folder, "a/z.yml", deployment("a", 1, "cpu: 1"));
        write(folder, "a/kustomization.yaml", std::string(exportIndexMark) + "\nresources: [z.yml]");
        write(folder, "values.yaml", "image: {{ x");
        write(folder, ".git/x.yaml", deployment("hidden", 1, "cpu: 1"));
        QVERIFY(QFile::link(folder.path(), folder.filePath("loop")));
        const Project project = readInput({folder.path().toStdString()}, {});
        QCOMPARE(project.workloads.size(), 2U);
        QCOMPARE(project.workloads[0].name, "default/a");
        COMPARE_PART(found(project.findings, "file-skipped"), "values.yaml");
        COMPARE_PART(refusalOf([] { openInput({"missing.yaml"}, {}); }), "missing.yaml: no such file");
    }
};

QTEST_APPLESS_MAIN(LoaderTest)
#include "loader_test.moc"
