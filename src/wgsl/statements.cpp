// The statements of a function.
#include "wgsl/printer.hpp"

namespace woad::wgsl {

Text& Printer::begin_line() {
  constexpr uint32_t kDeepestIndent = 32;
  out_.repeat(' ', size_t{4} * std::min(depth_, kDeepestIndent));
  return out_;
}

uint32_t Printer::sequence(uint32_t at) {
  for (at = plan_.next_statement(at); at < code_.insts.size(); at = plan_.next_statement(statement(at) + 1)) {
    if (ir::divides_construct(code_.insts[at].op) || ir::closes_construct(code_.insts[at].op)) break;
  }
  return at;
}

// With its braces, and no line break after them.
uint32_t Printer::block(uint32_t at) {
  const uint32_t outer = names_.open_scope();
  const size_t start = (out_ << "{\n").size();
  ++depth_;
  at = sequence(at);
  --depth_;
  names_.close_scope(outer);
  out_.size() == start ? out_.truncate(start - 1) : void(begin_line());
  out_ << '}';
  return at;
}

void Printer::hoisted_declarations(uint32_t at) {
  for (at = plan_.notes[at].first_hoisted; at != kNoIndex; at = plan_.notes[at].next_hoisted) {
    const Inst& inst = code_.insts[at];
    const TypeId stored = ir::store_type(inst.type);
    begin_line() << "var " << name_local(at);
    stored == TypeId::kBool ? out_ << " = false;\n" : out_ << ": " << type(stored) << ";\n";
  }
}

// One that can also stand in the head of a `for`.
void Printer::simple_statement(uint32_t at, std::string_view fallback_name) {
  const Inst& inst = code_.insts[at];
  const Plan::Note& note = plan_.notes[at];
  const auto operands = code_.operands(inst);
  if (inst.op == Op::kStore) {
    if (!note.declares) return assignment(operands[0], operands[1]);
    out_ << "var " << name_local(ir::index_of(operands[0]), fallback_name) << " = ";
    return expression(operands[1]);
  }
  if (note.declares || (inst.op == Op::kLet && note.uses == 0)) {
    out_ << "let " << name_local(at) << " = ";
  } else if (note.uses != 0) {
    out_ << locals_[at] << " = ";
  } else if (inst.type != TypeId::kVoid && inst.op != Op::kCall && !ir::info(inst.op).has(ir::kAtomic)) {
    out_ << "_ = ";
  }
  expression(operation_of(code_, inst));
}

void Printer::break_if(ValueId condition) {
  begin_line() << (is_in_continuing_ ? "break if " : "if ");
  expression(condition);
  out_ << (is_in_continuing_ ? ";\n" : " { break; }\n");
}

uint32_t Printer::statement(uint32_t at) {
  const Inst& inst = code_.insts[at];
  hoisted_declarations(at);
  switch (inst.op) {
    case Op::kIf: return if_statement(at);
    case Op::kSwitch: return switch_statement(at);
    case Op::kLoop: return loop_statement(at);
    case Op::kBreakIf: break_if(code_.operands(inst)[0]); return at;
    case Op::kBreak:
    case Op::kContinue:
    case Op::kDiscard: begin_line() << ir::info(inst.op).name; break;
    case Op::kReturn:
      if (inst.operand_count == 0 && plan_.next_statement(at + 1) == code_.insts.size()) return at;
      begin_line() << (inst.operand_count != 0 ? "return " : "return");
      if (inst.operand_count != 0) expression(code_.operands(inst)[0]);
      break;
    default: begin_line(); simple_statement(at);
  }
  out_ << ";\n";
  return at;
}

// A chain of `else if` is a loop, and not recursion.
uint32_t Printer::if_statement(uint32_t at) {
  const uint32_t last = plan_.end_of_if(at);
  for (begin_line();; out_ << " else ") {
    const ValueId condition = code_.operands(code_.insts[at])[0];
    const uint32_t middle = plan_.notes[at].link;
    const uint32_t end = plan_.end_of_if(at);
    const uint32_t other = middle == end ? end : plan_.next_statement(middle + 1);
    const bool is_reversed = other != end && plan_.next_statement(at + 1) == middle;
    out_ << "if ";
    is_reversed ? negated(condition, Binds::kAny) : expression(condition);
    out_ << ' ';
    block(is_reversed ? other : at + 1);
    if (is_reversed || other == end) break;
    at = other;
    const bool is_chained = code_.insts[at].op == Op::kIf && plan_.notes[at].first_hoisted == kNoIndex &&
                            plan_.next_statement(plan_.end_of_if(at) + 1) == end;
    if (is_chained) continue;
    out_ << " else ";
    block(at);
    break;
  }
  out_ << '\n';
  return last;
}

uint32_t Printer::switch_statement(uint32_t at) {
  begin_line() << "switch ";
  expression(code_.operands(code_.insts[at])[0]);
  out_ << " {\n";
  ++depth_;
  for (at = plan_.next_statement(at + 1); code_.insts[at].op == Op::kCase; out_ << '\n') {
    std::string_view separator = "case ";
    begin_line();
    for (const ValueId selector : code_.operands(code_.insts[at])) {
      out_ << std::exchange(separator, ", ");
      expression(selector);
    }
    if (code_.insts[at].detail != 0) out_ << (code_.insts[at].operand_count != 0 ? ", default" : "default");
    out_ << ": ";
    at = block(at + 1);
  }
  --depth_;
  begin_line() << "}\n";
  return at;
}

void Printer::loop_head(const Plan::Loop& loop) {
  const bool is_for = loop.update != kNoIndex;
  out_ << (is_for ? "for (" : "while ");
  if (loop.initializer != kNoIndex) simple_statement(loop.initializer, "i");
  if (is_for) out_ << (loop.test != kNoIndex ? "; " : ";");
  if (loop.test != kNoIndex) {
    const ValueId condition = code_.operands(code_.insts[loop.test])[0];
    loop.breaks_if_true ? negated(condition, Binds::kAny) : expression(condition);
  }
  if (!is_for) return;
  out_ << "; ";
  simple_statement(loop.update);
  out_ << ')';
}

uint32_t Printer::loop_statement(uint32_t at) {
  const Plan::Loop& loop = plan_.loops[plan_.notes[at].link];
  const bool needs_continuing = loop.has_continue && plan_.next_statement(loop.continuing + 1) != loop.end;
  const bool has_head = !needs_continuing && (loop.test != kNoIndex || loop.update != kNoIndex);
  const uint32_t outer = names_.open_scope();
  const bool was_in_continuing = std::exchange(is_in_continuing_, false);
  begin_line();
  has_head ? loop_head(loop) : void(out_ << "loop");
  out_ << " {\n";
  ++depth_;
  sequence((has_head && loop.test != kNoIndex ? plan_.end_of_if(loop.test) : at) + 1);
  if (needs_continuing) {
    is_in_continuing_ = true;
    begin_line() << "continuing ";
    block(loop.continuing + 1);
    out_ << '\n';
  } else {
    sequence(loop.continuing + 1);
  }
  --depth_;
  is_in_continuing_ = was_in_continuing;
  names_.close_scope(outer);
  begin_line() << "}\n";
  return loop.end;
}

}  // namespace woad::wgsl
