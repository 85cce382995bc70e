#include "repository/workspace.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace cutlist::repo {

Workspace::Workspace(const std::string& path, InputOptions flags, const Control& stopper)
    : control(stopper), options(std::move(flags)), checkout(path, options), own(checkout) {
    adopt({});
}

void Workspace::adopt(Choices scenario, const Choices& common) {
    Checkout::Exclusions exclusions;
    for (const Choices* one : {&common, &std::as_const(scenario)})
        std::ranges::copy(
            one->exclude,
            std::back_inserter(
                exclusions[isWithin(one->file, checkout.top()) ? one->file.parent_path() : checkout.folder()]));
    const bool excludesOthers = options.exclude.empty() && checkout.exclude(exclusions);
    if (!renderer || excludesOthers || scenario.kubeVersion != choices.kubeVersion)
        renderer = std::make_unique<Renderer>(
            RenderOptions{.top = checkout.top(),
                          .allowRemote = options.render,
                          .chartCache = options.chartCache,
                          .kubeVersion = scenario.kubeVersion,
                          .isExcluded = [this](const fs::path& path) { return checkout.isExcluded(path); }});
    choices = std::move(scenario);
    variables = options.variables;
    variables.insert(choices.variables.begin(), choices.variables.end());
    if (excludesOthers && !survey.watched.empty())
        takeSurvey();
}

void Workspace::takeSurvey() {
    survey = surveyOf(checkout, control);
}

bool Workspace::mayLeadOn(const Work& work) const {
    if (const auto* file = std::get_if<SurveyedFile>(&work))
        return file->marks.leadsOn();
    const fs::path target = targetOf(work);
    if (const auto chart = survey.charts.find(target); chart != survey.charts.end())
        return chart->second.marks.leadsOn();
    if (const auto kustomization = survey.kustomizations.find(target); kustomization != survey.kustomizations.end())
        return kustomization->second.marks.leadsOn();
    const auto leadsOn = [&](const SurveyedFile& file) { return file.marks.leadsOn() && isWithin(file.path, target); };
    // What lies beyond the folder was not surveyed.
    return !target.empty() && (!isWithin(target, checkout.folder()) || std::ranges::any_of(survey.files, leadsOn));
}

} // namespace cutlist::repo
