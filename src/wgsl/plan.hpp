// How the function in `work.code` will read: which values are printed where they are used, where each name is declared,
// and what form each loop takes.
//
// Unlike text::Plan it goes forward, and moves whole expressions. So it can follow the paths of control, as the loads
// of a phi's variable need, and where a value must be named, the name goes to the largest expression.
#pragma once

#include "wgsl/conduct.hpp"

namespace woad::wgsl {

class Plan {
 public:
  enum class Placement : uint8_t {
    kNowhere,    // It is dead, or a name that is declared elsewhere.
    kInline,     // At each use.
    kStatement,  // Where it stands; with a name if it is used.
  };
  struct Note {
    Placement placement = Placement::kNowhere;
    uint8_t uses = 0;  // Up to 2.
    // Of an inline value, these four take in its inline operands.
    uint8_t weight = 0;
    uint8_t depth = 0;
    bool is_short = false;  // It may be printed as often as it is used.
    Conduct conduct;
    // The statement declares its value, or the variable that it stores to. Of a variable: its first use is a store.
    bool declares = false;
    uint32_t scope = 0;
    uint32_t first_use = kNoIndex;  // The statements that it is printed in.
    uint32_t last_use = 0;
    uint32_t link = kNoIndex;           // Of a Loop, its index in `loops`. Of an If or Else, its next marker.
    uint32_t first_hoisted = kNoIndex;  // A list of what is declared just before this statement, without a value.
    uint32_t next_hoisted = kNoIndex;
  };
  struct Loop {
    uint32_t start = 0;
    uint32_t continuing = 0;
    uint32_t end = 0;
    Regions writes = 0;
    uint32_t scope = 0;
    bool has_continue = false;
    bool is_skipping = false;  // The walk forward is past a `continue`, and not yet at `continuing`.
    // The parts of its head.
    uint32_t initializer = kNoIndex;
    uint32_t test = kNoIndex;  // An If that only breaks.
    bool breaks_if_true = false;
    uint32_t update = kNoIndex;
  };

  Plan(const ir::Module& work, const Conducts& conducts) : work_(work), code_(work.code), conducts_(conducts) {}

  // Gives the conduct of the whole function.
  Conduct make();

  // At `at` or later; the size of the code if there is none.
  [[nodiscard]] uint32_t next_statement(uint32_t at) const;
  // Of the If at `at`.
  [[nodiscard]] uint32_t end_of_if(uint32_t at) const;

  SmallVector<Note, 128> notes;
  SmallVector<Loop, 8> loops;
  SmallVector<ir::GlobalId, 8> idle_resources;  // Only dead code names them, which still puts them in the interface.

 private:
  // For each region, the last instruction that wrote to it on any way here.
  using Writes = std::array<uint32_t, kRegionCount>;
  struct Construct {
    Writes before;
    Writes after{};
    Writes continuing{};
    uint32_t marker;  // Its latest.
    uint32_t breakable;
    uint32_t loop;  // In `open_`, as `breakable`.
  };
  struct Scope {
    uint32_t outer = 0;
    uint32_t statement = 0;  // That it is a part of, or comes after, in `outer`.
    uint32_t end = kNoIndex;
    uint32_t last_need = 0;  // Of what it declares.
    bool is_in_loop = false;
  };

  Note& note(ir::ValueId value) { return notes[ir::index_of(value)]; }

  // liveness.cpp
  Conduct find_live();
  void find_idle_resources();

  // inlining.cpp
  void choose_inline();
  [[nodiscard]] bool can_move_here(uint32_t from) const;
  void pin(ir::ValueId value);
  void gather_operands(uint32_t at, const ir::Inst& inst);
  [[nodiscard]] bool is_short_step(const ir::Inst& inst) const;
  [[nodiscard]] bool is_redundant_store(const ir::Inst& inst) const;
  void place_value(uint32_t at);
  void follow_jump(ir::Op op);
  void follow_marker(uint32_t at, ir::Op op);

  // scopes.cpp
  void open_scope(uint32_t statement, bool is_loop);
  void close_scope(uint32_t at);
  void follow_scopes(uint32_t at, ir::Op op);
  void place_declarations();
  void declare(uint32_t at);
  [[nodiscard]] uint32_t previous_statement(uint32_t at) const;
  void find_test(Loop& loop);
  [[nodiscard]] uint32_t find_initializer(const Loop& loop, ir::ValueId counter) const;
  void find_counter(Loop& loop);

  const ir::Module& work_;
  const ir::Code& code_;
  const Conducts& conducts_;
  SmallVector<Scope, 16> scopes_;
  SmallVector<Construct, 4> open_;
  SmallVector<uint32_t, 32> last_user_;  // By global: the number of the last function to name it in live code.
  uint32_t function_count_ = 0;

  // Where the walk forward is.
  uint32_t scope_ = 0;
  Writes last_write_{};
  Writes last_read_{};
  uint32_t last_control_ = 0;
};

}  // namespace woad::wgsl
