#pragma once

#include "catalog/catalog.h"
#include "catalog/type_list.h"
#include "core/value.h"

namespace cutlist {

inline std::string_view familyOf(std::string_view instanceType) {
    return instanceType.substr(0, instanceType.find('.'));
}

std::string quotaClassOf(std::string_view instanceType);

namespace aws {
std::optional<CatalogType> typeFromEc2(const Value& entry);
}
using aws::typeFromEc2;

} // namespace cutlist
