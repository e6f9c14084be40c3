// What the members of Module share. They are in several files, so that a program links only the stages that it calls.
#pragma once

#include "api/publish.hpp"
#include "link/text.hpp"
#include "lower/directory.hpp"
#include "lower/target.hpp"
#include "reflect/split_samplers.hpp"
#include "syntax/tree.hpp"
#include "text/input.hpp"
#include "woad/woad.hpp"

namespace woad {

struct Module::Data {
  Data(std::string_view file, std::string_view text) : source(file, text) {}
  explicit Data(const Source& root) : source(root) {}

  // Makes the module from a tree of its source.
  void check(const syntax::Tree& tree, const CheckOptions& options, Diagnostics& diagnostics);

  template <typename T>
  [[nodiscard]] Result<T> conclude(const Diagnostics& diagnostics, T value) const {
    return {diagnostics.has_errors() ? std::nullopt : std::optional(std::move(value)), publish(source, diagnostics)};
  }
  // These say whether `out` now holds the pipeline. The first fills in what `target` takes from the options.
  bool lower(const PipelineOptions& options, lower::Target target, bool leaves_open, ir::Module& out,
             Diagnostics& diagnostics) const;
  bool lower_for_spirv(const PipelineOptions& options, const SpirvOptions& spirv, ir::Module& out,
                       Diagnostics& diagnostics) const;
  // `print` is given a text::Input, and gives a Translation.
  template <typename Print>
  [[nodiscard]] Result<Translation> translate(const PipelineOptions& options, const lower::Target& target,
                                              Print print) const {
    Diagnostics diagnostics;
    ir::Module lowered(&module);
    Translation translation;
    if (lower(options, target, false, lowered, diagnostics)) {
      translation = print(text::Input{source, module, lowered, options, diagnostics});
    }
    return conclude(diagnostics, std::move(translation));
  }

  // The module as one text in plain WGSL.
  [[nodiscard]] std::string plain_wgsl() const {
    return linked != nullptr ? linked->join() : std::string(source.text());
  }

  Source source;
  std::shared_ptr<const link::Text> linked;  // Of a module in WESL.
  ir::Module module;
  lower::Directory directory;
  std::vector<reflect::SplitSampler> split_samplers;  // Of a module that was read from SPIR-V.
};

void check_options(const SpirvOptions& spirv, Diagnostics& diagnostics);

}  // namespace woad
