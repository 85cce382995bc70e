#include "document/document.h"

#include "formats/editing/object_edits.h"
#include "formats/input/provenance.h"

#include <QFile>
#include <QUndoStack>

#include <algorithm>
#include <set>

namespace cutlist::ui {
namespace {

/// Each step keeps a copy of the file that it changed, so the history of a huge file is shorter.
int undoLimitFor(const Sources& sources) {
    constexpr std::size_t budget = std::size_t{512} << 20;
    std::size_t largest = 1;
    for (const SourceFile& file : sources.files)
        largest = std::max(largest, file.text->size());
    return static_cast<int>(std::clamp<std::size_t>(budget / largest, 3, 2000));
}

bool overwrites(const Edits& later, const Edits& earlier) {
    return !later.empty() && std::ranges::equal(later, earlier, [](const Edit& one, const Edit& other) {
        return one.action == Edit::Action::Set && other.action == Edit::Action::Set && one.object == other.object &&
               one.path == other.path;
    });
}

/// A repository's file for the Scenario is empty, and not on disk, until it is first saved.
std::shared_ptr<const std::string> savedFormOf(const SourceFile& file) {
    return file.text->empty() && !isDerived(file) && !QFile::exists(QString::fromStdString(file.path)) ? nullptr
                                                                                                       : file.text;
}

void renameIn(Revision& revision, const std::string& from, const std::string& to) {
    for (Sources* sources : {&revision.sources, &revision.readable})
        for (SourceFile& file : sources->files)
            if (file.path == from)
                file.path = to;
    if (revision.syntaxError && revision.syntaxError->location.file == from)
        revision.syntaxError->location.file = to;
}

} // namespace

class Document::Command : public QUndoCommand {
public:
    Command(Document& document, Revision after, const Step& step)
        : QUndoCommand(step.label), m_document(document), m_before(document.revision()), m_after(std::move(after)),
          m_mergeKey(step.mergeKey), m_edits(step.edits) {}

    void undo() override { m_document.show(m_before); }
    void redo() override { m_document.show(m_after); }
    int id() const override { return m_mergeKey.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = static_cast<const Command&>(*other);
        if (next.m_mergeKey != m_mergeKey)
            return false;
        m_after = next.m_after;
        if (isSupersededBy(next.m_edits))
            m_edits.clear();
        m_edits.insert(m_edits.end(), next.m_edits.begin(), next.m_edits.end());
        setObsolete(sameText(m_before.sources, m_after.sources));
        return true;
    }

    /// The text to make `step` in. A run that goes on is written afresh, so that the values it passed through leave no
    /// trace: no quotes that only they needed, and no comment lost to a field that was empty for a moment.
    const Revision& baseFor(const Step& step, const Revision& now) const {
        return !m_mergeKey.isEmpty() && step.mergeKey == m_mergeKey && isSupersededBy(step.edits) ? m_before : now;
    }

    void renameFile(const std::string& from, const std::string& to) const {
        renameIn(m_before, from, to);
        renameIn(m_after, from, to);
    }

private:
    bool isSupersededBy(const Edits& edits) const {
        const auto setsAgain = [&](const Edit& old) {
            return std::ranges::any_of(edits, [&](const Edit& edit) {
                const bool within = std::ranges::mismatch(old.path, edit.path).in1 == old.path.end();
                return edit.action == Edit::Action::Set && edit.object == old.object &&
                       (old.action == Edit::Action::Remove ? within
                                                           : old.action == Edit::Action::Set && edit.path == old.path);
            });
        };
        return !m_edits.empty() && std::ranges::all_of(m_edits, setsAgain);
    }

