// SPIR-V is read into IR, printed as WGSL, and checked as any other text.
#include "woad/lift.hpp"

#include "api/module.hpp"
#include "lift/read.hpp"
#include "wgsl/print.hpp"

namespace woad {
namespace {

// The rules of uniformity that Vulkan lacks and that WGSL lets a module turn off.
struct Filter {
  Code code;
  std::string_view rule;
  std::string_view operation;
};
constexpr std::array<Filter, 2> kFilters = {{
    {Code::kDerivativeUniformity, "derivative_uniformity", "a derivative, or a texture sample that takes one,"},
    {Code::kSubgroupUniformity, "subgroup_uniformity", "a subgroup operation"},
}};

const Diagnostic* find(const std::vector<Diagnostic>& findings, Code code) {
  const auto found = std::ranges::find(findings, name_of(code), &Diagnostic::code);
  return found == findings.end() ? nullptr : &*found;
}

// The directives for the filters that the checker's findings call for.
std::string find_filters(const std::vector<Diagnostic>& findings, Diagnostics& diagnostics) {
  std::string directives;
  for (const Filter& filter : kFilters) {
    const Diagnostic* const found = find(findings, filter.code);
    if (found == nullptr) continue;
    directives += woad::format("diagnostic(off, {});\n", filter.rule);
    diagnostics
        .report(Level::kWarning, {}, filter.code,
                "{} may be in non-uniform control flow, so the WGSL turns off the rule `{}`", filter.operation,
                filter.rule)
        .note({}, "in the WGSL, {}", found->message);
  }
  return directives;
}

}  // namespace

class Lifter {
 public:
  static Result<Module> lift(std::string_view binary, std::string_view file, const CheckOptions& options) {
    using enum lift::UniformLoads;
    Result<Module> plain = attempt(binary, kNone, file, options);
    if (find(plain.diagnostics, Code::kBarrierUniformity) == nullptr) return plain;
    for (const lift::UniformLoads loads : {kBesideBarriers, kBeforeBranches, kAtAnyIndex}) {
      if (Result<Module> result = attempt(binary, loads, file, options); result.value) return result;
    }
    return plain;
  }

 private:
  static Result<Module> attempt(std::string_view binary, lift::UniformLoads loads, std::string_view file,
                                const CheckOptions& options) {
    Diagnostics diagnostics;
    lift::Lifted lifted;
    lift::read(binary, loads, lifted, diagnostics);
    Result<Module> result;
    if (!diagnostics.has_errors()) result = check(wgsl::print(lifted.module), file, options, diagnostics);
    if (!diagnostics.findings().empty()) {
      const std::vector<Diagnostic> own = publish(Source(file, ""), diagnostics);
      result.diagnostics.insert(result.diagnostics.begin(), own.begin(), own.end());
    }
    if (!result.value) return result;
    // No one else has the module yet.
    auto& splits = std::const_pointer_cast<Module::Data>(result.value->data_)->split_samplers;
    for (const auto& [group, texture, sampler] : lifted.split_samplers) splits.push_back({group, texture, sampler});
    return result;
  }

  static Result<Module> check(const std::string& text, std::string_view file, const CheckOptions& options,
                              Diagnostics& diagnostics) {
    Result<Module> result = Module::check(text, file, options);
    std::string directives;
    // A second kind of finding may be hidden behind the limit on errors.
    for (size_t round = 0; round < kFilters.size() && !result.value; ++round) {
      const std::string more = find_filters(result.diagnostics, diagnostics);
      if (more.empty()) break;
      directives += more;
      result = Module::check(woad::format("{}\n{}", directives, text), file, options);
    }
    for (Diagnostic& finding : result.diagnostics) {
      if (finding.location) finding.notes.push_back({.message = "this is in the WGSL that the SPIR-V becomes"});
    }
    return result;
  }
};

Result<Module> lift_spirv(std::string_view binary, std::string_view file, const CheckOptions& options) {
  return Lifter::lift(binary, file, options);
}

}  // namespace woad
