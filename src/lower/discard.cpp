// `discard` demotes: the invocation goes on, to feed its neighbours' derivatives, but writes nothing. On a target that
// can only kill, a flag guards each write, and the invocation is killed when its entry point returns.
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

ValueId flag(Lowerer& l) {
  if (l.discard_flag == ValueId::kNone) l.discard_flag = add_private(l, "is_discarded", l.zero(TypeId::kBool));
  return l.discard_flag;
}

}  // namespace

// A compare-exchange claims success, so that a loop which retries it ends.
ValueId skipped_result(Lowerer& l, TypeId type) {
  if (ir::is_scalar(type)) return l.zero(type);
  return l.emit(Op::kConstruct, type, {l.zero(l.out.types.part(type, 0)), l.number(TypeId::kBool, 1)});
}

void lower_discard(Lowerer& l) {
  if (l.target.can_demote) {
    l.emit(Op::kDiscard, TypeId::kVoid);
  } else {
    const ValueId pointer = flag(l);
    l.store(pointer, l.number(TypeId::kBool, 1));
  }
}

ValueId is_discarded(Lowerer& l) { return l.load(flag(l)); }

void kill_if_discarded(Lowerer& l) {
  if (l.guards_writes) l.when(is_discarded(l), [&] { l.jump(Op::kKill); });
}

}  // namespace woad::lower
