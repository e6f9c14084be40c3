// Preloaded into a program, prints at exit the most bytes that it held from malloc at once. For glibc, and one thread.
// glibc's own libmemusage misses aligned allocations.
#include <malloc.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

namespace {

size_t held = 0;
size_t peak = 0;

void* count(void* block) {
  held += malloc_usable_size(block);
  peak = std::max(peak, held);
  return block;
}

[[gnu::destructor]] void print_peak() { std::fprintf(stderr, "heap peak: %zu\n", peak); }

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-*)
extern "C" {

void* __libc_malloc(size_t size);
void* __libc_calloc(size_t items, size_t size);
void* __libc_realloc(void* block, size_t size);
void* __libc_memalign(size_t alignment, size_t size);
void __libc_free(void* block);

void* malloc(size_t size) noexcept { return count(__libc_malloc(size)); }
void* calloc(size_t items, size_t size) noexcept { return count(__libc_calloc(items, size)); }
void* memalign(size_t alignment, size_t size) noexcept { return count(__libc_memalign(alignment, size)); }
void* aligned_alloc(size_t alignment, size_t size) noexcept { return memalign(alignment, size); }

int posix_memalign(void** block, size_t alignment, size_t size) noexcept {
  *block = memalign(alignment, size);
  return *block == nullptr ? ENOMEM : 0;
}

void* realloc(void* block, size_t size) noexcept {
  held -= malloc_usable_size(block);
  return count(__libc_realloc(block, size));
}

void free(void* block) noexcept {
  held -= malloc_usable_size(block);
  __libc_free(block);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-*)
