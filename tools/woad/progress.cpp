#include "progress.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "signals.hpp"

namespace woad::cli {
namespace {

// A terminal can take longer to draw a line than woad takes to compile a file.
constexpr std::chrono::milliseconds kRedrawInterval(100);

constexpr const char* kEraseLine = "\r\x1b[K";

}  // namespace

bool stderr_is_terminal() {
  const char* const kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

Progress::Progress(size_t total) : total_(total), is_wanted_(total > 1 && stderr_is_terminal()) {
  if (is_wanted_) draw();
}

void Progress::advance() {
  ++done_;
  if (is_wanted_ && (!is_shown_ || std::chrono::steady_clock::now() - drawn_at_ >= kRedrawInterval)) draw();
}

void Progress::clear() {
  if (!is_shown_) return;
  const DelaySignals until_erased;
  std::fputs(kEraseLine, stderr);
  set_last_words(nullptr);
  is_shown_ = false;
}

void Progress::draw() {
  const DelaySignals until_drawn;
  set_last_words(kEraseLine);
  std::fprintf(stderr, "\r%zu of %zu files", done_, total_);
  is_shown_ = true;
  drawn_at_ = std::chrono::steady_clock::now();
}

}  // namespace woad::cli
