#pragma once

#include "dialogs/cluster/cluster_dialog.h"

class QCheckBox;

namespace cutlist {
struct ApplyResult;
struct Preview;
} // namespace cutlist

namespace cutlist::ui {

class Context;

/// Previews an apply or a rollback, and writes it once the user confirms that very preview.
class ApplyDialog : public ClusterDialog {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t { Apply, Rollback };

    ApplyDialog(Context& context, ClusterTarget& target, Mode mode, QWidget* parent = nullptr);

signals:
    /// The user would rather commit the change to Git.
    void exportRequested();

private:
    static Wording wordingFor(Mode mode);

    void start() override;
    void forget() override;
    bool stop() override;
    void requestPreview();
    void showPreview();
    void write();
    void showResult(const ApplyResult& result);

    Context& m_context;
    Mode m_mode;
    QCheckBox* m_workloads;
    QCheckBox* m_force;
    QPushButton* m_exportInstead;
    std::shared_ptr<ClusterClient> m_client; ///< The very connection that made the preview.
    std::shared_ptr<const Preview> m_preview;
    std::optional<std::stop_source> m_writing;
};

} // namespace cutlist::ui
