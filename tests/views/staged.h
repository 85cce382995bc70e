#pragma once

#include "document/context.h"
#include "support/paths.h"
#include "views/snapshot_view.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QTest>

#include <stdexcept>

namespace cutlist::test {

inline Sources example(const std::string& name) {
    return openSources({sourcePath("resources/examples/" + name + ".yaml")});
}

/// A pool with these requirements and this limit on CPU, and a Deployment whose pods take 3 vCPU each.
inline Sources poolAndWorkload(const std::string& requirements, int replicas, int cpuLimit = 100000) {
    return {{sourceFromText("project.yaml", R"(apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: general}
spec:
  limits: {cpu: ")" + std::to_string(cpuLimit) + R"("}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
      - )" + requirements + R"(
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: )" + std::to_string(replicas) + R"(
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - {name: web, image: web, resources: {requests: {cpu: "3", memory: 2Gi}}}
)")}};
}

/// An m5.xlarge has 4 vCPU, so it holds one such pod. At $0.192/h and $1.60 for its volume, a month is $141.76.
inline Sources oneNodePerPod(int replicas, int cpuLimit = 100000) {
    return poolAndWorkload("{key: node.kubernetes.io/instance-type, operator: In, values: [m5.xlarge]}", replicas,
                           cpuLimit);
}

/// A view on screen with a planned project, and each of its models under QAbstractItemModelTester.
template <class View>
struct Staged {
    ui::Context context;
    View view{context};

    explicit Staged(const Sources& sources) {
        view.resize(900, 700);
        view.show();
        testModels();
        context.load(sources);
        settle();
    }

    void settle() {
        const auto isIdle = [this] {
            const auto runners = view.template findChildren<ui::SnapshotView*>();
            const auto* self = qobject_cast<ui::SnapshotView*>(&view);
            return !context.isBusy() && !(self && self->isVisible() && self->isWorking()) &&
                   std::ranges::none_of(runners, [](auto* part) { return part->isVisible() && part->isWorking(); });
        };
        if (!QTest::qWaitFor(isIdle, 120'000) || context.error())
            throw std::runtime_error(context.error() ? describe(*context.error()) : "the view never settled");
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QCoreApplication::processEvents();
        testModels();
        view.grab(); // Painting must not crash, whatever the state.
    }

    /// The visible widget with that accessible name, or the button with that text.
    template <class Widget = QAbstractButton>
    Widget& find(const QString& name) {
        for (QWidget* widget : view.template findChildren<QWidget*>()) {
            const auto* button = qobject_cast<QAbstractButton*>(widget);
            if (auto* found = dynamic_cast<Widget*>(widget);
                found && widget->isVisible() &&
                (widget->accessibleName() == name || (button && button->text() == name)))
                return *found;
        }
        throw std::runtime_error("nothing on screen is called " + name.toStdString());
    }

    void click(const QString& name) {
        QTest::mouseClick(&find(name), Qt::LeftButton);
        settle();
    }

    void setReplicas(const std::string& name, int replicas) {
        const Workload& workload = *snapshot().project.findWorkload(name);
        context.document().apply({{Edit::Action::Set, workload.origin.id, workload.replicasPath, replicas}}, "Scale");
        settle();
    }

    const Snapshot& snapshot() const { return *context.snapshot(); }
    std::string text() const { return *context.document().sources().files.front().text; }

private:
    void testModels() {
        for (auto* table : view.template findChildren<QAbstractItemView*>())
            if (QAbstractItemModel* model = table->model(); !model->findChild<QAbstractItemModelTester*>())
                new QAbstractItemModelTester(model, QAbstractItemModelTester::FailureReportingMode::QtTest, model);
    }
};

inline QString cellOf(const QAbstractItemView& table, int row, int column) {
    return table.model()->index(row, column).data().toString();
}

inline void clickRow(QAbstractItemView& table, int row) {
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(row, 0)).center());
}

} // namespace cutlist::test
