#include "batch.hpp"

#include <algorithm>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <exception>
#include <mutex>

#include "files.hpp"
#include "progress.hpp"
#include "threads.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace woad::cli {
namespace {

// No task starts while this much text waits for a slow one before it.
constexpr size_t kMaxWaitingBytes = size_t{1} << 20;

size_t size_of(const Report& report) { return report.for_stdout.size() + report.for_stderr.size(); }

// No thread is set aside to print: whichever ends the earliest open task prints all that is then in order.
class Batch {
 public:
  Batch(size_t count, const Task& task) : count_(count), task_(task), progress_(count) {}

  void work() {
    try {
      while (const std::optional<size_t> index = take()) finish(*index, task_(*index));
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      may_take_.notify_all();
    }
  }

  [[nodiscard]] bool result() const {
    if (failure_) std::rethrow_exception(failure_);
    return ok_;
  }

 private:
  std::optional<size_t> take() {
    std::unique_lock lock(mutex_);
    may_take_.wait(lock, [&] { return failure_ || waiting_bytes_ < kMaxWaitingBytes; });
    const size_t index = printed_ + waiting_.size();
    if (failure_ || index == count_) return std::nullopt;
    waiting_.emplace_back();
    return index;
  }

  void finish(size_t index, Report report) {
    const std::lock_guard lock(mutex_);
    ok_ &= report.ok;
    waiting_bytes_ += size_of(report);
    waiting_[index - printed_] = std::move(report);
    while (!waiting_.empty() && waiting_.front()) {
      print(*waiting_.front());
      waiting_bytes_ -= size_of(*waiting_.front());
      waiting_.pop_front();
      ++printed_;
    }
    progress_.advance();
    may_take_.notify_all();
  }

  void print(const Report& report) {
    if (size_of(report) == 0) return;
    progress_.clear();
    std::fwrite(report.for_stderr.data(), 1, report.for_stderr.size(), stderr);
    write_output("-", report.for_stdout);
  }

  const size_t count_;
  const Task& task_;

  std::mutex mutex_;  // Guards the rest.
  std::condition_variable may_take_;
  size_t printed_ = 0;
  std::deque<std::optional<Report>> waiting_;  // From task `printed_` on. Empty for one that still runs.
  size_t waiting_bytes_ = 0;
  bool ok_ = true;
  std::exception_ptr failure_;
  Progress progress_;
};

}  // namespace

// Otherwise glibc grows its heaps by small steps and hands pages back after each large file. Both interrupt every core.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TOP_PAD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

bool run_batch(size_t count, std::optional<size_t> jobs, const Task& task) {
  if (count > 1) keep_freed_memory();
  Batch batch(count, task);
  run_on_threads(std::min(count, jobs.value_or(usable_cores())), [&] { batch.work(); });
  return batch.result();
}

}  // namespace woad::cli
