#include "threads.hpp"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <thread>
#include <vector>

namespace woad::cli {
namespace {

// The library needs 512 KiB when optimised, and more under a sanitizer. Some systems give a thread only 128 KiB.
constexpr size_t kStackBytes = size_t{8} << 20;

void* call(void* work) {
  (*static_cast<std::function<void()>*>(work))();
  return nullptr;
}

}  // namespace

size_t usable_cores() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

void run_on_threads(size_t count, std::function<void()> work) {
  std::vector<pthread_t> threads;
  threads.reserve(count);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  for (pthread_t thread; threads.size() + 1 < count && pthread_create(&thread, &attributes, call, &work) == 0;) {
    threads.push_back(thread);
  }
  pthread_attr_destroy(&attributes);
  work();
  for (const pthread_t thread : threads) pthread_join(thread, nullptr);
}

}  // namespace woad::cli
