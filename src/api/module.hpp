// What the members of Module share. They are in several files, so that a program links only the stages that it calls.
#pragma once

#include "api/publish.hpp"
#include "lower/directory.hpp"
#include "woad/woad.hpp"

namespace woad {

struct Module::Data {
  Data(std::string_view file, std::string_view text) : source(file, text) {}

  template <typename T>
  [[nodiscard]] Result<T> conclude(const Diagnostics& diagnostics, T value) const {
    return {diagnostics.has_errors() ? std::nullopt : std::optional(std::move(value)), publish(source, diagnostics)};
  }
  // Whether `out` now holds the pipeline.
  bool lower_for_spirv(const PipelineOptions& options, const SpirvOptions& spirv, ir::Module& out,
                       Diagnostics& diagnostics) const;

  Source source;
  ir::Module module;
  lower::Directory directory;
};

void check_options(const SpirvOptions& spirv, Diagnostics& diagnostics);

}  // namespace woad
