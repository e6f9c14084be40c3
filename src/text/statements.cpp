// Functions and their statements.
#include "text/printer.hpp"

namespace woad::text {
namespace {

bool ends_block(Op op) { return ir::divides_construct(op) || ir::closes_construct(op); }

}  // namespace

void Printer::function(FunctionId id, const ir::EntryPoint* entry) {
  const ir::Function& function = module.functions[id];
  function_ = id;
  entry_point = entry;
  body_ = module.body(function);
  first_ = function.body.first;
  position_ = function.position;
  plan_.begin(function);
  for (uint32_t i = 0; i < body_.size(); ++i) {
    if (body_[i].op == Op::kStore || ir::is_builtin_function(body_[i].op)) plan_.notes[i].demands = demands(body_[i]);
  }
  plan_.make();

  function_name(id);
  const uint32_t outer = names.open_scope();
  locals_.assign(body_.size(), {});
  for (uint32_t i = 0; i < function.parameter_count; ++i) locals_[i] = names.local(suggest_name(body_[i]));
  if (!out.empty()) out << '\n';
  depth_ = 1;
  begin_function(id, entry);
  block(function.parameter_count);
  names.close_scope(outer);
  out << "}\n";
}

uint32_t Printer::next_statement(uint32_t at) const {
  while (at < body_.size() && plan_.notes[at].placement != Placement::kStatement) ++at;
  return at;
}

uint32_t Printer::block(uint32_t at) {
  for (at = next_statement(at); at < body_.size() && !ends_block(body_[at].op);
       at = next_statement(statement(at) + 1)) {
    position_ = body_[at].position;
  }
  return at;
}

uint32_t Printer::scope(uint32_t at) {
  const uint32_t outer = names.open_scope();
  ++depth_;
  at = block(at);
  --depth_;
  names.close_scope(outer);
  return at;
}

// The name of a variable, or else one that says where the value comes from.
std::string_view Printer::suggest_name(const Inst& inst) {
  switch (inst.op) {
    case Op::kParameter:
    case Op::kVar:
    case Op::kCopy:
      if (inst.detail != kNoIndex) return module.names[NameId{inst.detail}];
      return inst.op == Op::kParameter && inst.type == TypeId::kU32 ? "index" : "value";
    case Op::kCall: return "result";
    case Op::kMin: return inst.type == TypeId::kU32 ? "index" : "value";
    case Op::kAdd: return "sum";
    case Op::kSubtract: return is_one(operands(inst)[1]) ? "last" : "difference";
    case Op::kMultiply: return "product";
    case Op::kDivide: return "quotient";
    case Op::kArrayLength: return "count";
    case Op::kTextureDimensions: return "size";
    case Op::kLoad: {
      const auto [whole, index] = last_step(operands(inst)[0]);
      return (*this)[whole].kind == TypeKind::kStruct ? module.names[module.types.members(whole)[index].name]
                                                      : "loaded";
    }
    default: return inst.type == TypeId::kBool ? "condition" : "value";
  }
}

// `Type name`
void Printer::declaration(uint32_t at) {
  locals_[at] = names.local(suggest_name(body_[at]));
  out << type(ir::store_type(body_[at].type)) << ' ' << locals_[at];
}

// `Type name = value`, or only the assignment if the name is declared already.
void Printer::definition(uint32_t at) {
  const Inst& inst = body_[at];
  const bool is_hoisted = plan_.notes[at].is_hoisted;
  const bool has_operand = inst.op == Op::kVar || inst.op == Op::kCopy;
  is_hoisted ? void(out << locals_[at]) : declaration(at);
  if (has_operand && inst.operand_count == 0) return;
  out << " = ";
  // It must not be taken for a name within its own value.
  const std::string_view name = std::exchange(locals_[at], {});
  const ValueId value = has_operand ? operands(inst)[0] : ir::make_value(ir::ValueKind::kInst, first_ + at);
  is_hoisted ? expression(value) : initializer(value);
  locals_[at] = name;
}

// One that can also stand in the head of a `for`.
void Printer::simple_statement(const Inst& inst) {
  if (inst.op != Op::kStore) return expression(inst);
  const auto values = operands(inst);
  ir::is_inst(root(values[0])) ? assign(values[0], values[1]) : store(values[0], values[1]);
}

uint32_t Printer::statement(uint32_t at) {
  const Inst& inst = body_[at];
  const Plan::Note& note = plan_.notes[at];
  if (is_past_limit()) return size32(body_) - 1;
  switch (inst.op) {
    case Op::kIf: return if_statement(at);
    case Op::kSwitch: return switch_statement(at);
    case Op::kLoop: return loop_statement(at);
    case Op::kWhile:
    case Op::kBreakIf:
      begin_line() << "if (";
      inst.op == Op::kWhile ? negated(operands(inst)[0]) : expression(operands(inst)[0]);
      out << ") break";
      break;
    case Op::kBreak: begin_line() << "break"; break;
    case Op::kContinue: continue_statement(); break;
    case Op::kKill: begin_line() << "discard"; break;
    case Op::kReturn: {
      const std::string_view result = entry_point != nullptr ? entry_result() : "";
      if (inst.operand_count == 0 && result.empty() && next_statement(at + 1) == body_.size()) return at;
      begin_line() << "return" << (inst.operand_count != 0 || !result.empty() ? " " : "") << result;
      if (inst.operand_count != 0) expression(operands(inst)[0]);
      break;
    }
    default:
      if ((note.demands & kOwnStatements) != 0) {
        if (note.uses != 0 && !note.is_hoisted) {
          begin_line();
          declaration(at);
          out << ";\n";
        }
        statements(inst, locals_[at]);
        return at;
      }
      if (inst.op == Op::kVar && inst.operand_count == 0 && note.is_hoisted) return at;
      begin_line();
      note.uses != 0 || inst.op == Op::kVar ? definition(at) : simple_statement(inst);
  }
  out << ";\n";
  return at;
}

// A chain of `else if` is a loop, and not recursion.
uint32_t Printer::if_statement(uint32_t at) {
  begin_line();
  for (uint32_t last = kNoIndex;;) {
    const ValueId condition = operands(body_[at])[0];
    const uint32_t first_end = plan_.notes[at].link;
    const bool has_else = body_[first_end].op == Op::kElse;
    const uint32_t end = has_else ? plan_.notes[first_end].link : first_end;
    const bool is_reversed = has_else && next_statement(at + 1) == first_end;
    if (last == kNoIndex) last = end;
    out << "if (";
    is_reversed ? negated(condition) : expression(condition);
    out << ") {\n";
    scope((is_reversed ? first_end : at) + 1);
    begin_line() << '}';
    if (has_else && !is_reversed) {
      out << " else ";
      at = next_statement(first_end + 1);
      if (body_[at].op == Op::kIf) {
        const uint32_t inner = plan_.notes[at].link;
        if (next_statement((body_[inner].op == Op::kElse ? plan_.notes[inner].link : inner) + 1) == end) continue;
      }
      out << "{\n";
      scope(at);
      begin_line() << '}';
    }
    out << '\n';
    return last;
  }
}

// Without its `;`.
void Printer::continue_statement() {
  if (!switch_ || switch_->empty()) return void(begin_line() << "continue");
  begin_line() << *switch_ << " = true;\n";
  begin_line() << "break";
}

// Whether one leaves the switch that starts there.
bool Printer::has_continue(uint32_t start) const {
  for (uint32_t at = start + 1, open = 1; open != 0; ++at) {
    if (body_[at].op == Op::kContinue) return true;
    if (body_[at].op == Op::kLoop) at = plan_.loops[plan_.notes[at].link].end;
    if (body_[at].op == Op::kSwitch) ++open;
    if (body_[at].op == Op::kEndSwitch) --open;
  }
  return false;
}

uint32_t Printer::switch_statement(uint32_t at) {
  const bool needs_flag = switch_ && !continues_through_switches() && has_continue(at);
  const std::string_view flag = needs_flag ? names.local("continues") : "";
  if (needs_flag) begin_line() << "bool " << flag << " = false;\n";
  const auto outer = std::exchange(switch_, flag);
  at = switch_cases(at);
  switch_ = outer;
  if (!needs_flag) return at;
  begin_line() << "if (" << flag << ") {\n";
  ++depth_;
  continue_statement();
  --depth_;
  out << ";\n";
  begin_line() << "}\n";
  return at;
}

uint32_t Printer::switch_cases(uint32_t at) {
  begin_line() << "switch (";
  expression(operands(body_[at])[0]);
  out << ") {\n";
  ++depth_;
  for (at = next_statement(at + 1); at < body_.size() && body_[at].op == Op::kCase;) {
    std::string_view separator;
    begin_line();
    for (const ValueId selector : operands(body_[at])) {
      out << std::exchange(separator, " ") << "case ";
      expression(selector);
      out << ':';
    }
    if (body_[at].detail != 0) out << separator << "default:";
    out << " {\n";
    at = scope(at + 1);
    uint32_t last = at - 1;
    while (plan_.notes[last].placement != Placement::kStatement) --last;
    if (!ir::is_jump(body_[last].op) || body_[last].op == Op::kKill) begin_line() << "    break;\n";
    begin_line() << "}\n";
  }
  --depth_;
  begin_line() << "}\n";
  return std::min(at, size32(body_) - 1);
}

void Printer::loop_head(const Plan::Loop& loop) {
  const bool is_for = loop.form == LoopForm::kFor;
  begin_line() << (body_[loop.start].operand_count != 0 ? unroll_hint() : "") << (is_for ? "for (" : "while (");
  if (loop.variable != kNoIndex) definition(loop.variable);
  if (is_for) out << (loop.test != kNoIndex ? "; " : ";");
  if (loop.test != kNoIndex) {
    const Inst& test = body_[loop.test];
    test.op == Op::kWhile ? expression(operands(test)[0]) : negated(operands(test)[0]);
  } else if (!is_for) {
    out << "true";
  }
  std::string_view separator = "; ";
  for (uint32_t at = loop.continuing; is_for && (at = next_statement(at + 1)) < loop.end;) {
    out << std::exchange(separator, ", ");
    simple_statement(body_[at]);
  }
  out << ") {\n";
}

// `continue` must lead to `continuing`, so that comes first, and is skipped on the first lap.
void Printer::gated_loop(const Plan::Loop& loop) {
  for (uint32_t i = loop.first_shared; i != kNoIndex; i = plan_.shared[i].next) {
    begin_line();
    declaration(plan_.shared[i].inst);
    out << ";\n";
  }
  const std::string_view flag = names.local("is_first_lap");
  begin_line() << "for (bool " << flag << " = true;; " << flag << " = false) {\n";
  ++depth_;
  begin_line() << "if (!" << flag << ") {\n";
  scope(loop.continuing + 1);
  begin_line() << "}\n";
  block(loop.start + 1);
}

uint32_t Printer::loop_statement(uint32_t at) {
  const Plan::Loop& loop = plan_.loops[plan_.notes[at].link];
  // What a gated loop hoists is declared in the scope around it.
  const uint32_t outer = names.open_scope();
  const auto outer_switch = std::exchange(switch_, std::nullopt);
  if (loop.form == LoopForm::kGated) {
    gated_loop(loop);
  } else {
    loop_head(loop);
    ++depth_;
    block((loop.test != kNoIndex ? loop.test : at) + 1);
    if (loop.form == LoopForm::kPlain) block(loop.continuing + 1);
  }
  switch_ = outer_switch;
  --depth_;
  if (loop.form != LoopForm::kGated) names.close_scope(outer);
  begin_line() << "}\n";
  return loop.end;
}

}  // namespace woad::text
