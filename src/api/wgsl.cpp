// WGSL out. Each step takes a text in plain WGSL and gives another, which is checked before it is used.
#include "api/module.hpp"
#include "base/wording.hpp"
#include "lower/overrides.hpp"
#include "minify/minify.hpp"
#include "minify/specialize.hpp"

namespace woad {
namespace {

using minify::Program;
using syntax::DeclId;

void check_options(const PipelineOptions& pipeline, const WgslOptions& wgsl, Diagnostics& diagnostics) {
  const auto refuse = [&](bool is_asked, std::string_view what) {
    if (!is_asked) return;
    diagnostics.error({}, Code::kBadOption, "WGSL output cannot {}", what)
        .note({}, "that is up to the browser, or whatever else compiles it");
  };
  refuse(!pipeline.robustness, "turn robustness off");
  refuse(!pipeline.workgroup_init, "leave workgroup memory uninitialized");
  refuse(!pipeline.external_textures.empty(), "place the planes of an external texture");
  refuse(pipeline.depth_range_offset.has_value(), "clamp the depth to a range");
  if (!wgsl.minify && (wgsl.rename_public || wgsl.keep_layouts || !wgsl.keep.empty())) {
    diagnostics.error({}, Code::kBadOption, "the options say which names to keep or shorten, but not to minify");
  }
}

std::vector<DeclId> find_kept(const Program& program, const WgslOptions& wgsl, Diagnostics& diagnostics) {
  std::vector<DeclId> kept;
  for (const std::string& name : wgsl.keep) {
    kept.push_back(program.find_global(name));
    if (kept.back() != DeclId::kNone) continue;
    kept.pop_back();
    ClosestName closest(name);
    for (const DeclId id : program.tree.globals) {
      if (program[id].name != syntax::TokenId::kNone) closest.consider(program.name(id));
    }
    const Report report = diagnostics.error({}, Code::kBadOption, "there is no `{}` at module scope to keep", name);
    if (!closest.best().empty()) report.help("did you mean `{}`?", closest.best());
  }
  return kept;
}

// The places of `faults` are in a text that the author has not seen.
void report_first(const Diagnostics& faults, Code code, std::string_view context, Diagnostics& diagnostics) {
  const auto fault = std::ranges::find(faults.findings(), Level::kError, &Finding::level);
  if (fault != faults.findings().end()) diagnostics.error({}, code, "{}, {}", context, fault->message);
}

// Gives the values of the overrides that the options fix, and the errors that the pipeline would have with them.
std::vector<ir::ConstId> fix_overrides(const ir::Module& module, const lower::Directory& directory,
                                       const PipelineOptions& options, ir::Module& out, Diagnostics& diagnostics) {
  lower::Pipeline pipeline(module, directory, options);
  pipeline.leaves_open = true;
  pipeline.layout.splits_external = false;
  lower::Overrides overrides(module, out, pipeline, diagnostics);
  lower::create_pipeline(module, out, pipeline, overrides, diagnostics);
  std::vector<ir::ConstId> values;
  for (const ir::Override& item : module.overrides) values.push_back(overrides.evaluate(item.value));
  return values;
}

void add_entry_points(const Program& program, const PipelineOptions& options, std::vector<DeclId>& roots) {
  for (const DeclId id : program.tree.globals) {
    if (!program.is_entry_point(id)) continue;
    if (!options.entry_point || *options.entry_point == program.name(id)) roots.push_back(id);
  }
}

// Replaces `program` with one to which the options have been applied.
void specialize(std::unique_ptr<const Program>& program, const PipelineOptions& options, std::vector<DeclId> kept,
                minify::Specialization wanted, Diagnostics& diagnostics) {
  for (const Remap& remap : options.remaps) {
    wanted.remaps[pair_key(remap.from.group, remap.from.binding)] = {remap.to.group, remap.to.binding};
  }
  add_entry_points(*program, options, kept);
  if (options.entry_point) wanted.roots = kept;
  Diagnostics faults;
  auto result = std::make_unique<const Program>(minify::specialize(*program, wanted), faults);
  // An override's error counts only where an entry point reaches it, but a constant's counts anywhere.
  if (faults.has_errors() && wanted.roots.empty() && !kept.empty()) {
    wanted.roots = kept;
    faults = {};
    result = std::make_unique<const Program>(minify::specialize(*program, wanted), faults);
  }
  report_first(faults, Code::kOverrideEvaluation, "with these overrides as constants", diagnostics);
  program = std::move(result);
}

}  // namespace

Result<Wgsl> Module::to_wgsl(const PipelineOptions& pipeline, const WgslOptions& wgsl) const {
  Diagnostics diagnostics;
  const auto fail = [&] { return data_->conclude(diagnostics, Wgsl{}); };
  check_options(pipeline, wgsl, diagnostics);
  if (diagnostics.has_errors()) return fail();
  const bool specializes = pipeline.entry_point || !pipeline.overrides.empty() || !pipeline.remaps.empty();
  if (!specializes && !wgsl.minify) return data_->conclude(diagnostics, Wgsl{.code = data_->plain_wgsl()});

  Diagnostics faults;
  auto program = std::make_unique<const Program>(data_->plain_wgsl(), faults);
  report_first(faults, Code::kInternalError, "internal error: as one text", diagnostics);
  if (diagnostics.has_errors()) return fail();
  if (specializes) {
    ir::Module values(&data_->module);
    minify::Specialization wanted = {
        .overrides = fix_overrides(data_->module, data_->directory, pipeline, values, diagnostics),
        .constants = &values.constants};
    std::vector<DeclId> kept = find_kept(*program, wgsl, diagnostics);
    if (!diagnostics.has_errors()) specialize(program, pipeline, std::move(kept), std::move(wanted), diagnostics);
    if (diagnostics.has_errors()) return fail();
  }
  if (!wgsl.minify) return data_->conclude(diagnostics, Wgsl{.code = std::string(program->source.text())});

  const std::vector<DeclId> kept = find_kept(*program, wgsl, diagnostics);
  if (diagnostics.has_errors()) return fail();
  Wgsl result = minify::minify(*program, wgsl, kept);
  const Program checked(result.code, faults);
  report_first(faults, Code::kInternalError, "internal error: once minified", diagnostics);
  return data_->conclude(diagnostics, std::move(result));
}

}  // namespace woad
