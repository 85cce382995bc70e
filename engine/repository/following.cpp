#include "repository/following.h"

#include "core/parallel.h"
#include "core/wording.h"
#include "formats/input/limits.h"
#include "formats/reading/content.h"
#include "repository/argo.h"
#include "repository/flux.h"
#include "repository/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace cutlist::repo {
namespace {

template <typename Item>
void moveAll(std::vector<Item>& from, std::vector<Item>& to) {
    to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
    from.clear();
}

bool isOfArgo(const Deployer& deployer) {
    return deployer.self.kind.starts_with("Application");
}

void learnFrom(const std::vector<Deployer>& deployers, const Lookups& lookups, OwnAddress& own) {
    std::vector<OwnAddress::Clue> clues;
    for (const Deployer& deployer : deployers)
        if (!isOfArgo(deployer) || !own.isSettled())
            std::ranges::move(isOfArgo(deployer) ? argoCluesOf(deployer) : fluxCluesOf(deployer, lookups),
                              std::back_inserter(clues));
    own.learn(clues);
}

std::vector<Yield> yieldsOf(const std::vector<Step>& steps, const Workspace& workspace) {
    std::vector<Yield> yields(steps.size());
    forEachInParallel(steps.size(), "Rendering", workspace.control, [&](std::size_t index, const Control& quiet) {
        yields[index] = yieldOf(steps[index], workspace, quiet);
    });
    return yields;
}

/// One attempt at following. A later one starts with the ConfigMaps and sources that this one met too late.
class Pass {
public:
    Pass(const Course& course, Workspace& workspace, Lookups& lookups)
        : m_course(course), m_workspace(workspace), m_lookups(lookups) {}

    /// False when it gave up, since something that it had done without has appeared.
    bool run(bool mayGiveUp) {
        Lead start = m_course.start;
        m_followed.started.insert(start.filledIn.begin(), start.filledIn.end());
        take(start, true);
        while (!m_steps.empty() || !m_waiting.empty()) {
            runSteps();
            if (mayGiveUp &&
                std::ranges::any_of(m_doneWithout, [&](const std::string& key) { return m_lookups.has(key); }))
                return false;
            followWaiting();
        }
        return true;
    }

    Followed finish() {
        Yield& all = m_followed.yield;
        for (Done& done : m_done) {
            const bool givesWay = done.isStart && isDeployedAgain(done.target);
            if (givesWay || !isOurs(done.cluster)) {
                if (!givesWay && done.mayLeadOn)
                    moveAll(done.yield.unread, all.unread);
                continue;
            }
            moveAll(done.yield.sources, all.sources);
            moveAll(done.yield.unread, all.unread);
            moveAll(done.yield.notes, all.notes);
            moveAll(done.yield.releases, all.releases);
            moveAll(done.yield.templated, all.templated);
            all.valuesTaken.merge(done.yield.valuesTaken);
            all.hooks += done.yield.hooks;
            all.hasPools |= done.yield.hasPools;
            all.rendered |= done.yield.rendered;
        }
        return std::move(m_followed);
    }

private:
    struct Done {
        Yield yield;
        fs::path target;
        std::string cluster;
        bool isStart = false;
        bool mayLeadOn = false;
    };

    struct Visit {
        std::uint64_t content = 0;
        std::string file;
        bool isStart = false;
    };

    /// What the root itself holds belongs to the cluster that it is applied to, or else to each.
    bool isOurs(const std::string& cluster) const {
        return cluster == m_course.cluster || (m_course.cluster && cluster.empty() && !m_course.clusters.contains(""));
    }

    /// Whether a deployer's step takes the place of the first step that has this target.
    bool isDeployedAgain(const fs::path& target) const {
        if (const Choices& scenario = m_workspace.choices; !target.empty() && target == scenario.file)
            return !scenario.isAlone && m_followed.reached.contains(target);
        std::error_code error;
        return m_deployed.contains(target) && (m_course.startGivesWay || !fs::is_directory(target, error));
    }

    void noteTarget(const fs::path& target, bool isStart) {
        std::set<fs::path>& noted = isStart ? m_followed.started : m_followed.reached;
        if (target.empty() || !noted.insert(target).second)
            return;
        if (!isStart)
            m_deployed.insert(target);
        const auto& kustomizations = m_workspace.survey.kustomizations;
        if (const auto found = kustomizations.find(target); found != kustomizations.end()) {
            noted.insert(found->second.included.begin(), found->second.included.end());
            if (!isStart)
                m_deployed.insert(found->second.included.begin(), found->second.included.end());
        }
    }

