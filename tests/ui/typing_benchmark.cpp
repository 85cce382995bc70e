// How long the UI thread works for each key, typed ten a second into a workload's form and then into its YAML.
// It counts that thread's processor time, repaints and arriving plans included.
//
//     QT_QPA_PLATFORM=offscreen build/tests/bin/ui_typing_benchmark PROJECT

#include "window_driver.h"

#include <QAbstractSpinBox>
#include <QEventLoop>
#include <QTimer>

#include <cstdio>
#include <ctime>

namespace {

using namespace cutlist;

double threadMilliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

void measure(const char* name, test::WindowDriver& user, QWidget* input) {
    constexpr std::size_t keys = 40;
    std::vector<double> costs;
    // After the last key, it goes on until the plan is on show.
    for (std::size_t key = 0, idle = 0; key < keys || idle < 10; ++key) {
        const double start = threadMilliseconds();
        if (key < keys)
            QTest::keyClick(input, key % 2 == 0 ? Qt::Key_1 : Qt::Key_Backspace);
        QEventLoop pause;
        QTimer::singleShot(100, &pause, &QEventLoop::quit);
        pause.exec();
        costs.push_back(threadMilliseconds() - start);
        idle = key < keys || user.window().isBusy() ? 0 : idle + 1;
    }
    std::sort(costs.begin(), costs.begin() + keys);
    std::printf("%s: median %.1f ms a key; at worst %.1f ms in 100 ms\n", name, costs[keys / 2],
                std::ranges::max(costs));
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    ui::applyTheme(ui::Appearance::Light);
    test::WindowDriver user;
    user.window().open(QApplication::arguments().mid(1));
    user.settle();
    if (!user.context().snapshot() || user.context().snapshot()->project.workloads.empty()) {
        std::fputs("Give the path of a project that has a workload.\n", stderr);
        return 2;
    }
    user.context().selection().selectWorkload(user.context().snapshot()->project.workloads.back().name);
    auto* replicas = user.find<QAbstractSpinBox>("Replicas");
    replicas->setFocus();
    QTest::keyClick(replicas, Qt::Key_End);
    QTest::qWait(1000);
    measure("Form", user, replicas);

    QPlainTextEdit* editor = user.yaml();
    editor->find("replicas:");
    editor->moveCursor(QTextCursor::EndOfLine);
    QTest::qWait(1000);
    measure("YAML", user, editor);
}
