#pragma once

#include "formats/reading/pod_template.h"

// What differs between two pod templates, as a word for people: "requests", "image". Empty when nothing does.
namespace cutlist {

/// What a template has beside what is planned, such as arguments. Only digests are kept, as the text may be secret.
using TemplateSettings = std::vector<std::pair<std::uint64_t, std::uint64_t>>; ///< Of each path and its value, sorted.

TemplateSettings settingsOf(const Value& podTemplate);

/// `whole` is false for a running template that an import or an export has left most settings out of.
bool settingsDiffer(const TemplateSettings& running, const TemplateSettings& wanted, bool whole);
std::string changeOfTemplate(const PodTemplate& running, const PodTemplate& wanted);
/// The same from a pod, to which admission may have added.
std::string changeFromPod(const PodTemplate& pod, const PodTemplate& wanted);

} // namespace cutlist