    void take(Lead& lead, bool isStart, bool ours = true) {
        m_doneWithout.insert(lead.missing.begin(), lead.missing.end());
        if (ours) {
            moveAll(lead.unread, m_followed.yield.unread);
            moveAll(lead.notes, m_followed.yield.notes);
        }
        for (Step& step : lead.steps) {
            const bool kept = isOurs(step.cluster);
            const std::size_t dropped = std::erase_if(step.works, [&](const Work& work) {
                const fs::path target = targetOf(work);
                if (!isStart && !m_course.startGivesWay && !std::holds_alternative<SurveyedFile>(work) &&
                    m_followed.started.contains(target))
                    return true;
                if (kept || !m_course.cluster)
                    noteTarget(target, isStart);
                if (const auto* chart = std::get_if<ChartRequest>(&work); chart && !isStart && !m_course.cluster)
                    for (const HelmValues& values : chart->values)
                        if (const auto* file = std::get_if<fs::path>(&values))
                            m_followed.reached.insert(*file);
                return !kept && !m_workspace.mayLeadOn(work);
            });
            if (!isStart && dropped > 0 && step.works.empty())
                m_followed.clusters.insert(step.cluster);
            if (!step.works.empty())
                m_steps.emplace_back(std::move(step), isStart);
        }
        for (Deployer& deployer : lead.generated)
            admit(std::move(deployer));
    }

    /// Each deployer is followed once.
    void admit(Deployer deployer) {
        const Visit visit{contentOf(deployer.object), deployer.self.location.file, deployer.chain.size() == 1};
        const auto [earlier, isNew] =
            m_visits.try_emplace(fmt::format("{} {} {} {}", deployer.self.label(), deployer.ns, deployer.cluster,
                                             deployer.self.kind == "Application" ? destinationOf(deployer) : ""),
                                 visit);
        std::vector<Unread>& unread = m_followed.yield.unread;
        if (!isNew) {
            const Visit& first = earlier->second;
            if (first.content == visit.content)
                return;
            if (first.file != visit.file)
                unread.push_back(
                    deployer.unread("another file has a different object of this name, and only that one is planned",
                                    "give one environment at a time, or rename or remove one"));
            else if (first.isStart == visit.isStart) // A root may deploy itself, with changes.
                unread.push_back(
                    deployer.unread("its file gives different objects of this name, and only the first is planned",
                                    "give each a name or a namespace of its own"));
        } else if (deployer.chain.size() > limit::followedDepth || m_visits.size() > limit::deployers) {
            unread.push_back(deployer.unread(fmt::format("an environment is followed through at most {} levels and {}",
                                                         limit::followedDepth, sayCount(limit::deployers, "object")),
                                             "give what it deploys as a further path"));
        } else {
            m_waiting.push_back(std::move(deployer));
        }
    }

    void runSteps() {
        std::vector<Step> steps;
        for (auto& [step, isStart] : m_steps)
            steps.push_back(std::move(step));
        std::vector<Yield> yields = yieldsOf(steps, m_workspace);
        std::vector<Deployer> met;
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const Step& step = steps[index];
            Yield& yield = yields[index];
            const bool isStart = m_steps[index].second;
            for (Document& document : yield.lookedUp)
                m_lookups.add(std::move(document));
            moveAll(yield.deployers, met);
            // A chart is given all its files, so they say nothing of which values are deployed.
            if (isOurs(step.cluster) ||
                (!m_course.cluster && std::holds_alternative<KustomizeRequest>(step.works.front())))
                (isStart ? m_followed.started : m_followed.reached).insert(yield.read.begin(), yield.read.end());
            if (!isStart && yield.hasObjects)
                m_followed.clusters.insert(step.cluster);
            m_done.push_back(
                {std::move(yield), targetOf(step.works.front()), step.cluster, isStart,
                 std::ranges::any_of(step.works, [&](const Work& work) { return m_workspace.mayLeadOn(work); })});
        }
        m_steps.clear();
        learnFrom(met, m_lookups, m_workspace.own);
        if (std::exchange(m_isFirstWave, false))
            keepRootDeployer(met);
        for (Deployer& deployer : met)
            admit(std::move(deployer));
    }

