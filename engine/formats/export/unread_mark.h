#pragma once

#include "core/value.h"
#include "model/unread.h"

namespace cutlist {

/// An object of Cutlist's own kind `Unread`. It stands for what a written project leaves out, so that a plan of that
/// project still says so.
Value unreadMark(const Unread& unread);

} // namespace cutlist
