#include "formats/export/unread_mark.h"

#include "formats/export/objects.h"

#include <fmt/core.h>

namespace cutlist {

Value unreadMark(const Unread& unread) {
    const std::string name =
        shortDigest(fmt::format("{} {} {}:{}", unread.ns, unread.label(), unread.location.file, unread.location.line));
    return Value::map({{"apiVersion", "cutlist/v1"},
                       {"kind", "Unread"},
                       {"metadata", Value::map({{"name", name}})},
                       {"spec", Value::map({{"kind", unread.kind},
                                            {"namespace", unread.ns},
                                            {"name", unread.name},
                                            {"reason", unread.reason},
                                            {"remedy", unread.remedy}})}});
}

} // namespace cutlist
