#include "core/text.h"
#include "core/text_diff.h"
#include "formats/editing/editing.h"
#include "formats/editing/object_edits.h"
#include "formats/input/loader.h"
#include "formats/text/yaml_writer.h"

#include <QTest>

#include <random>

using namespace cutlist;

namespace {

const ObjectId pool{"NodePool", "", "a"};

const std::vector<std::string> awkwardStrings{
    "a",    "b",    "",      " ",    "on",   "N",    "1",          "1e3",       "0x1F",   "1_0",     "0o7", "1:30",
    "~",    "null", "-",     "- x",  "a: b", "a #b", "a,b",        "[a]",       "*a",     "&a",      "!a",  "'",
    "\"",   "\\",   "a\nb",  "a\n",  "\n",   " a\n", "a\n\n b\n",  "a \n# b\n", "\t",     "\r\n",    "é",   "\u2028",
    "\x7f", "<<",   "---",   "%",    "@",    "?",    "2026-01-01", "500m",      "\u00a0", "\u0085x", "=",   "😀",
    ".5",   "+1",   "a\n\n", "${X}", "a:",   "|",    ">",          "`",         "{",      "a\n \n"};

const std::string blockSpec = R"(spec:
  # keep
  base: &base
    a: 1   # é
    b: &list [x, 'y', "z"]
  copy: *base
  merged:
    <<: *base
    c: |
      text

      more
  late:
      d: ~
      <<: [*base, {e: 5}]
  flow: {<<: *base, f: *list, g: {}, h: []}
  rows:
  - k: &one 1
    l:
      - - 1
        - 2
      -
      - *one

  # between
  - {m: 1, o: [p,
      q]}
  -   r: >-
        folded
        text
      s:
  twice: 1
  twice: !!str 2
  tall: [
    1,
    {t: 2},
  ]
)";

class Dice {
public:
    explicit Dice(unsigned seed) : m_engine(seed) {}

    std::size_t below(std::size_t limit) { return m_engine() % limit; }
    std::string text() { return awkwardStrings[below(below(2) ? 2 : awkwardStrings.size())]; }

    Value value(int depth = 2) {
        const std::size_t choice = below(depth > 0 ? 8 : 5);
        if (choice < 5)
            return choice == 0 ? Value() : choice == 1 ? Value(true) : choice == 2 ? Value(7) : Value(text());
        Value collection = choice == 5 ? Value::list() : Value::map();
        for (std::size_t count = below(4); count > 0; --count)
            choice == 5 ? collection.append(value(depth - 1)) : collection.set(text(), value(depth - 1));
        return collection;
    }

    /// A path under `spec` that exists, or nearly.
    Path path(const Value& object) {
        Path steps{"spec"};
        for (const Value* at = &object["spec"]; below(6) != 0; at = &object.at(steps)) {
            if (!at->items().empty())
                steps.emplace_back(static_cast<int>(below(at->items().size() + 1)));
            else if (!at->members().empty() && below(8) != 0)
                steps.emplace_back(at->members()[below(at->members().size())].key);
            else if (at->isMap() || below(4) == 0)
                steps.emplace_back(text());
            else
                break;
        }
        return steps;
    }

    Edit edit(const Value& object) {
        Edit edit{static_cast<Edit::Action>(below(3)), pool, path(object), value()};
        if (object.at(edit.path).isList() && edit.action == Edit::Action::Set && below(2)) {
            edit.value = object.at(edit.path);
            std::ranges::reverse(edit.value.items());
        }
        return edit;
    }

private:
    std::mt19937 m_engine;
};

std::vector<Value> objectsOf(const std::string& text) {
    std::vector<Value> objects;
    forEachObject(sourceFromText("file", text), [&](Value object) { objects.push_back(std::move(object)); });
    return objects;
}

