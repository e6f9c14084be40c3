// WGSL "Directives" and "Extensions".
#include "check/features.hpp"

#include <algorithm>

#include "base/wording.hpp"
#include "check/attributes.hpp"

namespace woad::check {
namespace {

uint32_t parse_names(const NameList& list, std::span<const std::string_view> known, std::string_view what,
                     Diagnostics& diagnostics) {
  if (!list) return UINT32_MAX;
  uint32_t set = 0;
  for (const std::string& name : *list) {
    if (const auto index = ir::parse_enum<uint32_t>(known, name)) {
      set |= 1U << *index;
    } else {
      // WebGPU names the device features `shader-f16`, `clip-distances` and so on.
      std::string meant = name.substr(name.starts_with("shader-") ? std::string_view("shader-").size() : 0);
      std::replace(meant.begin(), meant.end(), '-', '_');
      if (!ir::parse_enum<uint32_t>(known, meant)) meant = closest_name(meant, known);
      const Report report =
          diagnostics.report(Level::kWarning, {}, Code::kUnknownAllowedName,
                             "the list of allowed {}s has `{}`, which woad does not know", what, name);
      if (meant.empty()) {
        report.note({}, "it knows {}", quote_list(known));
      } else {
        report.help("did you mean `{}`?", meant);
      }
    }
  }
  return set;
}

// Says so if the name belongs in the other directive.
bool is_misdirected(Checker& c, TokenId word, std::span<const std::string_view> others, std::string_view keyword) {
  if (!ir::parse_enum<uint32_t>(others, c.text(word))) return false;
  c.error(word, Code::kUnknownExtension, "`{}` belongs after `{}`", c.text(word), keyword);
  return true;
}

void check_enable(Checker& c, TokenId word) {
  if (is_misdirected(c, word, ir::kFeatureNames, "requires")) return;
  auto extension = check_word<ir::Extension>(c, word, ir::kExtensionNames, Code::kUnknownExtension, "an extension");
  if (extension && !c.allowed.has(*extension)) {
    c.error(word, Code::kUnavailableFeature, "`{}` is not among the allowed extensions", c.text(word))
        .help("the device must be created with the matching feature");
  }
  // Uses of what was likely meant are no further errors.
  if (!extension) {
    extension = ir::parse_enum<ir::Extension>(ir::kExtensionNames, closest_name(c.text(word), ir::kExtensionNames));
  }
  if (extension) c.extensions |= 1U << raw(*extension);
}

void check_requires(Checker& c, TokenId word) {
  if (is_misdirected(c, word, ir::kExtensionNames, "enable")) return;
  if (const auto feature =
          check_word<ir::Feature>(c, word, ir::kFeatureNames, Code::kUnknownExtension, "a language feature")) {
    c.require(*feature, word, "this module");
    c.module.requirements |= 1U << raw(*feature);
  }
}

// A name after `enable` or `requires`.
struct Directive {
  Directive(ir::Extension extension) : is_extension(true), index(raw(extension)) {}
  Directive(ir::Feature feature) : is_extension(false), index(raw(feature)) {}
  [[nodiscard]] bool is_in(uint32_t extensions, uint32_t features) const {
    return ((is_extension ? extensions : features) >> index & 1) != 0;
  }

  bool is_extension;
  uint32_t index;
};

Directive directive_for(Extra extra) {
  switch (extra) {
    case Extra::kSubgroupMatrix: return ir::Extension::kSubgroupMatrix;
    case Extra::kWideAtomics: return ir::Extension::kWideAtomics;
    case Extra::kTexelBuffers: return ir::Feature::kTexelBuffers;
    case Extra::kBindingArrays: return ir::Feature::kBindingArrays;
    default: return ir::Feature::kPrint;
  }
}

Report report_missing_directive(Checker& c, Directive missing, TokenId use, std::string_view what) {
  const std::string directive = missing.is_extension ? woad::format("enable {};", ir::kExtensionNames[missing.index])
                                                     : woad::format("requires {};", ir::kFeatureNames[missing.index]);
  const Report report = c.error(use, missing.is_extension ? Code::kMissingEnable : Code::kMissingRequires,
                                "`{}` needs `{}`", what, directive);
  if (!missing.is_in(c.allowed.extensions, c.allowed.features)) {
    return report.note({}, "that {} is not among those allowed",
                       missing.is_extension ? "extension" : "language feature");
  }
  const bool has_crlf = c.source.text().find("\r\n") != std::string_view::npos;
  return report.fix(Span::at(c.tree.top), directive + (has_crlf ? "\r\n" : "\n"),
                    woad::format("add `{}` at the top of the file", directive));
}

}  // namespace

Allowed allow(const NameList& extensions, const NameList& features, Diagnostics& diagnostics) {
  return {parse_names(extensions, ir::kExtensionNames, "extension", diagnostics),
          parse_names(features, ir::kFeatureNames, "language feature", diagnostics)};
}

void check_directives(Checker& c) {
  for (const syntax::Directive& directive : c.tree.directives) {
    const TokenKind keyword = c.tree[directive.keyword].kind;
    if (keyword == TokenKind::kDiagnostic) continue;
    for (const TokenId word : c.tree[directive.words]) {
      (keyword == TokenKind::kEnable ? check_enable : check_requires)(c, word);
    }
  }
  c.module.enables = c.extensions;
  if (c.enables(ir::Extension::kSubgroupSizeControl) || c.enables(ir::Extension::kSubgroupMatrix)) {
    c.extensions |= 1U << raw(ir::Extension::kSubgroups);
  }
  // An extension may add a rule.
  DiagnosticFilters filters;
  for (const syntax::Directive& directive : c.tree.directives) {
    if (c.tree[directive.keyword].kind == TokenKind::kDiagnostic) filters.add(c, directive.words, true);
  }
}

bool is_asked_for(Extra extra, uint32_t extensions, uint32_t features) {
  return directive_for(extra).is_in(extensions, features);
}

bool Checker::has(Extra extra) const { return is_asked_for(extra, extensions, module.requirements); }

void Checker::report_missing(ir::Extension extension, TokenId use) {
  report_missing_directive(*this, extension, use, text(use));
  extensions |= 1U << raw(extension);
}

Report Checker::report_missing(Extra extra, TokenId use, std::string_view what) {
  const uint32_t bit = 1U << raw(extra);
  if ((std::exchange(missing_extras, missing_extras | bit) & bit) != 0) return {};
  return report_missing_directive(*this, directive_for(extra), use, what)
      .note({}, "this is not standard WGSL, so a browser may refuse it");
}

Report Checker::report_missing(ir::Feature feature, Span use, std::string_view what) {
  return diagnostics.error(
      use, Code::kUnavailableFeature, "{} needs the language feature `{}`, which is not among those allowed",
      what.empty() ? woad::format("`{}`", source.text(use)) : std::string(what), ir::kFeatureNames[raw(feature)]);
}

}  // namespace woad::check
