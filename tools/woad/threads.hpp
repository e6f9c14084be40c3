// The two things about threads that the standard library leaves out: their stack, and the cores that are allowed.
#pragma once

#include <cstddef>
#include <functional>

namespace woad::cli {

size_t usable_cores();

// Calls `work` on this thread and on `count - 1` new ones, or as many as the system grants, and waits for them all.
// `work` must not throw.
void run_on_threads(size_t count, std::function<void()> work);

}  // namespace woad::cli
