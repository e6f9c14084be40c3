// WGSL "Function Calls": what the callee is, and calls of the author's functions.
#include "base/wording.hpp"
#include "check/explain.hpp"

namespace woad::check {
namespace {

using Kind = Predeclared::Kind;

// WGSL "Conversion Rank": a pointer to a buffer may be passed as one to a smaller, or a runtime-sized, buffer.
bool passes_as_buffer(const Checker& c, TypeId argument, TypeId parameter) {
  if (!ir::is_pointer(argument) || ir::with_store_type(argument, ir::store_type(parameter)) != parameter) return false;
  const ir::Type& from = c[ir::store_type(argument)];
  const ir::Type& to = c[ir::store_type(parameter)];
  if (from.kind != TypeKind::kBuffer || to.kind != TypeKind::kBuffer) return false;
  return to.has(ir::kRuntimeSized) ||
         (from.has_creation_fixed_size() && to.has_creation_fixed_size() && to.size < from.size);
}

Operand call_function(Checker& c, ExprId call, DeclId id, std::span<Operand> arguments) {
  const Expr& callee = c.tree[c.tree[call].left];
  const std::string_view name = c.text(callee.token);
  const auto parameters = c.tree[c.tree[id].members];
  const ir::FunctionId function = c.entities[id].function;
  const FunctionFacts& facts = c.function_facts[function];
  if (!callee.arguments().empty()) {
    return c.error(callee.token, Code::kTemplateArguments, "`{}` takes no template arguments", name);
  }
  if (facts.is_entry_point) {
    return c.error(callee.token, Code::kCalledEntryPoint, "`{}` is an entry point, so it cannot be called", name)
        .help("move what both need into a function of its own");
  }
  if (arguments.size() != parameters.size()) {
    return c
        .error(call, Code::kArgumentCount, "`{}` takes {}, not {}", name, count_of(parameters.size(), "argument"),
               arguments.size())
        .note(c.span(c.tree[id].name), "it is declared here");
  }
  for (size_t i = 0; i < arguments.size(); ++i) {
    const TypeId type = c.entities[parameters[i]].type;
    if (ir::is_pointer(type)) c.function.effects |= ir::kSharesPointers;
    if (arguments[i].type != type && passes_as_buffer(c, arguments[i].type, type)) continue;
    arguments[i] = convert(c, arguments[i], type, c.tree[parameters[i]].type);
  }
  if (!all_ok(arguments) || c.entities[id].type == TypeId::kError) return {};

  for (size_t stage = 0; stage < facts.forbidden.size(); ++stage) {
    const Restriction& inherited = facts.forbidden[stage];
    c.forbid(1U << stage, {inherited.cause, inherited.is_variable, callee.token});
  }
  c.function.effects |= c.module.functions[function].effects & ir::kCalleeEffects;
  return apply(c, call, Op::kCall, c.entities[id].type, arguments, raw(function));
}

struct Callee {
  enum class Role : uint8_t { kWrong, kFunction, kBuiltin, kConstructor, kInferredConstructor };
  Role role = Role::kWrong;
  uint32_t value = 0;            // The DeclId or Op.
  TypeId type = TypeId::kError;  // What is constructed, or a builtin's template argument.
};

Callee check_builtin_callee(Checker& c, const Expr& name, Op op) {
  // These read their own template arguments.
  if (ir::info(op).has(ir::kSubgroupMatrix)) return {Callee::Role::kBuiltin, raw(op)};
  const bool takes_type = op == Op::kBitcast || op == Op::kBufferView || op == Op::kBufferArrayView;
  if (name.arguments().count != (takes_type ? 1 : 0)) {
    c.error(name.token, Code::kTemplateArguments, "`{}` takes {}", c.text(name.token),
            takes_type ? "one template argument: the type to give" : "no template arguments");
    return {};
  }
  const TypeId type = takes_type ? check_type(c, c.tree[name.arguments()][0]) : TypeId::kVoid;
  return type == TypeId::kError ? Callee{} : Callee{Callee::Role::kBuiltin, raw(op), type};
}

Callee check_callee(Checker& c, ExprId id) {
  const Expr& name = c.tree[id];
  bool is_type = false;
  if (const DeclId decl = c.resolution.targets[id]; decl != DeclId::kNone) {
    if (c.tree[decl].kind == DeclKind::kFunction) {
      return c.entities[decl].function == ir::FunctionId::kNone ? Callee{} : Callee{Callee::Role::kFunction, raw(decl)};
    }
    is_type = c.tree[decl].kind == DeclKind::kStruct || c.tree[decl].kind == DeclKind::kAlias;
  } else {
    const Predeclared& found = c.look_up(c.tree[name.token].name());
    if (found.kind == Kind::kFunction) return check_builtin_callee(c, name, static_cast<Op>(found.value));
    if ((found.kind == Kind::kShape || found.kind == Kind::kArray) && name.arguments().empty()) {
      return {Callee::Role::kInferredConstructor, 0, found.kind == Kind::kShape ? TypeId{found.value} : TypeId::kVoid};
    }
    is_type = found.names_type();
  }
  const TypeId type = is_type ? check_type(c, id) : report_misused_name(c, id, Role::kFunction);
  return type == TypeId::kError ? Callee{} : Callee{Callee::Role::kConstructor, 0, type};
}

Operand apply_callee(Checker& c, ExprId call, const Callee& callee, std::span<Operand> arguments) {
  switch (callee.role) {
    case Callee::Role::kWrong: break;
    case Callee::Role::kFunction: return call_function(c, call, DeclId{callee.value}, arguments);
    case Callee::Role::kBuiltin:
      return check_builtin_call(c, call, static_cast<Op>(callee.value), callee.type, arguments);
    case Callee::Role::kConstructor: return check_constructor(c, call, callee.type, arguments);
    case Callee::Role::kInferredConstructor: return check_inferred_constructor(c, call, callee.type, arguments);
  }
  return {};
}

// A call that failed might have written anything through its pointers, which the analyses must not hold against them.
Operand forget_pointees(Checker& c, ExprId call, std::span<const Operand> arguments) {
  for (const Operand& argument : arguments) {
    if (ir::is_pointer(argument.type) && ir::space_of(argument.type) == Space::kFunction) {
      c.emit(call, Op::kStore, TypeId::kVoid, {argument.value, ValueId::kNone});
    }
  }
  return {};
}

bool must_use(const Checker& c, const Callee& callee) {
  if (callee.role != Callee::Role::kFunction) {
    return callee.role != Callee::Role::kBuiltin || !ir::info(static_cast<Op>(callee.value)).has(ir::kAtomic);
  }
  return c.function_facts[c.entities[DeclId{callee.value}].function].must_use;
}

}  // namespace

Operand check_call(Checker& c, ExprId id, bool is_statement) {
  const Expr& call = c.tree[id];
  if (call.arguments().count > limits::kArguments) {
    return c.error(call.left, Code::kPastLimit, "this call has more arguments than the limit of {}",
                   limits::kArguments);
  }
  const Callee callee = check_callee(c, call.left);
  ScratchList<Operand> arguments(c.operand_stack);
  for (const ExprId argument : c.tree[call.arguments()]) arguments.add(check_value(c, argument));

  const Operand result = all_ok(arguments.items()) ? apply_callee(c, id, callee, arguments.items()) : Operand{};
  if (!result.ok()) return forget_pointees(c, id, arguments.items());
  const TokenId name = c.tree[call.left].token;
  if (result.type == TypeId::kVoid) {
    return is_statement ? result : c.error(id, Code::kNoValue, "`{}` does not return a value", c.text(name));
  }
  if (is_statement && must_use(c, callee)) {
    c.error(name, Code::kUnusedResult, "the result of `{}` must be used", c.text(name))
        .guess(Span::at(c.position(name)), "_ = ", "assign it to something; `_` drops it on purpose");
  }
  return result;
}

}  // namespace woad::check
