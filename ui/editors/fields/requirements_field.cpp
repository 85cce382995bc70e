#include "editors/fields/requirements_field.h"

#include "answers/requirement_edits.h"
#include "core/wording.h"
#include "document/context.h"
#include "editors/fields/group.h"
#include "editors/fields/list_field.h"
#include "editors/fields/text_input.h"
#include "simulate/planner.h"
#include "theme/style.h"
#include "theme/text.h"

#include <QGridLayout>
#include <QPainter>

namespace cutlist::ui {
namespace {

/// How many types are left, as a bar and in words.
class TypesMeter : public QWidget {
public:
    TypesMeter() {
        setFont(fontFor(TextRole::Caption));
        setMinimumHeight(fontMetrics().height());
        setAccessibleName(tr("Instance types left"));
    }

    void set(int left, int all) {
        m_share = all > 0 ? static_cast<double>(left) / all : 0;
        setAccessibleDescription(left == 0 ? tr("No type is left")
                                           : tr("%1 of %2").arg(qs(sayCount(left)), qs(sayCount(all, "type"))));
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        if (accessibleDescription().isEmpty())
            return;
        const Colors& colors = colorsOf(this);
        QPainter painter(this);
        const QRectF track(2, height() / 2.0 - 2, std::min(64, width() / 4), 4);
        paintPanel(painter, track, colors.track, {}, 2);
        if (m_share > 0)
            paintPanel(painter, {track.topLeft(), QSizeF(std::max(3.0, track.width() * m_share), 4)}, colors.accent, {},
                       2);
        painter.setPen(m_share > 0 ? colors.muted : colors.error);
        painter.drawText(QRectF(rect()).adjusted(track.right() + space::small, 0, 0, 0), Qt::AlignVCenter,
                         accessibleDescription());
    }

private:
    double m_share = 0;
};

std::vector<Choice> operators(RequirementOwner owner) {
    std::vector<Choice> choices = {{"In"}, {"NotIn"}, {"Exists"}, {"DoesNotExist"}, {"Gt"}, {"Lt"}};
    if (owner == RequirementOwner::Pool)
        choices.insert(choices.end(), {{"Gte"}, {"Lte"}});
    return choices;
}

class RequirementRow : public Composite {
public:
    RequirementRow(const Hints& hints, RequirementOwner owner)
        : m_hints(hints), m_key(new TextInput({.format = plainText(),
                                               .placeholder = tr("label"),
                                               .suggestions = hints.labelKeys(),
                                               .required = true,
                                               .deferred = true})),
          m_operator(choiceField(operators(owner))),
          m_values(valuesField(tr("values"), hints.valuesOf([this] { return m_value["key"].text(); }))),
          m_meter(new TypesMeter) {
        auto* layout = new QGridLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(space::tight);
        layout->addWidget(m_key, 0, 0, 1, 3);
        layout->addWidget(m_operator, 1, 0);
        layout->addWidget(m_values, 1, 1, 1, 2);
        layout->addWidget(m_meter, 2, 0, 1, 2);
        layout->setColumnStretch(1, 1);

        m_key->setName(tr("Requirement key"));
        m_operator->setName(tr("Requirement operator"));
        adopt(tr("Requirement values"), {"values"}, m_values);
        follow(m_key, withKey);
        follow(m_operator, withOperator);
        if (owner == RequirementOwner::Pod)
            return;
        Field* least = integerField(1, 50, tr("minValues"));
        least->setFixedWidth(fontMetrics().horizontalAdvance(tr("minValues")) + space::huge);
        least->setToolTip(
            plainTooltip(tr("A launch must be able to choose among at least this many values of the label.")));
        layout->addWidget(least, 2, 2);
        adopt(tr("minValues"), {"minValues"}, least);
    }

    void display(const Value& value) override {
        m_value = value;
        m_key->display(value["key"]);
        m_operator->display(value["operator"]);
        m_values->setEnabled(value["operator"].text() != "Exists" && value["operator"].text() != "DoesNotExist");
        Composite::display(value);
    }

    bool reveal(const Path& path) override {
        if (path == Path{"operator"})
            return m_operator->reveal({});
        return (!path.empty() && Composite::reveal(path)) || m_key->reveal({});
    }

    TypesMeter& meter() { return *m_meter; }

private:
    /// Another key or operator may need other values.
    void follow(Field* field, Edits (*adjust)(const Value&, const std::string&, const Vocabulary&)) {
        connect(field, &Field::edited, this, [this, adjust](const Change& change) {
            emit edited({adjust(m_value, change.edits.front().value.text(), m_hints.vocabulary()), false, change.what});
        });
    }

    const Hints& m_hints;
    Value m_value;
    Field* m_key;
    Field* m_operator;
    Field* m_values;
    TypesMeter* m_meter;
};

class RequirementsField : public ListField {
public:
    RequirementsField(const Hints& hints, RequirementOwner owner)
        : ListField({.noun = tr("requirement"),
                     .makeItem = [&hints, owner] { return new RequirementRow(hints, owner); },
                     .newItem = [&hints](const Value& list) { return newRequirement(list, hints.vocabulary()); },
                     .cards = true}),
          m_context(hints.context()) {}

    void display(const Value& value) override {
        ListField::display(value);
        const SnapshotPtr& snapshot = m_context.snapshot();
        if (!snapshot || items().empty())
            return;
        m_runner.run(
            [snapshot, value, owner = m_context.selection().object()](const Control&) {
                const Project& project = snapshot->project;
                const auto pool =
                    std::ranges::find(project.pools, owner, [](const NodePool& each) { return each.origin.id; });
                const auto types = pool == project.pools.end() ? snapshot->planner->types(project.scenario, NodeClass())
                                                               : snapshot->planner->types(project, *pool);
                return std::pair(typesLeft(*types, readWhileTyping(value)), static_cast<int>(types->types.size()));
            },
            [this](const std::pair<std::vector<int>, int>& counts) {
                for (std::size_t row = 0; row < std::min(items().size(), counts.first.size()); ++row)
                    static_cast<RequirementRow*>(items()[row])->meter().set(counts.first[row], counts.second);
            });
    }

private:
    Context& m_context;
    JobRunner m_runner;
};

} // namespace

Field* requirementsField(const Hints& hints, RequirementOwner owner) {
    return new RequirementsField(hints, owner);
}

} // namespace cutlist::ui
