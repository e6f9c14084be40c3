// A look through a function of the source, for what its streaming copy needs to know ahead of time.
#pragma once

#include "lower/pipeline.hpp"
#include "optimize/variables.hpp"

namespace woad::lower {

// Instructions are numbered from the start of their function.
class Survey {
 public:
  struct Variable {
    uint32_t declaration;
    uint32_t loop_depth;
    bool fits_ssa;
    optimize::Outlook outlook = {0, 0};
    uint32_t read_in_loop = kNoIndex;  // The outermost loop that has its last read, but not its declaration.
    uint32_t last_store = kNoIndex;
    uint32_t changed_in = kNoIndex;  // Set during the copy: the start of the latest loop that carries it.
  };
  // A variable from outside a loop that is stored to in it.
  struct Carried {
    uint32_t variable;
    uint32_t first_store;
    uint32_t next;
    bool is_once_a_lap;  // That store is in no inner loop.
    bool is_every_lap;   // Nor can a lap get past it.
  };
  struct Loop {
    uint32_t start;
    uint32_t end = 0;
    uint32_t first_carried = kNoIndex;
    // A test is an exit that no lap can get past. Only the first few count.
    uint32_t tests = 0;
    uint32_t last_test = kNoIndex;
    uint32_t exits = 0;  // Of any kind, with returns.
    bool has_return = false;
    bool may_continue = false;  // By the point that the survey has come to.
  };
  enum Mark : uint8_t {
    kNeedsSpill = 1,  // An array or matrix value that will have a runtime index.
    kIsExit = 2,      // A kIf, directly in a loop, with nothing but a `break`.
    kIsTest = 4,
    kHasBreak = 8,    // A kSwitch.
    kIsLeftOut = 16,  // These two are set during the copy, on the markers of a construct.
    kIsFlattened = 32,
  };

  void run(const ir::Module& module, const Pipeline& pipeline, const ir::Function& function);

  [[nodiscard]] bool has(uint32_t at, Mark mark) const { return (marks_[at] & mark) != 0; }
  void set(uint32_t at, Mark mark) { marks_[at] |= mark; }
  // The markers of an If or Switch form a ring.
  [[nodiscard]] uint32_t next_marker(uint32_t at) const { return links_[at]; }
  // kNoIndex if there is no later store to its variable.
  [[nodiscard]] uint32_t next_store(uint32_t at) const { return links_[at]; }
  // The function's variable that a pointer is in, or kNoIndex.
  [[nodiscard]] uint32_t variable_of(ir::ValueId pointer) const {
    return ir::is_inst(pointer) ? links_[ir::index_of(pointer) - first_] : kNoIndex;
  }
  [[nodiscard]] const Variable& variable_at(uint32_t declaration) const { return variables[links_[declaration]]; }
  [[nodiscard]] uint32_t loop_at(uint32_t start) const { return links_[start]; }

  SmallVector<Variable, 16> variables;
  SmallVector<Loop, 8> loops;
  SmallVector<Carried, 16> carried;

 private:
  struct Construct {
    ir::Op opener;
    uint32_t start;
    uint32_t last_marker;
    uint32_t break_target;  // The start of what a `break` here leaves.
  };

  void declare(uint32_t at, ir::TypeId type);
  void follow_pointer(const ir::Inst& inst, uint32_t at);
  void note_load(ir::ValueId pointer, uint32_t at);
  void note_store(ir::ValueId pointer, uint32_t at);
  void note_control(ir::Op op, uint32_t at);
  void note_jump(ir::Op op);
  void note_test(uint32_t at);
  void open(ir::Op op, uint32_t at);
  void mark_spills();
  [[nodiscard]] bool is_unknown(ir::ValueId index) const { return ir::is_runtime(index) || pipeline_->is_open(index); }
  [[nodiscard]] bool is_directly_in_loop() const {
    return !constructs_.empty() && constructs_.back().opener == ir::Op::kLoop;
  }

  const ir::Module* module_ = nullptr;
  const Pipeline* pipeline_ = nullptr;
  std::span<const ir::Inst> body_;
  uint32_t first_ = 0;
  SmallVector<uint8_t, 128> marks_;
  SmallVector<uint32_t, 128> links_;  // By instruction; the accessors above say what each kind has.
  SmallVector<Construct, 16> constructs_;
  SmallVector<uint32_t, 8> open_loops_;
};

}  // namespace woad::lower
