#include "analysis/reasons/reasons.h"
#include "catalog/catalog.h"
#include "cloud/cloud.h"
#include "core/json_writer.h"
#include "report/bill_fields.h"
#include "report/common.h"
#include "report/karpenter_reports.h"
#include "report/plan_facts.h"
#include "report/settling_report.h"

#include <algorithm>

namespace cutlist::report {
namespace {

class PlanJson {
public:
    explicit PlanJson(const PlanFacts& facts) : m_facts(facts), m_project(facts.project), m_plan(facts.plan) {}

    std::string write() {
        m_json.beginObject().key("region").text(m_facts.catalog.region);
        m_json.key("options").value(Value::map({{"consolidate", m_plan.options.consolidate},
                                                {"peak", m_plan.options.peak},
                                                {"arrival", m_plan.options.oneByOne ? "one-by-one" : "together"}}));
        m_json.key("karpenter").value(toValue(*m_project.scenario.install));
        m_json.key("summary").value(toValue(m_facts.headline));
        m_json.key("unread").value(toValue(m_project.unread));
        m_json.key("pricePerHour").number(m_plan.pricePerHour());
        m_json.key("nodes").beginArray();
        for (std::size_t index = 0; index < m_plan.nodes.size(); ++index)
            writeNode(m_plan.nodes[index], m_facts.bill.nodes[index]);
        m_json.endArray().key("unscheduled");
        writeCounts(m_plan.pending, m_plan.pendingDaemons);
        m_json.key("pending").beginArray();
        writeItems(m_plan.pending);
        writeItems(m_plan.pendingDaemons);
        m_json.endArray();
        m_json.key("buffers").value(buffersValue(m_project, m_plan));
        m_json.key("settling").value(settlingValue(m_project, m_plan));
        writeList("consolidation", m_plan.steps);
        m_json.key("fallbacks").value(fallbacksValue(m_project, m_facts.fallbacks));
        writeBill();
        writeList("quotas", m_facts.quotas.needs);
        m_json.key("pendingAtPeak")
            .value(cloudOf(m_facts.catalog).quotaClasses().empty() ? Value() : Value(m_facts.quotas.pendingAtPeak));
        m_json.key("prices").value(pricesValue(m_facts.catalog));
        m_json.key("findings").value(toValue(m_facts.findings));
        return m_json.endObject().finish();
    }

private:
    const std::string& nameOf(int workload) const { return m_project.workloads[workload].name; }

    template <typename Item>
    void writeList(std::string_view name, const std::vector<Item>& items) {
        m_json.key(name).beginArray();
        writeItems(items);
        m_json.endArray();
    }

    template <typename Item>
    void writeItems(const std::vector<Item>& items) {
        for (const Item& item : items) {
            m_json.beginObject();
            writeFields(item);
            m_json.endObject();
        }
    }

    /// By name, since two workloads of different kinds may share one.
    template <typename Pods>
    void writeCounts(const std::vector<Pods>& groups, const std::vector<PendingDaemon>& daemons = {}) {
        m_counts.clear();
        for (const Pods& pods : groups)
            m_counts.emplace_back(nameOf(pods.workload), pods.count);
        for (const PendingDaemon& pending : daemons)
            m_counts.emplace_back(m_project.daemonSets[pending.daemonSet].name, std::ssize(pending.nodes));
        std::ranges::sort(m_counts);
        m_json.beginObject();
        for (auto entry = m_counts.begin(); entry != m_counts.end();) {
            const std::string_view name = entry->first;
            std::int64_t count = 0;
            for (; entry != m_counts.end() && entry->first == name; ++entry)
                count += entry->second;
            m_json.key(name).integer(count);
        }
        m_json.endObject();
    }

    void writeNode(const PlannedNode& node, const NodeCost& cost) {
        m_json.beginObject().key("name").text(node.name).key("existing").flag(node.existing);
        m_json.key("nodePool").text(node.nodePool).key("instanceType").text(node.type->name);
        m_json.key("zone").text(node.zone).key("capacityType").text(toString(node.capacityType));
        if (!node.reservationId.empty())
            m_json.key("reservation").text(node.reservationId);
        m_json.key("pricePerHour").number(node.pricePerHour).key("billedPricePerHour").number(cost.perHour);
        m_json.key("hoursPerMonth").number(cost.hours);
        m_json.key("perMonth").value(moneyValue(cost.perMonth()));
        if (node.launch && node.capacityType == CapacityType::Spot) {
            m_json.key("spotRange").beginObject().key("lowest").number(node.pricePerHour);
            m_json.key("expected").number(node.launch->expectedPrice);
            m_json.key("highest").number(node.launch->dearestPrice).key("types").integer(node.launch->candidates);
            m_json.endObject();
        }
        m_json.key("pods");
        writeCounts(node.pods);
        writeList("placements", node.pods);
        m_json.key("allocatable").amounts(node.type->allocatable).key("podRequests").amounts(node.podRequests);
        m_json.key("daemonRequests").amounts(node.daemonRequests);
        if (node.blocker.reason != Blocker::Reason::None) {
            m_json.key("blocker").beginObject().key("reason").text(codeOf(node.blocker.reason));
            m_json.key("message").text(describe(node.blocker)).endObject();
        }
        m_json.endObject();
    }

