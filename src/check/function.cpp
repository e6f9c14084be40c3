// WGSL "Declaring a User-defined Function" and "Function Attributes for Entry Points".
#include <algorithm>

#include "check/attributes.hpp"
#include "ir/builtin_values.hpp"

namespace woad::check {
namespace {

constexpr uint32_t kFunctionAttrs = attr_set(Attr::kVertex, Attr::kFragment, Attr::kCompute, Attr::kDiagnostic,
                                             Attr::kMustUse, Attr::kSubgroupSize, Attr::kWorkgroupSize);

std::optional<ir::Stage> check_stage(Checker& c, const Attributes& attributes) {
  std::optional<ir::Stage> stage;
  for (const Attr kind : {Attr::kVertex, Attr::kFragment, Attr::kCompute}) {
    if (!attributes.has(kind)) continue;
    if (stage) c.error(attributes.span(kind), Code::kAttributeCombination, "a function can have only one stage");
    stage = static_cast<ir::Stage>(kind);
  }
  return stage;
}

// A const-expression is checked now, and an override-expression when the pipeline is made.
ValueId check_size(Checker& c, Operand size, bool is_subgroup) {
  size = require_integer(c, require_early(c, size, ir::ValueKind::kOverride, "a size"), "a size");
  if (!ir::is_constant(size.value)) return size.value;
  const int64_t value = c.module.constants.as_integer(ir::as_constant(size.value));
  if (value < 1 || (is_subgroup && !std::has_single_bit(static_cast<uint64_t>(value)))) {
    c.error(size.expr, Code::kBadSize, "the size must be {}, not {}", is_subgroup ? "a power of two" : "at least 1",
            value);
  }
  return size.value;
}

void check_compute_attributes(Checker& c, const Decl& decl, const Attributes& attributes, ir::EntryPoint& entry) {
  if (attributes.has(Attr::kSubgroupSize)) {
    c.require(ir::Extension::kSubgroupSizeControl, attributes.token(Attr::kSubgroupSize));
    entry.subgroup_size = check_size(c, check_value(c, attributes.arguments(Attr::kSubgroupSize)[0]), true);
  }
  if (!attributes.has(Attr::kWorkgroupSize)) {
    if (attributes.may_have(Attr::kWorkgroupSize)) return;
    c.error(decl.name, Code::kMissingWorkgroupSize, "a compute shader needs `@workgroup_size`")
        .guess(Span::at(attributes.span(Attr::kCompute).end), " @workgroup_size(64)",
               "say how many invocations a workgroup has");
    return;
  }
  const auto arguments = attributes.arguments(Attr::kWorkgroupSize);
  std::array<Operand, 3> sizes;
  TypeId type = TypeId::kI32;
  for (size_t i = 0; i < sizes.size(); ++i) {
    sizes[i] = i < arguments.size() ? check_value(c, arguments[i])
                                    : constant(c, arguments[0], c.module.constants.integer(TypeId::kAbstractInt, 1));
    if (sizes[i].type == TypeId::kU32) type = TypeId::kU32;
  }
  for (size_t i = 0; i < sizes.size(); ++i) entry.workgroup_size[i] = check_size(c, convert(c, sizes[i], type), false);
}

std::optional<ir::EntryPoint> check_function_attributes(Checker& c, const Decl& decl) {
  const Attributes attributes(c, decl, kFunctionAttrs, "a function");
  const std::optional<ir::Stage> stage = check_stage(c, attributes);
  c.facts.is_entry_point = stage.has_value();
  c.facts.may_be_entry_point = stage || attributes.may_have(Attr::kCompute);
  c.facts.must_use = attributes.has(Attr::kMustUse);
  if (c.facts.must_use && decl.type == ExprId::kNone && decl.damage != syntax::Damage::kSignature) {
    c.error(attributes.span(Attr::kMustUse), Code::kAttributeCombination,
            "`@must_use` needs a function that returns a value");
  }
  for (const Attr kind : {Attr::kWorkgroupSize, Attr::kSubgroupSize}) {
    if (!attributes.has(kind) || attributes.may_have(Attr::kCompute)) continue;
    const Report report = c.error(attributes.span(kind), Code::kAttributeCombination,
                                  "`@{}` is allowed only on a compute shader", c.text(attributes.token(kind)));
    if (!c.facts.may_be_entry_point) report.guess(Span::at(attributes.span(kind).begin), "@compute ", "make it one");
    c.facts.may_be_entry_point = true;
  }
  if (!stage) return std::nullopt;
  ir::EntryPoint entry = {.stage = *stage};
  if (stage == ir::Stage::kCompute) check_compute_attributes(c, decl, attributes, entry);
  return entry;
}

ir::Io check_io(Checker& c, Range<syntax::Attribute> list, TypeId type) {
  if (list.empty()) return {};
  const ir::Io io =
      Attributes(c, list, c.facts.may_be_entry_point ? kIoAttrs : 0,
                 c.facts.may_be_entry_point ? "a parameter or result" : "a function that is not an entry point")
          .io(type);
  // One such error is enough for a function that lacks its stage.
  c.facts.may_be_entry_point = true;
  return io;
}

void check_signature(Checker& c, const Decl& decl, std::optional<ir::EntryPoint>& entry) {
  if (decl.members.count > limits::kParameters) {
    c.error(decl.name, Code::kPastLimit, "this function has more parameters than the limit of {}", limits::kParameters);
  }
  for (const DeclId id : c.tree[decl.members]) {
    const Decl& parameter = c.tree[id];
    TypeId type = check_type(c, parameter.type);
    if (!c[type].is_constructible() && !ir::is_pointer(type) && !c[type].is_handle()) {
      type = c.error(parameter.type, Code::kBadDeclaredType, "{} cannot be the type of a parameter",
                     quote(c, type, parameter.type))
                 .help("take a pointer to it, as in `ptr<storage, T, read_write>`");
    } else if (ir::is_pointer(type)) {
      c.function.effects |= ir::kSharesPointers;
      if (ir::space_of(type) > Space::kPrivate) {
        c.require(ir::Feature::kUnrestrictedPointers, parameter.type, "a pointer parameter in this address space");
      }
    }
    const ir::Io io = check_io(c, parameter.attributes, type);
    const bool is_wrong_builtin = io.is_builtin() && ir::builtin_value_info(io.builtin).type != type;
    c.entities[id].type = is_wrong_builtin && io.builtin != ir::BuiltinValue::kClipDistances ? TypeId::kError : type;
    if (entry) entry->parameters.push_back(io);
  }
  TypeId& result = c.function.result;
  if (decl.damage == syntax::Damage::kSignature) result = TypeId::kError;
  if (decl.type == ExprId::kNone) return;
  result = check_type(c, decl.type);
  if (!c[result].is_constructible()) {
    result = c.error(decl.type, Code::kBadDeclaredType, "a function cannot return {}", quote(c, result, decl.type));
  }
  const ir::Io io = check_io(c, decl.result_attributes, result);
  if (entry) entry->result = io;
}

bool takes_faulty_struct(const Checker& c, const Decl& decl) {
  const auto parameters = c.tree[decl.members];
  return std::any_of(parameters.begin(), parameters.end(), [&](DeclId id) {
    return c.entities[id].type == TypeId::kError || c.faulty_structs.find(raw(c.entities[id].type));
  });
}

void check_body(Checker& c, const Decl& decl) {
  c.function.body.first = size32(c.module.code.insts);
  for (const DeclId id : c.tree[decl.members]) {
    const TokenId name = c.tree[id].name;
    c.entities[id].value = c.emit(name, Op::kParameter, c.entities[id].type, {}, raw(c.tree[name].name()));
  }
  const bool reaches_end = (check_block(c, decl.body) & kNext) != 0;
  if (reaches_end && decl.type != ExprId::kNone && c.function.result != TypeId::kError && !c.is_damaged) {
    c.error(decl.name, Code::kMissingReturn, "`{}` can reach its end without returning a value", c.text(decl.name))
        .help("every path needs a `return` with {}; an `if` without `else`, or a `for` or `while`, may be skipped",
              quote(c, c.function.result, decl.type));
  }
  c.function.body.count = size32(c.module.code.insts) - c.function.body.first;
}

}  // namespace

void check_function(Checker& c, DeclId id) {
  const Decl& decl = c.tree[id];
  c.function = {
      .name = c.tree[decl.name].name(), .parameter_count = decl.members.count, .position = c.position(decl.name)};
  c.facts = {};
  c.is_damaged = decl.damage != syntax::Damage::kNone;
  const Filters outer = c.filters;
  std::optional<ir::EntryPoint> entry = check_function_attributes(c, decl);
  const uint32_t earlier_errors = c.diagnostics.error_count();
  check_signature(c, decl, entry);
  const bool is_sound = c.diagnostics.error_count() == earlier_errors && decl.damage != syntax::Damage::kSignature;
  check_body(c, decl);
  if (c.is_damaged || decl.members.count > limits::kParameters ||
      (entry && (!is_sound || takes_faulty_struct(c, decl)))) {
    c.function.effects |= ir::kIsIncomplete;
  }
  c.filters = outer;

  const ir::FunctionId function = c.module.functions.add(c.function);
  c.function_facts.add(c.facts);
  if (decl.damage != syntax::Damage::kSignature) c.entities[id] = {.type = c.function.result, .function = function};
  if (!entry) return;
  entry->function = function;
  if (is_sound) check_inputs_and_outputs(c, decl, *entry);
  check_stage_restrictions(c, decl, entry->stage);
  c.module.entry_points.push_back(std::move(*entry));
}

}  // namespace woad::check
