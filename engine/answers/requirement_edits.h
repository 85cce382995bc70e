#pragma once

#include "analysis/checks/vocabulary.h"
#include "model/edit.h"

// Changes to one written requirement that leave it valid. The edits' paths start at the requirement.
namespace cutlist {

/// One to add to `list`: on the first usual label that the list lacks, and allowing as much as it can.
Value newRequirement(const Value& list, const Vocabulary& vocabulary);
/// Values that the new label never has give way to those that it does.
Edits withKey(const Value& requirement, const std::string& key, const Vocabulary& vocabulary);
/// Drops the values, or cuts them to one number, or supplies some, as the operator needs.
Edits withOperator(const Value& requirement, const std::string& op, const Vocabulary& vocabulary);

/// One requirement for each item, without complaint: an item that makes no sense yet allows everything.
Term readWhileTyping(const Value& list);

} // namespace cutlist
