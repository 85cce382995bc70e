#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

/// Cutlist's public API. A program written against this header keeps compiling, with the same meaning, in every later
/// release. The library's other symbols belong to Cutlist's own programs, and change freely.
/// Structs gain fields, so set and read them by name. Names and units are those of the command line's JSON.
namespace cutlist::v1 {

/// Counts by "namespace/workload".
using PodCounts = std::map<std::string, std::int64_t>;

/// Offerings that are sold out: those that match every field that is not empty. Values are globs.
struct Unavailable {
    std::string instanceType;
    std::string zone;
    std::string capacityType;
    std::string gpu; ///< The GPU or accelerator name, such as "a100".
    std::string reservation;
};

/// The arguments of `cutlist plan`.
struct Request {
    std::vector<std::string> paths;           ///< Files and folders; "-" is standard input.
    std::map<std::string, std::string> texts; ///< YAML or JSON by a name for messages; read after `paths`.
    std::string catalog;                      ///< A catalog folder; empty for the installed ones.
    std::string region;                       ///< Empty for the Scenario's.
    PodCounts replicas;
    std::vector<Unavailable> unavailable;
    bool consolidate = false;
    bool peak = false;
    bool oneByOne = false;
    std::stop_token stop;
    bool bare = false; ///< Karpenter alone, on the input as written, with only instances on the bill.
    std::string env;   ///< The environment of a repository, by its name or its root.
    std::map<std::string, std::string> set; ///< Variables.
    std::vector<std::string> exclude;
    bool render = false; ///< Allows remote charts, remote bases and helmfile.
    std::string chartCache;
};

struct Node {
    std::string name;
    bool existing = false;
    std::string nodePool;
    std::string instanceType;
    std::string zone;
    std::string capacityType; ///< "spot", "on-demand" or "reserved".
    double pricePerHour = 0;  ///< The price that Karpenter decides by.
    double perMonth = 0;      ///< As billed.
    PodCounts pods;           ///< DaemonSets left out.
};

struct Finding {
    std::string severity; ///< "info", "warning" or "error".
    std::string code;     ///< Stable, such as "pool-without-limit". Messages may be reworded.
    std::string message;
    std::string remedy;
    std::string file;
    int line = 0; ///< 0 when unknown.
};

/// Something of the input that may run pods, and that the plan leaves out.
struct Unread {
    std::string kind;
    std::string name;
    std::string file;
    int line = 0;
    std::string reason; ///< With the remedy.
};

struct Result {
    std::string region;
    std::vector<Node> nodes;
    PodCounts unscheduled;
    double perMonth = 0; ///< The whole bill, in dollars for 730 hours.
    std::vector<Finding> findings;
    std::string json;           ///< Everything, as `cutlist plan -o json` prints it.
    std::vector<Unread> unread; ///< Unless it is empty, the real cluster may need more than this plan.
    double perMonthAtLeast = 0; ///< The bill if EC2 always picks the cheapest spot type, and then the dearest.
    double perMonthAtMost = 0;
    std::optional<double> perMonthNow; ///< Of the input's nodes as they run; empty without any, and when bare.
};

/// The flags that `cutlist replay` adds to those of a Request. What is unset is as the Scenario's timeline has it.
struct ReplayOptions {
    std::optional<std::chrono::milliseconds> span;
    std::optional<std::uint64_t> seed;
    std::int64_t runs = 1;                ///< Each has the seed after that of the last.
    std::vector<std::string> dataFolders; ///< Where else the timeline's files may lie, beside the Scenario's folder.
};

/// Times are seconds from the start of the replay.
struct ReplayedNode {
    std::string name;
    std::string nodePool;
    std::string instanceType;
    std::string zone;
    std::string capacityType;
    double pricePerHour = 0; ///< The price that Karpenter decides by.
    double cost = 0;         ///< As billed.
    double launchedAt = 0;
    std::optional<double> readyAt;
    std::optional<double> terminatedAt;
    std::string endedBy; ///< Such as "underutilized"; empty while it runs.
};

struct ReplayedWorkload {
    std::string name;
    double cost = 0;
    std::int64_t peakReplicas = 0;
    std::int64_t evictions = 0;
    double longestWaitSeconds = 0;
    double secondsWithNoReadyPod = 0;
};

struct RunTotals {
    std::uint64_t seed = 0;
    double cost = 0;
    double perMonth = 0;
    std::int64_t launches = 0;
    std::int64_t evictions = 0;
    std::int64_t peakNodes = 0;
    double pendingPodSeconds = 0;
};

/// All but `runs` is of the first run.
struct ReplayResult : RunTotals {
    std::string region;
    double seconds = 0;
    std::vector<ReplayedNode> nodes;
    std::vector<ReplayedWorkload> workloads;
    std::vector<RunTotals> runs;
    std::vector<Finding> findings;
    std::vector<Unread> unread;
    std::string json; ///< Everything, as `cutlist replay -o json` prints it.
};

/// Bad input. `what()` gives the file, the line and the remedy.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& text, Finding finding = {})
        : std::runtime_error(text), m_finding(std::move(finding)) {}

    /// The same in parts.
    const Finding& finding() const { return m_finding; }

private:
    Finding m_finding;
};

/// The request's stop token was triggered.
class Stopped : public Error {
public:
    Stopped() : Error("stopped") {}
};

/// The nodes that Karpenter launches, and their cost. It may be called from several threads at once. Throws Error.
Result plan(const Request& request);

/// The cluster over time. The request may not set `consolidate`, `peak` or `oneByOne`, which the controllers settle.
/// It may be called from several threads at once. Throws Error.
ReplayResult replay(const Request& request, const ReplayOptions& options = {});

/// Such as "1.0.0".
std::string version();

} // namespace cutlist::v1
