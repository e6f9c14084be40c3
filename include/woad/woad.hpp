// woad compiles WGSL. Check a module once, then reflect it and make any number of pipelines from it, on any thread.
// docs/library.md is the guide. The only exception is std::bad_alloc.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "woad/diagnostic.hpp"
#include "woad/export.h"
#include "woad/options.hpp"
#include "woad/reflection.hpp"
#include "woad/result.hpp"
#include "woad/translation.hpp"
#include "woad/wgsl.hpp"

namespace woad {

// A checked WGSL module. It is immutable, and cheap to copy.
class Module {
 public:
  // `source` is UTF-8, with or without a byte order mark, and is copied. `file` only labels diagnostics.
  WOAD_API static Result<Module> check(std::string_view source, std::string_view file,
                                       const CheckOptions& options = {});

  // The errors that creating this pipeline would give, without making its code.
  [[nodiscard]] WOAD_API std::vector<Diagnostic> check_pipeline(const PipelineOptions& pipeline) const;
  [[nodiscard]] WOAD_API Result<std::vector<uint32_t>> to_spirv(const PipelineOptions& pipeline = {},
                                                                const SpirvOptions& spirv = {}) const;
  [[nodiscard]] WOAD_API Result<Translation> to_msl(const PipelineOptions& pipeline = {},
                                                    const MslOptions& msl = {}) const;
  [[nodiscard]] WOAD_API Result<Translation> to_hlsl(const PipelineOptions& pipeline = {},
                                                     const HlslOptions& hlsl = {}) const;
  // A GLSL file has one entry point, so the pipeline must name it unless the module has no other.
  [[nodiscard]] WOAD_API Result<Translation> to_glsl(const PipelineOptions& pipeline = {},
                                                     const GlslOptions& glsl = {}) const;
  // One module of plain WGSL, for a browser.
  [[nodiscard]] WOAD_API Result<Wgsl> to_wgsl(const PipelineOptions& pipeline = {}, const WgslOptions& wgsl = {}) const;
  // Describes what `to_spirv` makes with the same options. Overrides may lack values.
  [[nodiscard]] WOAD_API Result<Reflection> reflect(const PipelineOptions& pipeline = {},
                                                    const SpirvOptions& spirv = {}) const;

  // The compiler's own form of the module, for people to read. Its syntax is not stable.
  [[nodiscard]] WOAD_API std::string checked_ir() const;
  [[nodiscard]] WOAD_API Result<std::string> lowered_ir(const PipelineOptions& pipeline = {},
                                                        const SpirvOptions& spirv = {}) const;

 private:
  friend class Lifter;
  friend class Project;
  struct Data;
  explicit Module(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

// The longest source that `Module::check` takes, in bytes.
WOAD_API size_t max_source_size();

// Such as "0.1.0".
WOAD_API std::string_view version();

}  // namespace woad
