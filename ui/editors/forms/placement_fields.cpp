#include "editors/forms/placement_fields.h"

#include "answers/requirement_edits.h"
#include "editors/fields/group.h"
#include "editors/fields/list_field.h"
#include "editors/fields/map_field.h"
#include "editors/fields/requirements_field.h"
#include "theme/text.h"

namespace cutlist::ui {
namespace {

constexpr const char* required = "requiredDuringSchedulingIgnoredDuringExecution";
constexpr const char* preferred = "preferredDuringSchedulingIgnoredDuringExecution";

Field* topologyField() {
    return choiceField(
        {{label::zone, tr("Zone")}, {label::hostname, tr("Node")}, {label::capacityType, tr("Capacity type")}});
}

Field* tolerationsField(const Hints& hints) {
    const auto makeItem = [&hints] {
        auto* toleration = new Group;
        toleration->addWide(
            {}, {},
            (new FieldRow)
                ->add(tr("Tolerated key"), {"key"},
                      textField(tr("any key"), [&hints] { return hints.vocabulary().taintKeys; }))
                ->add(tr("Tolerated effect"), {"effect"},
                      choiceField({{"", tr("Any effect")}, {"NoSchedule"}, {"PreferNoSchedule"}, {"NoExecute"}}), 0));
        toleration->addWide({}, {},
                            (new FieldRow)
                                ->add(tr("Toleration operator"), {"operator"}, choiceField({{"Equal"}, {"Exists"}}), 0)
                                ->add(tr("Tolerated value"), {"value"}, textField(tr("value, with Equal"))));
        return toleration;
    };
    const auto newItem = [&hints](const Value& list) {
        const std::vector<std::string>& keys = hints.vocabulary().taintKeys;
        const std::size_t next = list.items().size();
        return Value::map({{"key", next < keys.size() ? keys[next] : "dedicated"}, {"operator", "Exists"}});
    };
    return new ListField({tr("toleration"), makeItem, newItem, true});
}

Value selectorOf(const Value& labels) {
    return labels.members().empty() ? Value::map() : Value::map({{"matchLabels", labels}});
}

void addPodSelector(Group* group, Path selector) {
    selector.emplace_back("matchLabels");
    group->addCaption(tr("Pods labelled"));
    group->addWide(tr("Pods labelled"), std::move(selector), labelsField());
}

Field* spreadsField(const std::function<Value()>& ownLabels) {
    const auto makeItem = [] {
        auto* spread = new Group;
        spread->add(tr("Spread by"), {"topologyKey"}, topologyField());
        spread->add(tr("Max skew"), {"maxSkew"}, integerField(1, maxPods),
                    tr("The greatest difference in pods between two domains."));
        spread->add(tr("Min domains"), {"minDomains"}, integerField(1, maxPods, "1"));
        spread->add(tr("If impossible"), {"whenUnsatisfiable"},
                    choiceField({{"DoNotSchedule", tr("Stay pending")}, {"ScheduleAnyway", tr("Schedule anyway")}}));
        addPodSelector(spread, {"labelSelector"});
        return spread;
    };
    const auto newItem = [ownLabels](const Value& list) {
        return Value::map({{"maxSkew", 1},
                           {"topologyKey", list.items().empty() ? label::zone : label::hostname},
                           {"whenUnsatisfiable", "DoNotSchedule"},
                           {"labelSelector", selectorOf(ownLabels())}});
    };
    return new ListField({tr("spread"), makeItem, newItem, true});
}

/// A preferred term is a required one with a weight, one level down.
Field* termsField(const QString& noun, const std::function<Group*()>& makeTerm, const std::function<Value()>& newTerm,
                  const char* preferredUnder = nullptr) {
    const auto makeItem = [makeTerm, preferredUnder] {
        if (!preferredUnder)
            return makeTerm();
        auto* item = new Group;
        item->add(tr("Weight"), {"weight"}, integerField(1, 100));
        item->addWide({}, {preferredUnder}, makeTerm());
        return item;
    };
    const auto newItem = [newTerm, preferredUnder](const Value&) {
        return preferredUnder ? Value::map({{"weight", 100}, {preferredUnder, newTerm()}}) : newTerm();
    };
    return new ListField(
        {.noun = noun, .makeItem = makeItem, .newItem = newItem, .cards = true, .ordered = !preferredUnder});
}

void addNodeAffinity(Group* form, const Hints& hints) {
    const auto makeTerm = [&hints] {
        auto* term = new Group;
        term->addWide(tr("Requirements"), {"matchExpressions"}, requirementsField(hints, RequirementOwner::Pod));
        return term;
    };
    const auto newTerm = [&hints] {
        return Value::map({{"matchExpressions", Value::list({newRequirement({}, hints.vocabulary())})}});
    };
    form->addSection(tr("Node affinity"),
                     tr("Karpenter tries required terms in order, and uses the first that it can."));
    form->addWide(tr("Required terms"), {"affinity", "nodeAffinity", required, "nodeSelectorTerms"},
                  termsField(tr("required term"), makeTerm, newTerm));
    form->addWide(tr("Preferred terms"), {"affinity", "nodeAffinity", preferred},
                  termsField(tr("preferred term"), makeTerm, newTerm, "preference"));
}

void addPodAffinity(Group* form, const char* key, const QString& noun, const std::function<Value()>& ownLabels) {
    const auto makeTerm = [] {
        auto* term = new Group;
        term->add(tr("By"), {"topologyKey"}, topologyField());
        addPodSelector(term, {"labelSelector"});
        return term;
    };
    const auto newTerm = [ownLabels] {
        return Value::map({{"topologyKey", label::hostname}, {"labelSelector", selectorOf(ownLabels())}});
    };
    form->addWide(noun, {"affinity", key, required}, termsField(tr("required %1").arg(noun), makeTerm, newTerm));
    form->addWide(noun, {"affinity", key, preferred},
                  termsField(tr("preferred %1").arg(noun), makeTerm, newTerm, "podAffinityTerm"));
}

} // namespace

Field* placementFields(const Hints& hints, const std::function<Value()>& ownLabels) {
    auto* form = new Group;
    form->addSection(tr("Node selector"), tr("The node must have every one of these labels."));
    form->addWide(tr("Node selector"), {"nodeSelector"}, nodeLabelsField(hints, tr("selector")));
    form->addSection(tr("Tolerations"));
    form->addWide(tr("Tolerations"), {"tolerations"}, tolerationsField(hints));
    form->addSection(tr("Spread"));
    form->addWide(tr("Spread"), {"topologySpreadConstraints"}, spreadsField(ownLabels));
    addNodeAffinity(form, hints);
    form->addSection(tr("Beside other pods"));
    addPodAffinity(form, "podAffinity", tr("affinity"), ownLabels);
    form->addSection(tr("Away from other pods"));
    addPodAffinity(form, "podAntiAffinity", tr("anti-affinity"), ownLabels);
    return form;
}

} // namespace cutlist::ui
