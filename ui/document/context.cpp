#include "document/context.h"

#include <QScopedValueRollback>

namespace cutlist::ui {

Context::Context(PlanSettings settings) : m_settings(std::move(settings)) {
    connect(&m_document, &Document::changed, this, &Context::replan);
    connect(&m_runner, &JobRunner::failed, this, [this](const Finding& finding) {
        m_error = finding;
        emit snapshotChanged();
    });
}

Context::~Context() = default;

void Context::setSettings(PlanSettings settings) {
    if (settings == m_settings)
        return;
    if (settings.catalogFolder != m_settings.catalogFolder)
        m_planner = nullptr;
    m_settings = std::move(settings);
    emit settingsChanged();
    replan();
}

void Context::reloadCatalog() {
    m_planner = nullptr;
    replan();
}

void Context::load(const Sources& sources) {
    load(makeRevision(sources), sources, nullptr);
}

void Context::load(Revision revision, const Sources& onDisk, SnapshotPtr snapshot) {
    m_runner.cancel();
    m_selection.clear();
    m_savedSnapshot = nullptr;
    m_awaitedSave = revision.sources;
    {
        const QScopedValueRollback loading(m_loading, true);
        m_document.reset(std::move(revision), onDisk);
    }
    const bool current = snapshot && snapshot->plan.options == m_settings.options &&
                         snapshot->overrides == m_settings.overrides &&
                         snapshot->catalogFolder == m_settings.catalogFolder;
    publish(std::move(snapshot));
    if (!current)
        replan();
}

void Context::markSaved() {
    m_awaitedSave = m_document.sources();
    if (m_snapshot && !m_runner.isBusy() && !m_error)
        publish(m_snapshot);
}

void Context::replan() {
    if (m_loading || m_document.sources().files.empty())
        return;
    m_runner.run([sources = m_document.sources(), settings = m_settings, planner = m_planner](
                     const Control& control) { return takeSnapshot(sources, settings, planner, control); },
                 [this](SnapshotPtr snapshot) { publish(std::move(snapshot)); });
}

void Context::publish(SnapshotPtr snapshot) {
    m_snapshot = std::move(snapshot);
    m_error.reset();
    if (m_snapshot) {
        m_planner = m_snapshot->planner;
        if (m_awaitedSave && sameText(*m_awaitedSave, m_snapshot->sources)) {
            m_savedSnapshot = m_snapshot;
            m_awaitedSave.reset();
        }
    }
    m_selection.follow(m_snapshot);
    emit snapshotChanged();
}

} // namespace cutlist::ui
