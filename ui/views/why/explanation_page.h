#pragma once

#include "analysis/explain/explain.h"
#include "views/edit_card.h"
#include "views/page.h"

namespace cutlist::ui {

/// An explanation of a workload, with its fixes ready to show and apply.
struct ExplainedWorkload {
    WorkloadExplanation explanation;
    std::vector<ProvedEdits> fixes; ///< One for each of the explanation's.
};

/// Plans again for each fix, so keep it off the UI thread.
ExplainedWorkload explain(const SnapshotPtr& snapshot, int workload, const Control& control);

/// Lays out why pods are pending or where they went, or why a node is what it is.
class ExplanationPage : public Page {
public:
    explicit ExplanationPage(Context& context, QWidget* parent = nullptr);

    void showWorkload(const ExplainedWorkload& explained);
    /// The funnels and the fixes alone.
    void showPending(const ExplainedWorkload& explained);
    void showDaemon(const DaemonExplanation& explanation);
    void showNode(const NodeExplanation& explanation);

private:
    void addTitle(const QString& title, const QString& subtitle);
    void addNotes(const WorkloadExplanation& explanation);
    void addPending(const ExplainedWorkload& explained);
    void addFunnel(const Funnel& funnel);
    void addFixes(const ExplainedWorkload& explained);
    void addPlaced(const std::vector<PlacedGroup>& groups);
    /// A name with a figure at its right, over a quiet line.
    void addEntry(const QString& name, const QString& figure, const QStringList& remarks);

    Context& m_context;
};

} // namespace cutlist::ui
