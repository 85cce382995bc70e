#pragma once

#include "dialogs/cluster/cluster_target.h"
#include "jobs/job_runner.h"
#include "theme/controls.h"

class QCheckBox;
class QComboBox;

namespace cutlist::ui {

class Label;

/// Chooses a kubeconfig and one of its contexts. It connects to nothing.
class ContextPicker : public Card {
    Q_OBJECT

public:
    /// Edits `target`, which must outlive it.
    explicit ContextPicker(ClusterTarget& target, QWidget* parent = nullptr);

    /// Whether the target names a context that the kubeconfig has.
    bool isReady() const;

signals:
    void changed();

private:
    void reload(bool readLoginShell);
    void showContexts(std::vector<KubeContext> contexts, const std::string& current);
    void choose(int index);
    void chooseFile();

    ClusterTarget& m_target;
    std::vector<KubeContext> m_contexts;
    QComboBox* m_choice;
    Label* m_detail;
    QCheckBox* m_loginShell;
    JobRunner m_runner;
};

} // namespace cutlist::ui