    void writeFields(const Placement& pods) {
        m_json.key("workload").text(nameOf(pods.workload)).key("count").integer(pods.count);
        const Relaxation& relaxed = pods.relaxed;
        m_json.key("term").integer(relaxed.term);
        if (pods.running)
            m_json.key("running").flag(true);
        if (relaxed == Relaxation{.term = relaxed.term})
            return;
        m_json.key("relaxed").beginObject().key("preferredAffinities").integer(relaxed.preferredAffinities);
        m_json.key("preferredAntiAffinities").integer(relaxed.preferredAntiAffinities);
        m_json.key("preferredNodeTerms").integer(relaxed.preferredNodeTerms);
        m_json.key("softSpreads").integer(relaxed.softSpreads);
        m_json.key("toleratesSoftTaints").flag(relaxed.toleratesSoftTaints).endObject();
    }

    void writeFields(const PendingPods& pending) {
        m_json.key("workload").text(nameOf(pending.workload)).key("count").integer(pending.count);
        m_json.key("cause").text(sayWhyPending(m_project, pending)).key("refusals").beginArray();
        for (const Refusal& refusal : pending.refusals) {
            m_json.beginObject().key("nodePool").text(m_project.pools[refusal.pool].name);
            m_json.key("term").integer(refusal.term).key("reason").text(codeOf(refusal.reason));
            m_json.key("message").text(describe(refusal, m_project, *pending.spec)).endObject();
        }
        m_json.endArray();
    }

    void writeFields(const PendingDaemon& pending) {
        m_json.key("workload").text(m_project.daemonSets[pending.daemonSet].name);
        m_json.key("count").integer(std::ssize(pending.nodes)).key("cause").text(sayWhyPending(pending));
        m_json.key("refusals").value(Value::list()).key("nodes").value(Value::strings(pending.nodes));
    }

    void writeFields(const ConsolidationStep& step) {
        m_json.key("method").text(codeOf(step.method)).key("removed").value(Value::strings(step.removed));
        m_json.key("replacement").text(step.replacement).key("replacementType").text(step.replacementType);
        m_json.key("podsMoved").integer(step.podsMoved).key("savingPerHour").number(step.savingPerHour);
    }

    void writeFields(const BillLine& line) {
        m_json.key("code").text(line.code).key("label").text(line.label);
        m_json.key("perMonth").value(moneyValue(line.perMonth));
    }

    void writeFields(const CostRow& row) {
        m_json.key("kind").text(codeOf(row.kind)).key("name").text(row.name);
        m_json.key("perMonth").value(moneyValue(row.split.total()));
        m_json.key("nodes").integer(row.nodes).key("pods").integer(row.pods);
    }

    void writeFields(const QuotaNeed& need) {
        m_json.key("class").text(need.quotaClass).key("spot").flag(need.spot).key("name").text(need.name);
        m_json.key("code").text(need.code).key("used").integer(need.used).key("now").integer(need.now);
        m_json.key("atPeak").integer(need.atPeak).key("stated").value(need.stated ? Value(*need.stated) : Value());
        m_json.key("toRequest").integer(need.toRequest());
    }

    void writeBill() {
        const Bill& bill = m_facts.bill;
        m_json.key("bill").beginObject();
        m_json.key("perMonth").value(moneyValue(bill.perMonth()));
        for (const auto& [name, dollars] : billAmountFields(bill))
            m_json.key(name).value(moneyValue(dollars));
        m_json.key("perMonthNow").value(bill.perMonthNow ? moneyValue(*bill.perMonthNow) : Value());
        m_json.key("savedByConsolidation").value(moneyValue(m_facts.consolidationSaving));
        writeList("lines", bill.lines);
        for (const auto& [name, grouping] : billShareFields)
            writeList(name, breakDown(m_project, m_plan, bill, grouping));
        m_json.key("leftOut").value(Value::strings(bill.leftOut)).endObject();
    }

    const PlanFacts& m_facts;
    const Project& m_project;
    const Plan& m_plan;
    JsonWriter m_json;
    std::vector<std::pair<std::string_view, std::int64_t>> m_counts;
};

} // namespace

std::string planJson(const PlanFacts& facts) {
    return PlanJson(facts).write();
}

} // namespace cutlist::report
