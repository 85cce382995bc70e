#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace cutlist {

template <typename Names = std::initializer_list<std::string_view>>
bool isAmong(std::string_view name, const Names& names) {
    return std::ranges::find(names, name) != std::ranges::end(names);
}

} // namespace cutlist
