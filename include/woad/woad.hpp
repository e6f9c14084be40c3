// woad compiles WGSL. Check a module once, then make any number of pipelines from it, on any thread.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "woad/diagnostic.hpp"

namespace woad {

// `value` is absent exactly when `diagnostics` holds an error.
template <typename T>
struct Result {
  std::optional<T> value;
  std::vector<Diagnostic> diagnostics;
};

// What a module may use, as on a WebGPU device. An absent list allows all that woad has.
struct Features {
  std::optional<std::vector<std::string>> enables;            // Names for `enable`, such as "f16".
  std::optional<std::vector<std::string>> language_features;  // As in `navigator.gpu.wgslLanguageFeatures`.
};

struct Override {
  std::string key;   // The override's name, or its `@id` in decimal.
  double value = 0;  // Converted to the override's type as WebGPU does; 0 is false.
};

struct PipelineOptions {
  std::optional<std::string> entry_point;  // Absent: all of them.
  std::vector<Override> overrides;
  bool robustness = true;      // Bounds checks and loop termination. Turn off only for trusted shaders.
  bool workgroup_init = true;  // Zeroed workgroup memory. Turn off only for trusted shaders.
};

enum class SpirvVersion : uint8_t { k1_3 = 3, k1_4, k1_5, k1_6 };

struct SpirvOptions {
  SpirvVersion version = SpirvVersion::k1_3;
  bool vulkan_memory_model = false;
  bool strip = false;  // Leave out source names.
};

// A checked WGSL module. It is immutable, and cheap to copy.
class Module {
 public:
  // `source` is UTF-8 and is copied. `file` only labels diagnostics.
  static Result<Module> check(std::string_view source, std::string_view file, const Features& features = {});

  // The errors that creating this pipeline would give, without making its code.
  [[nodiscard]] std::vector<Diagnostic> check_pipeline(const PipelineOptions& pipeline) const;
  [[nodiscard]] Result<std::vector<uint32_t>> to_spirv(const PipelineOptions& pipeline,
                                                       const SpirvOptions& spirv) const;

  // The compiler's own form of the module, for people to read. Its syntax is not stable.
  [[nodiscard]] std::string checked_ir() const;
  [[nodiscard]] Result<std::string> lowered_ir(const PipelineOptions& pipeline, const SpirvOptions& spirv) const;

 private:
  struct Data;
  explicit Module(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

// The longest source that `Module::check` takes, in bytes.
size_t max_source_size();

std::string_view version();

}  // namespace woad
