// Keeps an interrupt from leaving temporary files or the progress line behind.
#pragma once

namespace woad::cli {

// While one of these lives on any thread, a signal such as Ctrl-C's waits. It ends the process when the last is gone.
class DelaySignals {
 public:
  DelaySignals();
  DelaySignals(const DelaySignals&) = delete;
  DelaySignals& operator=(const DelaySignals&) = delete;
  ~DelaySignals();
};

// A literal to write to standard error if such a signal ends the process, or null. Set it under a `DelaySignals`.
void set_last_words(const char* text);

}  // namespace woad::cli
