// Keeps an interrupt from leaving temporary files behind.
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

}  // namespace woad::cli
