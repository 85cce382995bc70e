#pragma once

#include "formats/rendering/renderer.h"
#include "repository/choices.h"
#include "repository/lookups.h"

namespace cutlist::repo {

/// All that is known of one folder of the input, whichever environment is followed.
struct Workspace {
    /// Throws InputError.
    Workspace(const std::string& path, InputOptions flags, const Control& control);

    /// Takes a Scenario's choices wherever no flag overrides them. `common` are those for all environments.
    void adopt(Choices scenario, const Choices& common = {});
    /// Looks at all that the folder holds.
    void takeSurvey();
    /// Whether the work may give Applications, or Flux's Kustomizations and their sources, by what its files show.
    bool mayLeadOn(const Work& work) const;

    const Control& control;
    InputOptions options; ///< The flags.
    Checkout checkout;
    Survey survey;
    OwnAddress own;
    Choices choices;
    Variables variables;          ///< Of the flags and the Scenario.
    std::vector<fs::path> joined; ///< Other paths of the input that lie within this one.
    std::unique_ptr<Renderer> renderer;
};

} // namespace cutlist::repo
