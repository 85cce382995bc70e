#include "core/resources.h"
#include "document/context.h"
#include "editors/fields/group.h"
#include "editors/fields/text_input.h"
#include "editors/forms/gpu_fields.h"
#include "editors/words.h"
#include "formats/gpu/aibrix.h"
#include "formats/gpu/pod_placement.h"
#include "formats/text/scalar.h"
#include "formats/yaml_writer.h"

namespace cutlist::ui {
namespace {

/// Shows one aspect of a larger value in an input of its own. `write` gets null when the input is cleared.
class AspectField : public Field {
public:
    AspectField(Field* input, std::function<Value(const Value&)> read, std::function<void(Value&, const Value&)> write)
        : m_input(input), m_read(std::move(read)) {
        fillWith(input);
        setFocusProxy(input);
        connect(input, &Field::edited, this, [this, write = std::move(write)](const Change& change) {
            Value whole = m_whole;
            write(whole, change.edits.front().value);
            commit(std::move(whole), change.continuous);
        });
    }

    void display(const Value& whole) override {
        m_whole = whole;
        const Value aspect = m_read(whole);
        m_input->display(aspect.text().empty() ? Value() : aspect);
    }
    void setName(const QString& name) override {
        setAccessibleName(name);
        m_input->setName(name);
    }
    /// What it shows has fields of its own elsewhere in the form.
    bool reveal(const Path&) override { return false; }

private:
    Field* m_input;
    std::function<Value(const Value&)> m_read;
    Value m_whole;
};

/// Takes what `check` does not throw for. Half a range means something else, so it waits for Return.
Field* rangeInput(const QString& placeholder, const QString& expected, std::function<void(const std::string&)> check) {
    const auto read = [check = std::move(check)](const std::string& text) -> std::optional<Value> {
        try {
            check(text);
            return text;
        } catch (const InputError&) {
            return std::nullopt;
        }
    };
    const auto write = [](const Value& value) { return value.isScalar() ? value.text() : writeFlowYaml(value); };
    return new TextInput({.format = {read, expected, write}, .placeholder = placeholder, .deferred = true});
}

Field* cpuInput(const QString& placeholder) {
    return rangeInput(placeholder, tr("Write whole CPUs, as 4, 2..8, ..4 or arm:2.."),
                      [](const std::string& text) { parseCpuRange(text); });
}

Field* sizeInput(const QString& placeholder) {
    return rangeInput(placeholder, tr("Write MB, GB or TB, as 16GB or 8GB..32GB"),
                      [](const std::string& text) { parseSizeRange(text); });
}

Field* gpuInput(const QString& placeholder) {
    return rangeInput(placeholder, tr("Write NVIDIA or AMD names, memory and count, as A100,H100:40GB..:2"),
                      [](const std::string& text) {
                          Value scratch;
                          setGpuRange(scratch, parseGpuRange(text));
                      });
}

/// The first pods of each other workload in the selected object's namespace.
std::vector<std::pair<std::string, const PodSpec*>> neighbours(const Context& context) {
    std::vector<std::pair<std::string, const PodSpec*>> found;
    const ObjectId& own = context.selection().object();
    if (const SnapshotPtr& snapshot = context.snapshot())
        for (const Workload& workload : snapshot->project.workloads)
            if (workload.ns() == own.ns && workload.origin.id != own && !workload.sets.front().spec->labels.empty())
                found.emplace_back(workload.name, workload.sets.front().spec.get());
    return found;
}

Field* besideField(const Context& context) {
    const auto choices = [&context] {
        std::vector<Choice> all{{"", tr("No workload")}};
        for (const auto& [name, pod] : neighbours(context))
            all.push_back({name});
        return all;
    };
    const auto read = [&context](const Value& podSpec) -> Value {
        const Labels wanted = besideOf(podSpec);
        if (wanted.empty())
            return {};
        for (const auto& [name, pod] : neighbours(context))
            if (std::ranges::includes(pod->labels, wanted))
                return name;
        return wanted.begin()->first + "=" + wanted.begin()->second;
    };
    return new AspectField(choiceField(choices), read, [&context](Value& podSpec, const Value& picked) {
        Labels labels;
        for (const auto& [name, pod] : neighbours(context))
            if (name == picked.text())
                labels = identifyingLabels(pod->labels);
        setBeside(podSpec, labels);
    });
}

Field* modelField(const Context& context) {
    return textField(tr("none"), [&context] {
        std::vector<std::string> models;
        for (const auto& [name, pod] : neighbours(context))
            if (pod->labels.contains(aibrix::modelLabel))
                models.emplace_back(valueOf(pod->labels, aibrix::modelLabel));
        return models;
    });
}

Field* gpuTypeInput(const Hints& hints) {
    return new TextInput({.format = plainText(),
                          .placeholder = tr("any node"),
                          .suggestions = hints.valuesOf(label::gpuName),
                          .deferred = true});
}

} // namespace

Field* podShorthandFields(const Hints& hints) {
    auto* group = new Group;
    group->addSection(
        tr("Size as ranges"),
        tr("As dstack writes them. The lower bound becomes the first container's request, and the upper its limit."));
    for (const std::string name : {resource::cpu, resource::memory}) {
        const bool cpu = name == resource::cpu;
        const auto write = [name, cpu](Value& podSpec, const Value& text) {
            if (text.isNull())
                clearRange(podSpec, name);
            else if (cpu)
                setCpuRange(podSpec, parseCpuRange(text.text()));
            else
                setRange(podSpec, name, parseSizeRange(text.text()));
        };
        group->add(cpu ? tr("CPU range") : tr("Memory range"), {},
                   new AspectField(
                       cpu ? cpuInput(tr("such as 2..8")) : sizeInput(tr("such as 16GB..")),
                       [name](const Value& podSpec) { return rangeTextOf(podSpec, name); }, write));
    }
    group->add(tr("GPU range"), {},
               new AspectField(
                   gpuInput(tr("such as A100,H100:40GB..:2")), gpuRangeTextOf, [](Value& podSpec, const Value& text) {
                       setGpuRange(podSpec, text.isNull() ? std::nullopt : std::optional(parseGpuRange(text.text())));
                   }));

    group->addSection(
        tr("Cache placement"),
        tr("Keeps the pods on one type of GPU node without taking a GPU, or on the nodes of another workload."));
    group->add(tr("On GPU type"), {},
               new AspectField(
                   gpuTypeInput(hints), [](const Value& podSpec) { return gpuTypeOf(podSpec, label::gpuName); },
                   [](Value& podSpec, const Value& name) {
                       setGpuType(podSpec, label::gpuName, name.text());
                       if (!name.isNull())
                           tolerateGpuNodes(podSpec);
                   }));
    group->add(tr("Beside"), {}, besideField(hints.context()));
    return group;
}

Field* kvCacheFields(const Hints& hints) {
    const Path annotations{"metadata", "annotations"};
    auto* form = new Group;
    form->add(tr("Replicas"), {"spec", "cache", "replicas"}, countField(maxPods, 1));
    form->add(tr("CPU"), {"spec", "cache", "resources", "requests", resource::cpu}, quantityField(tr("request")));
    form->add(tr("Memory"), {"spec", "cache", "resources", "requests", resource::memory}, quantityField(tr("request")));
    form->addSection(tr("Cache placement"), tr("Only the vineyard backend follows these."));
    form->add(tr("On GPU type"), annotations,
              new AspectField(
                  gpuTypeInput(hints), [](const Value& all) { return all[aibrix::gpuType]; },
                  [](Value& all, const Value& name) {
                      if (name.isNull()) {
                          all.remove({aibrix::gpuType});
                          return;
                      }
                      if (!all.find(aibrix::gpuKey))
                          all.set(aibrix::gpuKey, label::gpuName);
                      all.set(aibrix::gpuType, name);
                  }));
    form->add(tr("Beside model"), {"metadata", "annotations", aibrix::workload}, modelField(hints.context()));
    form->addWide(tr("One pod a node"), annotations,
                  new AspectField(
                      flagField(tr("At most one cache pod on a node")),
                      [](const Value& all) { return Value(all.find(aibrix::onePerNode) != nullptr); },
                      [](Value& all, const Value& on) {
                          if (on.isTrue())
                              all.set(aibrix::onePerNode, "true");
                          else
                              all.remove({aibrix::onePerNode});
                      }));
    return form;
}

Field* vineyardFields(const Hints& hints) {
    auto* form = new Group;
    form->add(tr("Replicas"), {"spec", "replicas"}, countField(maxPods, 3));
    form->add(tr("CPU"), {"spec", "vineyard", resource::cpu}, quantityField(tr("request")));
    form->add(tr("Memory"), {"spec", "vineyard", resource::memory}, quantityField(tr("request")));
    form->addSection(tr("Cache placement"), tr("Each pod gets a node of its own."));
    form->add(tr("On GPU type"), {"spec", "scheduler", "gpuType"},
              textField(tr("any node"), hints.valuesOf(aibrix::defaultGpuKey)));
    form->add(tr("Beside model"), {"spec", "scheduler", "affinityWorkload"}, modelField(hints.context()));
    return form;
}

Field* dstackFields() {
    const auto countKey = [](const Value& run) { return run["type"].text() == "service" ? "replicas" : "nodes"; };
    auto* form = new Group;
    form->add(tr("Nodes or replicas"), {},
              new AspectField(
                  rangeInput("1", tr("Write a count, or for a service a range such as 1..4"),
                             [](const std::string& text) { parseCountRange(text); }),
                  [countKey](const Value& run) { return run[countKey(run)]; },
                  [countKey](Value& run, const Value& count) {
                      if (count.isNull())
                          run.remove({countKey(run)});
                      else
                          run.set(countKey(run), plainScalar(count.text()));
                  }));
    form->addSection(tr("Resources"), tr("The lower bound of each range is what the pod requests."));
    form->add(tr("CPU"), {"resources", "cpu"}, cpuInput("2.."));
    form->add(tr("Memory"), {"resources", "memory"}, sizeInput("8GB.."));
    form->add(tr("Disk"), {"resources", "disk"}, sizeInput("100GB.."));
    form->add(tr("GPU"), {"resources", "gpu"}, gpuInput(tr("none")));
    return form;
}

} // namespace cutlist::ui
