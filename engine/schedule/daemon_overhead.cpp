#include "schedule/daemon_overhead.h"

#include <algorithm>

namespace cutlist::schedule {
namespace {

// isDaemonPodCompatible, for one term. Before 1.14 it comes before any type is chosen, so every type of the pool pays.
BitSet typesUnder(Cluster& cluster, Pool& pool, SetId term) {
    RuleTable& rules = cluster.words.rules;
    if (rules.incompatibility(pool.rulesForDaemons(cluster.release), term, Stage::Claim) != noId)
        return BitSet(pool.types().size());
    BitSet types = pool.types().all();
    if (cluster.release.daemonOverheadPerType)
        for (const RuleId rule : rules.rules(term))
            types &= pool.typesMatching(rule);
    return types;
}

// buildDaemonOverheadGroups. A term that one type fails is taken off the pod that all types, pools and nodes share.
// Karpenter leaves the order of types to chance; here it is by name.
BitSet typesLosingTerms(Cluster& cluster, Pool& pool, ReckonedDaemon& daemon) {
    const std::vector<SetId>& terms = daemon.shape->terms;
    const BitSet listed = pool.templateTypes(cluster.bestEffortMinValues);
    BitSet counted(pool.types().size());
    BitSet suited = typesUnder(cluster, pool, terms[daemon.term]);
    for (std::size_t type = 0; type < pool.types().size(); ++type) {
        while (listed.has(type) && !suited.has(type) && daemon.term + 1 < terms.size())
            suited = typesUnder(cluster, pool, terms[++daemon.term]);
        if (suited.has(type))
            counted.insert(type);
    }
    return counted;
}

BitSet typesCounting(Cluster& cluster, Pool& pool, ReckonedDaemon& daemon) {
    const Shape& shape = *daemon.shape;
    if (cluster.release.daemonOverheadPerType && shape.terms.size() > 1 && !pool.spec().replicas) {
        cluster.losesDaemonTerms = true;
        return typesLosingTerms(cluster, pool, daemon);
    }
    BitSet types(pool.types().size());
    for (const SetId term : shape.terms)
        types |= typesUnder(cluster, pool, term);
    return types;
}

} // namespace

void reckonDaemons(Cluster& cluster) {
    for (ReckonedDaemon& daemon : cluster.daemons)
        daemon.term = 0;
    for (Pool& pool : cluster.pools) {
        std::vector<PoolDaemon> counted;
        for (ReckonedDaemon& daemon : cluster.daemons)
            if (daemon.shape->tolerates(cluster.words, pool.taints(), false))
                counted.push_back({daemon.shape, typesCounting(cluster, pool, daemon)});
        pool.setDaemons(std::move(counted));
    }
}

// Scheduler.isDaemonPodCompatibleWithNode, which sees only the first term that is left.
bool isAwaitedOn(Cluster& cluster, const ReckonedDaemon& daemon, SetId labels, Id taints) {
    const Shape& shape = *daemon.shape;
    if (!cluster.release.daemonOverheadPerType)
        return shape.runsAsDaemonOn(cluster.words, labels, taints, Stage::Node);
    return shape.tolerates(cluster.words, taints, false) &&
           cluster.words.rules.incompatibility(labels, shape.terms[daemon.term], Stage::Node) == noId;
}

} // namespace cutlist::schedule