std::string replaced(const std::string& text, const char* what, const char* with) {
    return QString::fromStdString(text).replace(what, with).toStdString();
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void writtenValuesReadBackTheSame() {
        Dice dice(1);
        for (int round = 0; round < 2000; ++round) {
            const Value value = Value::map({{"v", dice.value(3)}});
            for (const std::string& text : {writeYaml(value), writeFlowYaml(value), writeJson(value)})
                QVERIFY2(loadDocuments(sourceFromText("file", text)) == std::vector{value}, text.c_str());
        }
    }

    void editsInTextMatchEditsInTheTree_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("object");
        QTest::addColumn<QString>("after");
        const auto row = [](const char* name, const char* before, const std::string& object, const char* after) {
            QTest::newRow(name) << before << QString::fromStdString(object) << after;
        };
        const std::string block = "kind: NodePool\nmetadata: {name: a}\n" + blockSpec;
        const Value tree = objectsOf(block).front();
        row("block", "kind: Node # one\n---\n", block, "---\nkind: Pod\n");
        row("no final line break", "", std::string(trim(block)), "");
        row("crlf", "kind: Node\r\n---\r\n", replaced(block, "\n", "\r\n"), "---\r\nkind: Pod\r\n");
        row("item", "kind: List\nitems:\n- ", replaced(std::string(trim(block)), "\n", "\n  "), "\n- kind: Pod\n");
        row("flow", "", writeFlowYaml(tree), " # end\n");
        row("json", "", writeJson(tree, 4), "\n");
        row("json item", "{\"kind\":\"List\",\"items\":[", writeJson(tree, 0), ",{\"kind\":\"Pod\"}]}");
    }

    void editsInTextMatchEditsInTheTree() {
        QFETCH(QString, before);
        QFETCH(QString, object);
        QFETCH(QString, after);
        const unsigned seeds = static_cast<unsigned>(qMax(qEnvironmentVariableIntValue("CUTLIST_SEEDS"), 150));
        for (unsigned seed = 0; seed < seeds; ++seed) {
            Dice dice(seed);
            std::string text = (before + object + after).toStdString();
            std::vector<Value> wanted = objectsOf(text);
            Value& target = wanted[before.contains("Node") ? 1 : 0];
            for (int batch = 0; batch < 4; ++batch) {
                Edits edits;
                for (std::size_t count = dice.below(3) + 1; count > 0; --count)
                    applyTo(target, edits.emplace_back(dice.edit(target)));
                const std::string story = "seed " + std::to_string(seed) + "\n" + text + "\n" + writeYaml(target);
                try {
                    text = *applyEdits({{sourceFromText("file", text)}, {}}, edits).files.front().text;
                } catch (const InputError&) {
                    QFAIL(story.c_str());
                }
                QVERIFY2(objectsOf(text) == wanted, story.c_str());
                const QString result = QString::fromStdString(text);
                QVERIFY2(result.startsWith(before + object.left(30)) && result.endsWith(after), story.c_str());
                QVERIFY2(!before.contains('\r') || result.count('\n') == result.count("\r\n"), story.c_str());
            }
        }
    }

    void differencesTurnOneSequenceIntoTheOther() {
        Dice dice(2);
        for (int round = 0; round < 1000; ++round) {
            std::string before(dice.below(12), 'a');
            std::string after(dice.below(12), 'a');
            for (std::string* text : {&before, &after})
                for (char& letter : *text)
                    letter = "abc"[dice.below(3)];
            const auto differences = findDifferences(
                before.size(), after.size(), [&](auto inOld, auto inNew) { return before[inOld] == after[inNew]; });
            for (auto one = differences.rbegin(); one != differences.rend(); ++one)
                before.replace(one->oldBegin, one->oldEnd - one->oldBegin, after, one->newBegin,
                               one->newEnd - one->newBegin);
            QCOMPARE(before, after);
        }
    }
};

QTEST_APPLESS_MAIN(PropertiesTest)
#include "properties_test.moc"
