// Runs compute shaders from a shared library on the CPU. Each thread of a workgroup is a fiber.
//
// A job on standard input is words of 32 bits: the counts of buffers and dispatches, each buffer's size and bytes, and
// each Dispatch. Its answer is a status, which is 0 or the signal that ended it, and then the buffers' bytes.
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string>
#include <vector>

namespace {

using Size = std::array<uint32_t, 3>;
constexpr uint32_t kLanes = 8;
constexpr size_t kPage = 1 << 16;
constexpr size_t kStackBytes = 8 << 20;
constexpr unsigned kSecondsForJob = 120;

struct Dispatch {
  uint32_t kernel;  // The number in its symbol.
  Size workgroups;
  Size workgroup_size;
  uint32_t workgroup_bytes;
};

// cpu.py declares this too.
struct Invocation {
  std::byte* const* buffers;
  std::byte* workgroup_memory;
  Size workgroups;
  Size workgroup_size;
  Size workgroup;
  uint32_t index;
};
using Kernel = void (*)(const Invocation*);

enum class State : uint8_t { kReady, kAtBarrier, kAtMeeting, kDone };

struct Fiber {
  Invocation invocation{};
  State state = State::kReady;
  ucontext_t context{};
  // Of a meeting. Code without optimisation is in the order of its source, so a lesser site is further behind.
  std::vector<void*> site;
  const void* value = nullptr;
  size_t size = 0;
  void* values = nullptr;
  uint32_t active = 0;
};

Kernel kernel = nullptr;
Fiber* current = nullptr;
void* first_frame = nullptr;
ucontext_t scheduler;

// What is just past its end, rounded up to 16 bytes, cannot be touched.
std::span<std::byte> allocate(size_t size, int sharing) {
  const size_t pages = (size + kPage - 1) / kPage * kPage;
  auto* start = static_cast<std::byte*>(mmap(nullptr, pages + 2 * kPage, PROT_NONE, sharing | MAP_ANONYMOUS, -1, 0));
  if (mprotect(start + kPage, pages, PROT_READ | PROT_WRITE) != 0) std::abort();
  return {start + kPage + pages - (size + 15) / 16 * 16, size};
}

void suspend(State state) {
  void* const own_first_frame = first_frame;
  current->state = state;
  swapcontext(&current->context, &scheduler);
  first_frame = own_first_frame;
}

void run_fiber() {
  first_frame = __builtin_frame_address(0);
  kernel(&current->invocation);
  current->state = State::kDone;
}

// The lanes that are furthest behind exchange their values, which lets the others of a divergent group catch up.
bool hold_meeting(std::span<Fiber> lanes) {
  const Fiber* last = nullptr;
  for (const Fiber& lane : lanes) {
    if (lane.state == State::kAtMeeting && (last == nullptr || lane.site < last->site)) last = &lane;
  }
  if (last == nullptr) return false;
  const auto attends = [&](const Fiber& lane) { return lane.state == State::kAtMeeting && lane.site == last->site; };
  for (Fiber& lane : lanes) {
    for (size_t i = 0; i < lanes.size() && attends(lane); ++i) {
      if (!attends(lanes[i])) continue;
      lane.active |= 1U << i;
      std::memcpy(static_cast<std::byte*>(lane.values) + i * lane.size, lanes[i].value, lane.size);
    }
  }
  for (Fiber& lane : lanes) {
    if (attends(lane)) lane.state = State::kReady;
  }
  return true;
}

void run_workgroup(std::span<Fiber> fibers) {
  for (bool is_done = false; !is_done;) {
    for (size_t first = 0; first < fibers.size(); first += kLanes) {
      const auto lanes = fibers.subspan(first, std::min<size_t>(kLanes, fibers.size() - first));
      do {
        for (Fiber& lane : lanes) {
          current = &lane;
          if (lane.state == State::kReady) swapcontext(&scheduler, &lane.context);
        }
      } while (hold_meeting(lanes));
    }
    // All threads must reach a barrier, if any does.
    if (std::ranges::any_of(fibers, [&](const Fiber& fiber) { return fiber.state != fibers[0].state; })) std::abort();
    is_done = fibers[0].state == State::kDone;
    for (Fiber& fiber : fibers) fiber.state = State::kReady;
  }
}

void run_dispatch(const Dispatch& dispatch, std::byte* const* buffers) {
  const auto [x, y, z] = dispatch.workgroups;
  std::vector<Fiber> fibers(size_t{dispatch.workgroup_size[0]} * dispatch.workgroup_size[1] *
                            dispatch.workgroup_size[2]);
  const auto stacks = allocate(fibers.size() * kStackBytes, MAP_PRIVATE | MAP_NORESERVE);
  const auto memory = allocate(dispatch.workgroup_bytes, MAP_PRIVATE);
  for (uint32_t group = 0; group < x * y * z; ++group) {
    std::ranges::fill(memory, std::byte{0xAB});
    const Size id = {group % x, group / x % y, group / x / y};
    for (uint32_t index = 0; Fiber & fiber : fibers) {
      fiber.invocation = {buffers, memory.data(), dispatch.workgroups, dispatch.workgroup_size, id, index};
      getcontext(&fiber.context);
      fiber.context.uc_stack = {.ss_sp = &stacks[kStackBytes * index++], .ss_flags = 0, .ss_size = kStackBytes};
      fiber.context.uc_link = &scheduler;
      makecontext(&fiber.context, run_fiber, 0);
    }
    run_workgroup(fibers);
  }
}

template <typename T>
T receive() {
  T value{};
  if (std::fread(&value, sizeof value, 1, stdin) != 1) std::exit(0);
  return value;
}

void run_job(void* library) {
  const auto [buffer_count, dispatch_count] = receive<std::array<uint32_t, 2>>();
  std::vector<std::span<std::byte>> buffers(buffer_count);
  std::vector<std::byte*> addresses;
  for (auto& buffer : buffers) {
    buffer = allocate(receive<uint32_t>(), MAP_SHARED);
    addresses.push_back(buffer.data());
    if (std::fread(buffer.data(), 1, buffer.size(), stdin) != buffer.size()) std::abort();
  }
  std::vector<Dispatch> dispatches(dispatch_count);
  std::ranges::generate(dispatches, receive<Dispatch>);

  if (fork() == 0) {
    alarm(kSecondsForJob);
    for (const Dispatch& dispatch : dispatches) {
      kernel = reinterpret_cast<Kernel>(dlsym(library, ("kernel" + std::to_string(dispatch.kernel)).c_str()));
      run_dispatch(dispatch, addresses.data());
    }
    _exit(0);
  }
  int status = 0;
  wait(&status);
  status = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  std::fwrite(&status, sizeof status, 1, stdout);
  for (const auto buffer : buffers) std::fwrite(buffer.data(), 1, buffer.size(), stdout);
}

}  // namespace

// What include/metal_stdlib calls. Its names are out of the reach of a shader.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void __wait_at_barrier() { suspend(State::kAtBarrier); }

extern "C" uint32_t __lane() { return current->invocation.index % kLanes; }

extern "C" uint32_t __meet_simdgroup(const void* value, size_t size, void* values) {
  current->site.clear();
  auto* frame = static_cast<void**>(__builtin_frame_address(0));
  for (; frame != first_frame; frame = static_cast<void**>(frame[0])) current->site.push_back(frame[1]);
  std::ranges::reverse(current->site);
  current->value = value;
  current->size = size;
  current->values = values;
  current->active = 0;
  suspend(State::kAtMeeting);
  return current->active;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

int main(int argc, char** argv) {
  void* library = argc == 2 ? dlopen(argv[1], RTLD_LAZY) : nullptr;
  if (library == nullptr) return std::fputs("usage: runner LIBRARY\n", stderr), 2;
  while (true) run_job(library);
}
