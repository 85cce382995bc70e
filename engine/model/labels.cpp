#include "model/labels.h"

namespace cutlist {

std::string_view valueOf(const Labels& labels, std::string_view key) {
    const auto found = labels.find(key);
    return found == labels.end() ? std::string_view() : found->second;
}

} // namespace cutlist
