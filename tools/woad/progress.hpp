// The line on a terminal that counts the finished files.
#pragma once

#include <chrono>
#include <cstddef>

namespace woad::cli {

// Whether standard error is a terminal that knows escape sequences.
bool stderr_is_terminal();

// Writes nothing for one file, or if standard error is not a terminal. An interrupt erases the line too.
class Progress {
 public:
  explicit Progress(size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void advance();
  // Makes way for other text, until the next `advance`.
  void clear();

 private:
  void draw();

  size_t total_;
  size_t done_ = 0;
  bool is_shown_ = false;
  bool is_wanted_;
  std::chrono::steady_clock::time_point drawn_at_;
};

}  // namespace woad::cli
