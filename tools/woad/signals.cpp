#include "signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>

namespace woad::cli {
namespace {

// A signal mask would not do, since the signal would go to another thread.
std::atomic<int> delays;
std::atomic<int> received;
std::atomic<const char*> last_words;

void end_if_due() {
  if (received == 0 || delays != 0) return;
  if (const char* const text = last_words) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text, std::strlen(text));
  }
  std::signal(received, SIG_DFL);
  std::raise(received);
}

void receive(int number) {
  received = number;
  end_if_due();
}

bool install_handlers() {
  for (const int number : {SIGHUP, SIGINT, SIGPIPE, SIGTERM}) {
    // One that the parent ignores, as `nohup` does, stays ignored.
    if (std::signal(number, receive) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  return true;
}

}  // namespace

DelaySignals::DelaySignals() {
  [[maybe_unused]] static const bool kIsInstalled = install_handlers();
  ++delays;
  if (received == 0) return;
  // It is too late to begin, since another thread may be ending the process.
  --delays;
  end_if_due();
  while (true) pause();
}

DelaySignals::~DelaySignals() {
  --delays;
  end_if_due();
}

void set_last_words(const char* text) { last_words = text; }

}  // namespace woad::cli
