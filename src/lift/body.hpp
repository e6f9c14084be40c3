// What the walk over a function's control flow shares with the rest of the reader.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "ir/module.hpp"
#include "lift/instruction.hpp"

namespace woad::lift {

struct Reader;

// Its instructions are an OpLabel, phis, plain instructions, perhaps a merge, and a terminator. Nothing more is known:
// the ids in them may name anything.
struct Block {
  Id label = 0;
  Instruction first;  // After the label. The phis are among the instructions from here to `plain`, with OpLine.
  Instruction plain;  // After the last phi.
  Instruction merge;  // OpSelectionMerge, OpLoopMerge, or else OpNop.
  Instruction terminator;
};

// After `discard` an invocation goes on as a helper, which must stay out of loops that it was not meant for.
struct KillState {
  uint32_t loops_left = 0;        // Loops, and calls of functions that loop, which are open or yet to come.
  uint32_t open_continuings = 0;  // WGSL allows no `return` in one.
  bool is_pending = false;        // A call in one of those may have killed, and no `return` has followed.
};

// The function that is being made, at the end of `module.code`. Its parameters are there already.
//
// After a failure every call stays safe, and gives some value of a plain type; the module is then dropped.
class Body {
 public:
  explicit Body(Reader& reader);

  // The place in `blocks` of a label. If it is none of this function's, fails and gives 0.
  uint32_t block_index(Id label);

  // Adds the code of a block's plain instructions.
  void add_plain(const Block& block);
  // The invocation becomes a helper, and goes on.
  void add_kill();
  // Whether `condition` holds, or a pending kill has happened.
  ir::ValueId or_killed(ir::ValueId condition);
  // After a loop: returns for a pending kill, if that is allowed here.
  void settle_kill();
  // Adds the code for OpReturn, OpReturnValue, OpKill or OpTerminateInvocation, which ends with a kReturn. For
  // OpUnreachable, or `Instruction()`, that returns a zero.
  void add_exit(Instruction terminator);
  // Adds one instruction as it is. `operands` must not be in the code's pool.
  ir::ValueId add(ir::Op op, ir::TypeId type, std::span<const ir::ValueId> operands, uint32_t detail = 0);
  ir::ValueId add(ir::Op op, ir::TypeId type = ir::TypeId::kVoid, std::initializer_list<ir::ValueId> operands = {},
                  uint32_t detail = 0) {
    return add(op, type, std::span(operands.begin(), operands.size()), detail);
  }

  // The type of a phi, from the id of a SPIR-V type. Fails unless a variable can hold it.
  ir::TypeId value_type(Id type);
  // These may add code, so they are called where the value is used. The first fails unless the id has that type.
  ir::ValueId value(Id id, ir::TypeId type);
  ir::ValueId selector(Id id);  // An i32 or a u32.
  // Whether the id is an OpUndef, so that any value will do.
  [[nodiscard]] bool is_undefined(Id id) const;
  // Gives a phi its value.
  void define(Id id, ir::ValueId value);
  // From OpName, or kNone.
  NameId name_of(Id id);

  // Errors and new code have this instruction's place from now on.
  void locate(Instruction instruction);
  // Only the first failure is reported: as a corrupt binary, or as past a limit.
  void corrupt(std::string_view why);
  void past_limit(std::string_view what);
  [[nodiscard]] bool has_failed() const;

  ir::Module& module;
  std::span<const Block> blocks;  // At least one, and the first is the entry.
  KillState& kill_state;

 private:
  Reader& reader_;
};

// Adds all the blocks as structured code, and leaves `function.body` covering it. The code from `function.body.first`
// on is the function's, and may be rewritten. Values that `Body` makes may be used wherever SPIR-V allows, or, in a
// corrupt binary, anywhere later: this brings them into scope. Only a kVar or a kParameter is a pointer or handle that
// one block takes from another, and those are made before the first block or at its start.
void add_control_flow(Body& body, ir::Function& function);

}  // namespace woad::lift
