#include "dialogs/cluster/apply_dialog.h"
#include "dialogs/cluster/connect_dialog.h"
#include "dialogs/cluster/export_dialog.h"
#include "dialogs/cluster/import_dialog.h"
#include "document/context.h"
#include "support/cluster_fixture.h"
#include "support/fake_cluster.h"
#include "theme/notices.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTextEdit>

#include <atomic>

using namespace cutlist;
using namespace cutlist::test;
using namespace cutlist::ui;

namespace {

constexpr int patience = 60'000;

QPushButton* button(const QWidget& dialog, const char* name) {
    return dialog.findChild<QPushButton*>(name);
}

/// Waits until the user could press it.
bool press(const QWidget& dialog, const char* name) {
    QPushButton* wanted = button(dialog, name);
    if (!QTest::qWaitFor([&] { return wanted->isVisible() && wanted->isEnabled(); }, patience))
        return false;
    QTest::mouseClick(wanted, Qt::LeftButton);
    return true;
}

bool run(const QWidget& dialog, const char* name) {
    return press(dialog, name) && QTest::qWaitFor([&] { return button(dialog, "start")->isEnabled(); }, patience);
}

std::string bannerOf(const QWidget& dialog) {
    for (const QWidget* child : dialog.findChildren<QWidget*>())
        if (const auto* banner = dynamic_cast<const Banner*>(child))
            return banner->text().toStdString();
    return {};
}

std::string detailsOf(const QWidget& dialog) {
    return dialog.findChild<QTextEdit*>()->toPlainText().toStdString();
}

} // namespace

class ClusterDialogsTest : public QObject {
    Q_OBJECT

    std::string limit() const { return m_cluster->find("NodePool", "general")["spec"]["limits"]["cpu"].text(); }

    std::optional<QTemporaryDir> m_home;
    std::optional<FakeCluster> m_cluster;
    std::optional<Context> m_context;
    ClusterTarget m_target;

private slots:
    void init() {
        m_home.emplace();
        qputenv("XDG_DATA_HOME", m_home->path().toUtf8());
        m_cluster.emplace(runningYaml());
        m_target = {m_home->filePath("config").toStdString()};
        writeFile(m_target.kubeconfig, replaced(m_cluster->kubeconfig(), "[{name: fake, context",
                                                "[{name: other, context: {}}, {name: fake, context"));
        m_context.emplace().load(projectOf(replaced(poolsYaml(), "64", "128")));
    }

    void cleanup() { m_context.reset(); }

    void connectsOnlyWhenAskedAndCanBeStopped() {
        std::atomic<int> requests = 0;
        m_cluster->setFault([&](const ReceivedRequest&) {
            return ++requests == 1 ? std::optional(Reply{.fault = Reply::Fault::Silence}) : std::nullopt;
        });
        ConnectDialog dialog(m_target);
        dialog.show();
        QTRY_COMPARE(m_target.context, "fake");
        QCOMPARE(requests, 0);
        QVERIFY(press(dialog, "start"));
        QTRY_COMPARE(requests, 1);
        QVERIFY(run(dialog, "stop") && run(dialog, "start"));
        VERIFY_MENTIONS(bannerOf(dialog), "Connected. You may");
    }

    void offersAnImportAsAProject() {
        std::string offered;
        connect(&*m_context, &Context::projectOffered, this,
                [&](const Sources& sources) { offered = *sources.files.at(0).text; });
        ImportDialog dialog(*m_context, m_target);
        dialog.show();
        QVERIFY(run(dialog, "start") && press(dialog, "finish"));
        VERIFY_MENTIONS(offered, "name: node-1");
    }

    void appliesAndRollsBackWhatWasPreviewed() {
        for (const auto mode : {ApplyDialog::Mode::Apply, ApplyDialog::Mode::Rollback}) {
            const std::string before = limit();
            ApplyDialog dialog(*m_context, m_target, mode);
            dialog.show();
            QVERIFY(run(dialog, "start"));
            VERIFY_MENTIONS(detailsOf(dialog), "- spec.limits.cpu: \"" + before + "\"");
            QTest::keyClick(&dialog, Qt::Key_Return);
            QVERIFY(button(dialog, "finish")->isVisible());
            QCOMPARE(limit(), before);
            QVERIFY(run(dialog, "finish"));
            QCOMPARE(limit(), mode == ApplyDialog::Mode::Apply ? "128" : "64");
            QVERIFY(!button(dialog, "finish")->isVisible());
        }
    }

    void anotherContextVoidsThePreview() {
        ApplyDialog dialog(*m_context, m_target, ApplyDialog::Mode::Apply);
        dialog.show();
        QVERIFY(run(dialog, "start") && button(dialog, "finish")->isVisible());
        dialog.findChild<QComboBox*>()->setCurrentText("other");
        QVERIFY(!button(dialog, "finish")->isVisible());
    }

    void staysOpenToSayHowFarAStoppedApplyGot() {
        m_cluster->setFault([](const ReceivedRequest& request) {
            return FakeCluster::isWrite(request) ? std::optional(Reply{.fault = Reply::Fault::Silence}) : std::nullopt;
        });
        ApplyDialog dialog(*m_context, m_target, ApplyDialog::Mode::Apply);
        dialog.show();
        QVERIFY(run(dialog, "start") && press(dialog, "finish"));
        QTRY_COMPARE(m_cluster->writes().size(), 1U);
        dialog.close();
        QTRY_VERIFY(button(dialog, "start")->isEnabled());
        QVERIFY(dialog.isVisible());
        VERIFY_MENTIONS(bannerOf(dialog), "Sent but not confirmed: NodePool general");
    }

    void asksForBlanksAndCopiesTheAnswer() {
        m_context->load(projectOf(replaced(poolsYaml(), "role: nodes", "role: ${ROLE}")));
        ExportDialog dialog(*m_context);
        dialog.show();
        QTRY_VERIFY_WITH_TIMEOUT(dialog.findChild<QLineEdit*>(), patience);
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), "mine");
        QVERIFY(press(dialog, "copy"));
        VERIFY_MENTIONS(QApplication::clipboard()->text().toStdString(), "role: mine\n");
        dialog.saveFolder(m_home->filePath("out"));
        QTRY_VERIFY(QFile::exists(m_home->filePath("out/kustomization.yaml")));
    }

    /// tests/control_plane sets the stage, where kubectl owns the limit, and checks the outcome.
    void takesOverAFieldOnARealServer() {
        m_target = {qgetenv("CUTLIST_TEST_KUBECONFIG").toStdString()};
        if (m_target.kubeconfig.empty())
            QSKIP("needs the control plane of .ci/checks/cluster");
        ApplyDialog dialog(*m_context, m_target, ApplyDialog::Mode::Apply);
        dialog.show();
        QVERIFY(run(dialog, "start"));
        VERIFY_MENTIONS(detailsOf(dialog), "owns spec.limits.cpu");
        QVERIFY(!button(dialog, "finish")->isEnabled());
        dialog.findChild<QCheckBox*>("force")->click();
        QVERIFY(run(dialog, "finish"));
        QCOMPARE(bannerOf(dialog), "Applied 1 object in context admin.");
    }
};

QTEST_MAIN(ClusterDialogsTest)
#include "cluster_dialogs_test.moc"
