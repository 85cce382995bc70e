#include "window_driver.h"

#include "analysis/cost/cost.h"
#include "dialogs/environment_dialog.h"
#include "support/example_repository.h"
#include "theme/table_view.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>

using namespace cutlist;
using namespace cutlist::test;

namespace {

const ObjectId shopWeb{"Deployment", "shop", "web"};
const ObjectId shopWorker{"Deployment", "shop", "worker"};
const Path firstCpu{"spec", "template", "spec", "containers", 0, "resources", "requests", "cpu"};

class RepositoryDriver : public WindowDriver {
public:
    ExampleRepository files{path("shop")};

    void openEnvironment(const QString& name) {
        window().open({QString::fromStdString(path("shop"))}, name);
        settle();
    }

    std::int64_t replicasOf(const std::string& workload) {
        const Workload* found = context().snapshot()->project.findWorkload(workload);
        return found ? found->replicas : -1;
    }

    void set(const ObjectId& id, const Path& field, const Value& value) {
        document().apply({{Edit::Action::Set, id, field, value}}, "Change");
        settle();
    }

    void save() {
        action("Save")->trigger();
        settle();
    }

    void showTab(const QString& name) {
        action(name)->trigger();
        settle();
    }

    QString wordsOf(const QString& pane) {
        QStringList words;
        for (const QLabel* label : find<QWidget>(pane)->findChildren<QLabel*>())
            if (label->isVisible())
                words << label->text();
        return words.join('\n');
    }

    void switchTo(const QString& name) {
        emit find<QComboBox>("Environment")->textActivated(name);
        settle();
    }
};

} // namespace

class RepositoryTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (!ExampleRepository::canBeRendered())
            QSKIP("needs helm and kustomize");
    }

    void asksForTheEnvironmentAndSwitches() {
        RepositoryDriver user;
        user.open("shop");
        QVERIFY(!user.context().snapshot());
        user.dialog<ui::EnvironmentDialog>()->accept();
        user.settle();
        QCOMPARE(user.replicasOf("shop/web"), 24);
        QVERIFY(!user.document().isModified());

        user.switchTo("staging");
        QCOMPARE(user.replicasOf("shop/web"), 2);
        QVERIFY(user.window().windowTitle().startsWith("shop (staging)"));

        user.showTab("Sources");
        user.click("Make default");
        user.save();
        user.restart();
        user.open("shop");
        QCOMPARE(user.replicasOf("shop/web"), 2);
    }

    void listsWhatIsUnreadAndAsksBeforeFetching() {
        RepositoryDriver user;
        user.files.write("infrastructure/search.yaml", remoteRelease);
        user.openEnvironment("prod");
        user.showTab("Sources");
        const QString unread = user.find<ui::TableView>("Sources that were not read")->toText();
        QVERIFY2(unread.contains("HelmRelease/search") && unread.contains("Fetch and run"), qPrintable(unread));

        // With nothing left to fetch, consent reaches no server.
        QFile::remove(QString::fromStdString(user.files.path("infrastructure/search.yaml")));
        user.waitFor("the reload", [&] { return user.context().snapshot()->project.unread.empty(); });
        user.click("Fetch and run");
        user.answer(QMessageBox::Cancel);
        QVERIFY(!user.context().repository().input().options.render);
        user.click("Fetch and run");
        user.answer(QMessageBox::Yes);
        user.restart();
        user.openEnvironment("staging");
        QVERIFY(user.context().repository().input().options.render);
    }

    void showsWhereAnObjectComesFrom() {
        RepositoryDriver user;
        user.openEnvironment("prod");
        user.context().selection().reveal(
            user.context().snapshot()->project.findWorkload("shop/worker")->origin.location);
        user.settle();
        QVERIFY(user.context().selection().object() == shopWorker);
        const QString words = user.wordsOf("Source");
        for (const char* step :
             {"clusters/prod", "Kustomization apps", "HelmRelease worker", "charts/worker/templates/deployment.yaml"})
            QVERIFY2(words.contains(step), qPrintable(words));
    }

    void savesAValueToTheFileThatStatesIt() {
        RepositoryDriver user;
        const std::string before = user.files.read("apps/base/web.yaml");
        user.openEnvironment("prod");
        user.set(shopWeb, firstCpu, "750m");
        QCOMPARE(user.banner("repositoryEdits"), "Saving also changes staging.");
        user.save();
        QCOMPARE(user.files.read("apps/base/web.yaml"), withReplaced(before, "500m", "750m"));
        QVERIFY(!user.document().isModified());
        QCOMPARE(user.banner("repositoryEdits"), "");
    }

    void triesOutWhatNoFileCanTake() {
        RepositoryDriver user;
        const std::string base = user.files.read("apps/base/web.yaml");
        user.openEnvironment("prod");
        user.set(shopWeb, {"spec", "replicas"}, 40);
        const double tried = user.context().snapshot()->bill->perMonth();
        user.save();
        QCOMPARE(user.files.read("apps/base/web.yaml"), base);
        QCOMPARE(user.replicasOf("shop/web"), 40);
        QVERIFY(user.banner("repositoryEdits").contains("1 what-if"));

        user.switchTo("staging");
        QVERIFY(user.dialog<QMessageBox>()->text().startsWith("Discard the what-ifs?"));
        user.answer(QMessageBox::Cancel);
        QCOMPARE(user.find<QComboBox>("Environment")->currentText(), "prod");

        // The patch, put into the overlay, gives what was tried.
        user.showTab("Sources");
        QVERIFY(user.wordsOf("What-if on Deployment web").contains("it beats a patch"));
        user.click("Copy the patch of web");
        user.files.replace("apps/prod/kustomization.yaml", "replicas:\n  - name: web\n    count: 24\n", "");
        user.files.write("apps/prod/kustomization.yaml",
                         user.files.read("apps/prod/kustomization.yaml") + "  " +
                             QApplication::clipboard()->text().replace("\n", "\n  ").toStdString());
        user.waitFor("the reload", [&] { return !user.document().isModified(); });
        user.settle();
        QCOMPARE(user.context().snapshot()->bill->perMonth(), tried);
    }

    void givesAChartsReplicasToANewScenario() {
        RepositoryDriver user;
        QFile::remove(QString::fromStdString(user.files.path("cutlist.yaml")));
        user.openEnvironment("prod");
        user.context().selection().selectObject(shopWorker);
        user.type("Replicas", "11");
        QVERIFY(user.context().repository().placed().tried.empty());
        user.save();
        QVERIFY(user.files.read("cutlist.yaml").find("shop/worker: 11") != std::string::npos);
        QCOMPARE(user.replicasOf("shop/worker"), 11);
        QVERIFY(!user.document().isModified());
    }

    void followsTheDiskAndKeepsUnsavedWork() {
        RepositoryDriver user;
        user.openEnvironment("prod");
        user.set(shopWorker, firstCpu, "2");
        user.set({"NodePool", "", "general"}, {"spec", "weight"}, 7);
        user.files.replace("apps/prod/worker.yaml", ": 6", ": 9");
        user.files.write("infrastructure/more.yaml", webText);
        user.waitFor("the reload",
                     [&] { return user.replicasOf("shop/worker") == 9 && user.replicasOf("default/web") == 3; });
        QCOMPARE(user.document().object(shopWorker).at(firstCpu).text(), "2");
        QCOMPARE(user.context().snapshot()->project.pools.front().weight, 7);

        QFile::remove(QString::fromStdString(user.files.path("infrastructure/more.yaml")));
        user.waitFor("the removal", [&] { return user.replicasOf("default/web") == -1; });
        std::filesystem::remove_all(user.files.path("clusters/prod"));
        user.waitFor("the warning", [&] { return user.banner("staleRepository").contains("from before"); });
    }

    void keepsHalfTypedYamlUntilItIsWhole() {
        RepositoryDriver user;
        user.openEnvironment("prod");
        user.context().selection().selectObject(poolId);
        QTest::keyClicks(user.yaml(), "[");
        user.files.replace("apps/prod/worker.yaml", ": 6", ": 9");
        user.save();
        QVERIFY(user.document().revision().syntaxError);
        user.document().undo();
        user.save();
        QCOMPARE(user.replicasOf("shop/worker"), 9);
        QCOMPARE(user.context().snapshot()->project.pools.size(), 1U);
    }

    void leavesAFileThatAnotherProgramHasChanged() {
        RepositoryDriver user;
        user.openEnvironment("prod");
        user.set(shopWeb, firstCpu, "750m");
        user.files.replace("apps/base/web.yaml", "1Gi", "3Gi");
        user.save();
        QVERIFY(user.files.read("apps/base/web.yaml").find("3Gi") != std::string::npos);
    }

    void recoversEditsOfRenderedObjects() {
        RepositoryDriver user;
        user.openEnvironment("staging");
        user.set(shopWorker, firstCpu, "3");
        const QDir kept(QString::fromStdString(user.path("data/cutlist/recovery")));
        user.waitFor("the recovery file", [&] { return !kept.entryList({"*.json"}).isEmpty(); });
        QVERIFY(readFile(kept.filePath(kept.entryList({"*.json"}).front()).toStdString()).find("example.com") ==
                std::string::npos);
        user.restart();
        user.waitFor("the offer", [&] { return !user.banner("recoveryOffer").isEmpty(); });
        user.click("Restore");
        QCOMPARE(user.replicasOf("shop/web"), 2);
        QCOMPARE(user.document().object(shopWorker).at(firstCpu).text(), "3");
        QCOMPARE(user.context().repository().placed().tried.size(), 1U);
    }
};

QTEST_MAIN(RepositoryTest)
#include "repository_test.moc"
