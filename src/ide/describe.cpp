#include "ide/describe.hpp"

#include "base/format.hpp"

namespace woad::ide {

using enum TokenKind;

namespace {

std::string spell_scalar(const ir::Constants& constants, ir::ConstId id) {
  const ir::Scalar scalar = ir::scalar_of(constants.type(id));
  if (scalar == ir::Scalar::kBool) return constants.as_bool(id) ? "true" : "false";
  if (ir::is_integer(scalar)) return woad::format("{}", constants.as_integer(id));
  const double value = constants.as_float(id);
  const std::string text =
      ir::is_abstract(scalar) ? woad::format("{}", value) : woad::format("{}", static_cast<float>(value));
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

void append_constant(const ir::Module& module, ir::ConstId id, std::string& text) {
  constexpr size_t kLongest = 240;
  const ir::Constant& constant = module.constants[id];
  const ir::Type& type = module.types[constant.type];
  if (constant.form == ir::Constant::Form::kScalar) return void(text += spell_scalar(module.constants, id));
  // An abstract type has no name, but can be inferred.
  const std::string name = module.spell_as_source(constant.type);
  text.append(name, 0, type.has(ir::kAbstract) ? name.find('<') : name.size()).append("(");
  const bool is_splat = constant.form == ir::Constant::Form::kSplat && ir::is_vector(constant.type);
  const uint32_t count = is_splat ? 1 : constant.is_zero && !type.has(ir::kAbstract) ? 0 : type.count;
  for (uint32_t i = 0; i < count; ++i) {
    if (i != 0) text += ", ";
    if (text.size() > kLongest) {
      text += "...";
      break;
    }
    append_constant(module, module.constants.element(id, i), text);
  }
  text += ')';
}

std::string written_type(const Target& target) {
  const syntax::Decl* const node = target.node();
  if (node == nullptr || node->type == ExprId::kNone) return "";
  return target.document->text.spell(target.document->tree.span(node->type));
}

}  // namespace

std::string spell_type(const Checked& checked, ir::TypeId type) {
  return type == ir::TypeId::kError || type == ir::TypeId::kVoid ? "" : checked.module.spell_as_source(type);
}

std::string spell_constant(const ir::Module& module, ir::ConstId id) {
  std::string text;
  append_constant(module, id, text);
  return text;
}

std::string type_of(const Checked& checked, const Target& target) {
  const std::string written = written_type(target);
  return written.empty() ? spell_type(checked, checked.type(checked.declaration(*target.document, target->name)))
                         : written;
}

Signature signature_of(const Target& target) {
  const Document& document = *target.document;
  Signature signature = {.name = std::string(target.name()), .result = written_type(target)};
  const bool is_active = document.conditions.is_active(target->name);
  for (const DeclarationId id : document.parts(target.id)) {
    const Target part = {&document, id};
    if (is_active && !document.conditions.is_active(part->name)) continue;
    signature.parameters.push_back({std::string(part.name()), written_type(part)});
  }
  return signature;
}

CallSignature spell_signature(const Signature& signature, std::string_view prefix) {
  CallSignature spelled = {.label = woad::format("{}{}(", prefix, signature.name),
                           .documentation = signature.variables};
  std::string& label = spelled.label;
  for (const Parameter& parameter : signature.parameters) {
    if (!spelled.parameters.empty()) label += ", ";
    const uint32_t begin = size32(label);
    label.append(parameter.name).append(parameter.type.empty() ? "" : ": ").append(parameter.type);
    spelled.parameters.push_back({begin, size32(label)});
  }
  label.append(signature.result.empty() ? ")" : ") -> ").append(signature.result);
  return spelled;
}

std::string detail_of(const Checked& checked, const Target& target) {
  if (target->kind == NameKind::kStruct) return "";
  if (target->kind != NameKind::kFunction) return type_of(checked, target);
  Signature signature = signature_of(target);
  signature.name = "fn";
  return spell_signature(signature, "").label;
}

std::string documentation_of(const Target& target) {
  const Text& text = target.document->text;
  const TokenId lead = target.document->lead(*target);
  std::string comment;
  for (TokenId token = text.attributes_start(lead); token <= lead && comment.empty(); ++token) {
    comment = text.comment_above(token);
  }
  return comment.empty() && target->kind != NameKind::kFunction
             ? text.comment_after(target.document->last_token(*target))
             : comment;
}

Span extent_of(const Target& target) {
  const Text& text = target.document->text;
  return {text.span(text.attributes_start(target.document->lead(*target))).begin,
          text.span(target.document->last_token(*target)).end};
}

}  // namespace woad::ide
