// Runs a task for each file on several threads, and prints what the tasks say as if they had run in turn.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace woad::cli {

struct Report {
  std::string for_stdout;
  std::string for_stderr;
  bool ok = true;
};

using Task = std::function<Report(size_t index)>;

// For a process that goes on to other shaders.
void keep_freed_memory();

// Runs `task` for each index below `count`, at most `jobs` at a time, by default one for each core. Tells whether all
// reports were ok. After an exception no more tasks start, and it is thrown again here when the others have ended.
bool run_batch(size_t count, std::optional<size_t> jobs, const Task& task);

}  // namespace woad::cli
