// What the handles of the C interface are, and the one way in which its calls make a result.
#pragma once

#include <array>
#include <memory>
#include <mutex>

#include "c/arena.hpp"
#include "woad/woad.h"
#include "woad/woad.hpp"

// NOLINTBEGIN(readability-identifier-naming): C's names.
struct woad_module {
  woad::Module module;
};

struct woad_result {
  bool ok = false;
  std::vector<woad::Diagnostic> diagnostics;
  std::vector<uint32_t> words;
  std::optional<std::string> text;
  std::vector<std::string> files;
  woad::Reflection reflection;
  std::vector<woad::TargetEntryPoint> target_entry_points;
  std::vector<woad::RenamedItem> renamed;

  woad::c::Arena arena;
  const woad_diagnostic* c_diagnostics = nullptr;
  const woad_reflection* c_reflection = nullptr;
  const woad_translation* c_translation = nullptr;
  const woad_renamed_item* c_renamed = nullptr;

  // By woad_style. Each is rendered when it is first asked for, which may be on any thread.
  mutable std::mutex mutex;
  mutable std::array<std::optional<std::string>, 3> messages;
};
// NOLINTEND(readability-identifier-naming)

namespace woad::c {

// Takes the diagnostics, and sets `ok` by them.
void conclude(woad_result& result, std::vector<Diagnostic> diagnostics);

template <typename T>
std::optional<T> take(Result<T> from, woad_result& result) {
  conclude(result, std::move(from.diagnostics));
  return std::move(from.value);
}

// The last step of a call, since the caller must free `*module`. `module` may be null.
void take_module(Result<Module> from, woad_result& result, woad_module** module);

// Thrown for a wrong argument. It becomes the result's one diagnostic.
struct BadArgument {
  const char* message;
};

// `work` fills the result. No exception gets past this.
template <typename Work>
woad_result* make_result(Work work) noexcept {
  try {
    auto result = std::make_unique<woad_result>();
    try {
      work(*result);
    } catch (const BadArgument& error) {
      conclude(*result, {{.code = "bad-option", .file = "woad", .message = error.message}});
    }
    return result.release();
  } catch (...) {
    return nullptr;
  }
}

}  // namespace woad::c
