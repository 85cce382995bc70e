#include "formats/kinds/table.h"

namespace cutlist {

// As export/unread_mark.cpp writes it.
void readUnreadSource(const Object& object, Reading& reading) {
    requireOwnVersion(object);
    const Field spec = object["spec"];
    reading.project.unread.push_back({.kind = spec["kind"].required().text(),
                                      .name = spec["name"].text(),
                                      .location = object.origin.location,
                                      .reason = spec["reason"].text(),
                                      .remedy = spec["remedy"].text(),
                                      .ns = spec["namespace"].text()});
}

} // namespace cutlist