    /// Flux's own Kustomization deploys the root again, perhaps with patches or variables, and that is what counts.
    void keepRootDeployer(std::vector<Deployer>& met) {
        if (m_course.start.mentioned.empty())
            return;
        const auto own = std::ranges::find_if(met, [&](const Deployer& deployer) {
            const Lead lead = deployer.self.kind == "Kustomization" ? leadOf(deployer) : Lead();
            return !lead.steps.empty() && lead.mentioned.front() == m_course.start.mentioned.front();
        });
        if (own == met.end())
            return;
        const fs::path& root = m_course.start.mentioned.front();
        Deployer kept = std::move(*own);
        met.erase(own);
        // The root's others are met again. Those with a longer chain come from Terraform.
        std::erase_if(met, [](const Deployer& deployer) { return deployer.chain.size() == 1; });
        met.push_back(std::move(kept));
        for (const Done& done : m_done)
            if (isWithin(done.target, root))
                m_deployed.insert(done.target);
    }

    Lead leadOf(const Deployer& deployer) const {
        const LeadContext around{m_workspace.checkout, m_lookups, m_workspace.own, m_workspace.control};
        const std::string& kind = deployer.self.kind;
        Lead lead;
        try {
            (kind == "Kustomization" ? followKustomization
             : kind == "HelmRelease" ? followHelmRelease
             : kind == "Application" ? followApplication
                                     : expandApplicationSet)(deployer, around, lead);
        } catch (const CannotFollow& failure) {
            lead.unread.push_back(deployer.unread(failure.reason, failure.remedy));
        } catch (const InputError& error) {
            lead.unread.push_back(
                deployer.unread(describe({.message = error.finding().message, .location = error.finding().location}),
                                error.finding().remedy));
        }
        return lead;
    }

    /// Those that lack a ConfigMap or a source wait while any other can go on, and then Kustomizations go first, as
    /// they may bring it.
    void followWaiting() {
        std::vector<Deployer> deployers = std::exchange(m_waiting, {});
        std::vector<Lead> leads;
        std::vector<int> turns;
        for (const Deployer& deployer : deployers) {
            m_workspace.control.throwIfCancelled();
            leads.push_back(leadOf(deployer));
            const bool release = deployer.self.kind == "HelmRelease";
            turns.push_back((leads.back().missing.empty() ? 0 : 1) + (release ? 2 : 0));
        }
        const int turn = turns.empty() ? 0 : std::ranges::min(turns);
        for (std::size_t index = 0; index < deployers.size(); ++index) {
            if (turns[index] == turn)
                takeLeadOf(deployers[index], leads[index]);
            else
                m_waiting.push_back(std::move(deployers[index]));
        }
    }

    void takeLeadOf(const Deployer& deployer, Lead& lead) {
        const bool application = deployer.self.kind == "Application";
        const std::string cluster = application ? destinationOf(deployer) : deployer.cluster;
        const bool ours = isOurs(cluster) || (deployer.self.kind == "ApplicationSet" && cluster.empty());
        if (application && !lead.unread.empty())
            m_followed.clusters.insert(cluster);
        if (!ours && !cluster.empty() && !m_course.clusters.contains(cluster))
            m_followed.yield.notes.push_back(
                deployer.finding(Severity::Warning, "other-cluster",
                                 fmt::format("it deploys to the cluster {}, and is left out", cluster),
                                 "give its folder to plan that cluster"));
        if (ours && lead.unreadChart) {
            std::ranges::move(releasesOf(*lead.unreadChart, deployer.self, m_workspace.checkout),
                              std::back_inserter(m_followed.yield.releases));
            for (Unread& unread : lead.unread)
                unread.content += contentOfRequest(*lead.unreadChart, m_workspace.checkout);
        }
        if (ours || !m_course.cluster)
            m_followed.reached.insert(lead.mentioned.begin(), lead.mentioned.end());
        take(lead, false, ours);
    }

    const Course& m_course;
    Workspace& m_workspace;
    Lookups& m_lookups;
    std::vector<std::pair<Step, bool>> m_steps; ///< Each with whether it is one of the first.
    std::vector<Deployer> m_waiting;
    std::vector<Done> m_done;
    std::map<std::string, Visit> m_visits;
    std::set<fs::path> m_deployed;
    std::set<std::string> m_doneWithout;
    bool m_isFirstWave = true;
    Followed m_followed;
};

} // namespace

Followed follow(const Course& course, Workspace& workspace) {
    constexpr int mostPasses = 8;
    Lookups lookups;
    for (int count = 1;; ++count)
        if (Pass pass(course, workspace, lookups); pass.run(count < mostPasses))
            return pass.finish();
}

void learnOwnAddress(const std::vector<Step>& steps, Workspace& workspace) {
    std::vector<Deployer> met;
    for (Yield& yield : yieldsOf(steps, workspace))
        moveAll(yield.deployers, met);
    learnFrom(met, {}, workspace.own);
}

} // namespace cutlist::repo
