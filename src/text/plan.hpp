// How a function will read: which values are printed where they are used, and what form each loop takes.
//
// C-like languages promise no order within an expression. So a value moves to its use only if nothing on the way could
// tell: no load passes a write to its memory, and no call passes another effect or a load that it could change.
#pragma once

#include "text/calls.hpp"

namespace woad::text {

// What a target needs to print an instruction.
enum Demand : uint8_t {
  kOwnStatements = 1,    // It is no expression. Its result, if it is used, is a variable that they assign.
  kRepeatsOperands = 2,  // They are printed more than once, or not at all, so none may be costly or have an effect.
};

enum class Placement : uint8_t {
  kInline,     // It is printed at each use, if it has any.
  kStatement,  // Where it stands; with a declaration if it is used.
  kLoopStart,  // A variable that is declared in the head of the next loop.
};

enum class LoopForm : uint8_t {
  kFor,    // for (start; test; continuing) { body }
  kPlain,  // while (test) { body continuing }, which needs a loop without `continue`.
  kGated,  // while (true) { if (!is_first) { continuing } test body }
};

class Plan {
 public:
  // Instructions are numbered from the start of their function.
  struct Note {
    Placement placement = Placement::kInline;
    uint8_t demands = 0;
    uint8_t depth = 0;            // In the expression that it is a part of.
    bool is_conditional = false;  // That expression might skip it.
    bool is_hoisted = false;      // It is declared before its loop.
    uint32_t uses = 0;            // How often it would be printed.
    uint32_t last_use = 0;        // The last statement that needs it, or the end of a loop around that.
    uint32_t link = kNoIndex;     // Of a loop's marker, its index in `loops`. Of an If or Else, its next marker.
    // Of a variable or parameter, while planning.
    uint32_t next_write = kNoIndex;
    uint32_t next_read = kNoIndex;
  };
  struct Loop {
    uint32_t start;
    uint32_t end;
    uint32_t continuing = 0;
    uint32_t test = kNoIndex;          // A While or BreakIf that no statement comes before.
    uint32_t variable = kNoIndex;      // That has kLoopStart.
    uint32_t first_shared = kNoIndex;  // In `shared`.
    LoopForm form = LoopForm::kPlain;
    bool has_continue = false;
    bool has_simple_update = true;
    uint32_t updates = 0;
    ir::ValueId updated = ir::ValueId::kNone;
  };
  // A declaration in a loop's body that its `continuing` uses.
  struct Shared {
    uint32_t inst;
    uint32_t next;
  };

  Plan(const ir::Module& module, const Calls& calls) : module_(module), code_(module.code), calls_(calls) {}

  // The demands are set between these two.
  void begin(const ir::Function& function);
  void make();

  SmallVector<Note, 128> notes;
  SmallVector<Loop, 8> loops;
  SmallVector<Shared, 8> shared;

 private:
  Note& note(ir::ValueId value) { return notes[ir::index_of(value) - first_]; }
  void find_constructs();
  template <typename Visit>
  void for_each_variable(const ir::Inst& inst, Visit visit);
  [[nodiscard]] bool is_leaf(ir::ValueId value) const;
  [[nodiscard]] bool is_short_index(ir::ValueId index) const;
  [[nodiscard]] bool can_reload(ir::ValueId pointer) const;
  [[nodiscard]] bool is_cheap(const ir::Inst& inst) const;
  [[nodiscard]] bool suits_inline(const ir::Inst& inst, const Note& own) const;
  bool can_move(const ir::Inst& inst, const Note& own, const Conduct& conduct);
  void record(uint32_t at, const ir::Inst& inst, const Conduct& conduct);
  void use_operands(uint32_t at, const ir::Inst& inst);
  void place_statement(uint32_t at, const ir::Inst& inst);
  void choose_form(Loop& loop);

  const ir::Module& module_;
  const ir::Code& code_;
  const Calls& calls_;
  std::span<const ir::Inst> body_;
  uint32_t first_ = 0;

  // The walk goes backward, so these are the nearest that come later.
  std::array<uint32_t, ir::kSpaceNames.size()> next_write_{};
  std::array<uint32_t, ir::kSpaceNames.size()> next_read_{};
  uint32_t next_effect_ = 0;
  uint32_t next_collective_ = 0;
  uint32_t next_control_ = 0;
  uint32_t next_statement_ = 0;
  uint32_t next_real_statement_ = 0;  // One that is not a variable with a constant value.
  SmallVector<uint32_t, 16> open_;
};

}  // namespace woad::text
