#pragma once

#include "model/requirement.h"

namespace cutlist::whatif {

/// The requirements of `term` on `key`.
Term requirementsOn(const Term& term, std::string_view key);
/// Those requirements, loosened as little as will let a label of this value pass. Empty stands for no such label.
Term widenedFor(const Term& term, std::string_view key, std::string_view value);

} // namespace cutlist::whatif