    Document& m_document;
    mutable Revision m_before; // QUndoStack lends its commands only as const.
    mutable Revision m_after;
    QString m_mergeKey;
    Edits m_edits; ///< From m_before to m_after; empty when not known.
};

Document::Document() : m_stack(std::make_unique<QUndoStack>()) {
    connect(&m_runner, &JobRunner::failed, this, [this](const Finding& reason) {
        m_queue.pop_front();
        emit refused(reason);
        emit valuesChanged();
        emit modifiedChanged();
        advance();
    });
}

Document::~Document() = default;

const ObjectEntry* Document::find(const ObjectId& id) const {
    const auto found = std::ranges::find(objects().rbegin(), objects().rend(), id, &ObjectEntry::id);
    return found == objects().rend() ? nullptr : &*found;
}

Value Document::object(const ObjectId& id) const {
    if (!m_parsed || m_parsed->first != id) {
        try {
            const ObjectEntry* entry = find(id);
            m_parsed.emplace(id, entry ? loadObject(m_revision.readable, *entry) : Value());
        } catch (const InputError&) {
            return {};
        }
    }
    Value value = m_parsed->second;
    for (const Step& step : m_queue)
        for (const Edit& edit : step.edits)
            if (edit.object == id)
                applyTo(value, edit);
    return value;
}

void Document::apply(Edits edits, const QString& label, const QString& mergeKey) {
    if (edits.empty())
        return;
    const QString key = runKey(mergeKey);
    // A drag can outrun the writing; only its latest value matters.
    if (m_queue.size() > 1 && !key.isEmpty() && m_queue.back().mergeKey == key &&
        overwrites(edits, m_queue.back().edits))
        m_queue.pop_back();
    Transform change = [edits](const Sources& sources) { return applyEdits(sources, edits); };
    enqueue({std::move(change), std::move(edits), label, key});
    emit valuesChanged();
}

void Document::transform(Transform change, const QString& label, const QString& mergeKey) {
    const QString key = runKey(mergeKey);
    if (m_queue.size() > 1 && !key.isEmpty() && m_queue.back().mergeKey == key && m_queue.back().edits.empty()) {
        // Typing can outrun the parsing; what waits is parsed once.
        Transform& waiting = m_queue.back().change;
        waiting = [first = std::move(waiting), second = std::move(change)](const Sources& sources) {
            return second(first(sources));
        };
        return;
    }
    enqueue({std::move(change), {}, label, key});
}

void Document::undo() {
    endMerge();
    whenSettled([this] { m_stack->undo(); });
}

void Document::redo() {
    endMerge();
    whenSettled([this] { m_stack->redo(); });
}

void Document::whenSettled(std::function<void()> action) {
    enqueue({.action = std::move(action)});
}

QString Document::runKey(const QString& mergeKey) const {
    return mergeKey.isEmpty() ? mergeKey : QString::number(m_mergeRun) + ':' + mergeKey;
}

void Document::enqueue(Step step) {
    m_queue.insert(m_actionEnd ? m_queue.begin() + (*m_actionEnd)++ : m_queue.end(), std::move(step));
    if (m_queue.size() == 1 && !m_actionEnd)
        advance();
    emit modifiedChanged();
}

void Document::advance() {
    while (!m_queue.empty() && !m_runner.isBusy()) {
        if (m_queue.front().action) {
            const auto action = std::move(m_queue.front().action);
            m_queue.pop_front();
            m_actionEnd = 0;
            action();
            m_actionEnd.reset();
            continue;
        }
        const auto* last = static_cast<const Command*>(m_stack->command(m_stack->index() - 1));
        m_runner.run(
            [change = m_queue.front().change, before = last ? last->baseFor(m_queue.front(), m_revision) : m_revision](
                const Control& control) { return makeRevision(change(before.sources), before, control); },
            [this](Revision revision) { finish(std::move(revision)); });
    }
}

void Document::finish(Revision revision) {
    const Step step = std::move(m_queue.front());
    m_queue.pop_front();
    if (step.baseline) {
        finishRebase(std::move(revision), *step.baseline);
    } else if (sameText(revision.sources, sources())) {
        emit valuesChanged();
        emit modifiedChanged();
    } else {
        m_stack->push(new Command(*this, std::move(revision), step));
    }
    advance();
}

void Document::rebase(const Sources& onDisk, Transform merge) {
    enqueue({.change = std::move(merge), .baseline = onDisk});
}

void Document::finishRebase(Revision revision, Sources baseline) {
    if (!sameText(revision.sources, sources()) || baseline.unread != m_baseline.unread)
        m_stack->clear();
    endMerge();
    // A file with edits here keeps the text that they were made in, by which a conflict is noticed.
    std::set<std::string> edited;
    for (const SourceFile& file : sources().files)
        if (!isDerived(file) && isModified(file))
            edited.insert(file.path);
    for (const SourceFile& file : baseline.files)
        if (!edited.contains(file.path))
            m_saved[file.path] = savedFormOf(file);
    m_baseline = std::move(baseline);
    m_revision = std::move(revision);
    m_parsed.reset();
    emit rebased();
    show(m_revision);
}

void Document::show(Revision revision) {
    m_revision = std::move(revision);
    m_parsed.reset();
    emit changed();
    emit valuesChanged();
    emit modifiedChanged();
}

void Document::reset(Revision revision, const Sources& onDisk) {
    m_queue.clear();
    if (m_actionEnd)
        m_actionEnd = 0;
    m_runner.cancel();
    m_stack->clear();
    m_stack->setUndoLimit(undoLimitFor(revision.sources));
    m_saved.clear();
    for (const SourceFile& file : onDisk.files)
        m_saved[file.path] = savedFormOf(file);
    m_baseline = onDisk;
    m_revision = std::move(revision);
    m_parsed.reset();
    emit replaced();
    show(m_revision);
}

std::shared_ptr<const std::string> Document::savedText(const std::string& path) const {
    const auto found = m_saved.find(path);
    return found == m_saved.end() ? nullptr : found->second;
}

void Document::setSavedText(const std::string& path, std::shared_ptr<const std::string> text) {
    m_saved[path] = std::move(text);
    endMerge();
    emit modifiedChanged();
}

void Document::renameFile(const std::string& from, const std::string& to) {
    whenSettled([this, from, to] {
        for (int index = 0; index < m_stack->count(); ++index)
            static_cast<const Command*>(m_stack->command(index))->renameFile(from, to);
        m_saved.erase(from);
        renameIn(m_revision, from, to);
        show(m_revision);
    });
}

bool Document::isModified(const SourceFile& file) const {
    const auto saved = savedText(file.path);
    return saved ? !sameText(saved, file.text) : !file.text->empty();
}

bool Document::isModified() const {
    return std::ranges::any_of(m_queue, [](const Step& step) { return step.change && !step.baseline; }) ||
           std::ranges::any_of(sources().files, [this](const SourceFile& file) { return isModified(file); });
}

} // namespace cutlist::ui
