#include "support/fake_cluster.h"

#include "core/text.h"
#include "formats/input/loader.h"
#include "formats/kinds/table.h"
#include "formats/text/yaml_writer.h"
#include "remote/cluster/resources.h"
#include "remote/json.h"

namespace cutlist::test {
namespace {

Reply json(const Value& body) {
    return {.body = writeJson(body, 0)};
}

ApiResource resourceOf(const Value& object) {
    return findResource(object["apiVersion"].text(), object["kind"].text()).value();
}

std::string pathOf(const Value& object) {
    return resourceOf(object).path(identify(object, ""));
}

Value discovery() {
    Value groups;
    for (const ApiKind& kind : plannedKinds()) {
        const Value version =
            Value::map({{"groupVersion", ApiResource{&kind, std::string(kind.versions.front())}.apiVersion()}});
        groups.ensure({"groups"}).append(Value::map({{"versions", Value::list({version})}}));
    }
    return groups;
}

} // namespace

FakeCluster::FakeCluster(const std::string& yaml)
    : m_server([this](const ReceivedRequest& request) { return answer(request); }) {
    put(yaml);
}

Value FakeCluster::stamped(Value object) {
    const std::string version = std::to_string(++m_version);
    const auto old = m_objects.find(pathOf(object));
    object.ensure({"metadata", "resourceVersion"}) = version;
    if (object["metadata"]["uid"].isNull())
        object.ensure({"metadata", "uid"}) = old == m_objects.end() ? "uid-" + version : old->second["metadata"]["uid"];
    return object;
}

void FakeCluster::put(const std::string& yaml) {
    const std::lock_guard lock(m_mutex);
    forEachObject(sourceFromText("cluster.yaml", yaml), [&](const Value& object) {
        if (findResource(object["apiVersion"].text(), object["kind"].text()))
            m_objects.insert_or_assign(pathOf(object), stamped(object));
    });
}

Value FakeCluster::find(const std::string& kind, const std::string& name) const {
    const std::lock_guard lock(m_mutex);
    for (const auto& [path, object] : m_objects)
        if (object["kind"].text() == kind && object["metadata"]["name"].text() == name)
            return object;
    return {};
}

void FakeCluster::setFault(Fault fault) {
    const std::lock_guard lock(m_mutex);
    m_fault = std::move(fault);
}

std::string FakeCluster::kubeconfig() const {
    return "current-context: fake\ncontexts: [{name: fake, context: {cluster: fake}}]\n"
           "clusters: [{name: fake, cluster: {server: \"" +
           url() + "\"}}]\n";
}

std::vector<std::string> FakeCluster::writes() const {
    std::vector<std::string> paths;
    for (const ReceivedRequest& request : m_server.requests())
        if (isWrite(request))
            paths.push_back(request.path());
    return paths;
}

bool FakeCluster::isWrite(const ReceivedRequest& request) {
    return request.method == "PATCH" && request.parameter("dryRun").empty();
}

Reply FakeCluster::refusal(int status, const std::string& message) {
    return {status, writeJson(Value::map({{"kind", "Status"}, {"message", message}}))};
}

Reply FakeCluster::answer(const ReceivedRequest& request) {
    const std::lock_guard lock(m_mutex);
    if (const std::optional<Reply> staged = m_fault ? m_fault(request) : std::nullopt)
        return *staged;
    if (request.path() == "/apis")
        return json(discovery());
    if (request.method == "PATCH")
        return apply(request);
    if (request.method == "POST")
        return {201, R"({"status": {"allowed": true}})"};
    if (!request.parameter("limit").empty())
        return list(request);
    const auto found = m_objects.find(request.path());
    return found == m_objects.end() ? refusal(404, "not found") : json(found->second);
}

Reply FakeCluster::list(const ReceivedRequest& request) const {
    constexpr std::int64_t pageSize = 3;
    const std::int64_t first = parseInteger(request.parameter("continue")).value_or(0);
    Value page = Value::map({{"items", Value::list()}});
    std::int64_t index = 0;
    for (const auto& [path, object] : m_objects)
        if (resourceOf(object).path() == request.path() && index++ >= first && index <= first + pageSize)
            page.ensure({"items"}).append(object);
    if (index > first + pageSize)
        page.ensure({"metadata", "continue"}) = std::to_string(first + pageSize);
    return json(page);
}

Reply FakeCluster::apply(const ReceivedRequest& request) {
    const Value sent = parseJsonObject(request.body);
    const Value& version = sent["metadata"]["resourceVersion"];
    const auto old = m_objects.find(request.path());
    if (old != m_objects.end() && !version.isNull() && version != old->second["metadata"]["resourceVersion"])
        return refusal(409, "the object has been modified");
    const Value result = stamped(sent);
    if (isWrite(request))
        m_objects[request.path()] = result;
    return json(result);
}

} // namespace cutlist::test
