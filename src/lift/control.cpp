// From a graph of blocks to nested statements.
//
// A block is placed where the last of its edges arrives, but a merge block or a continue target waits for its
// construct. Most other edges are `break`, `continue`, or the end of an arm. What is left, such as a case that falls
// through or a `break` through a switch, sets a flag for its target, which is tested after each construct that it
// leaves.
#include "base/format.hpp"
#include "base/limits.hpp"
#include "lift/control_phis.hpp"

namespace woad::lift {
namespace {

using ir::Op;
using ir::TypeId;
using ir::ValueId;

class Nester {
 public:
  explicit Nester(Body& body) : body_(body), graph_(body), phis_(body, graph_) {
    places_.resize(body.blocks.size());
    for (const uint32_t block : graph_.postorder()) body.kill_state.loops_left += graph_[block].is_loop ? 1U : 0U;
  }

  void run() {
    Construct function;
    top_ = &function;
    add_sequence({0, 0}, true);
    top_ = nullptr;
  }

 private:
  // Control is on its way to a block, for so many of that block's edges.
  struct Arrival {
    uint32_t block = kNoIndex;  // None where a sequence has ended.
    uint32_t edges = 0;
    bool is_flagged = false;
  };
  struct Construct {
    Op op = Op::kNothing;  // kIf, kSwitch or kLoop; kContinuing once `break` cannot leave the loop.
    Construct* outer = nullptr;
    Construct* breakable = nullptr;  // The innermost of each, which may be this one.
    Construct* loop = nullptr;
    uint32_t depth = 0;
    uint32_t end = kNoIndex;  // Where control goes from the end of an arm, a case or a loop's body.
    Arrival merge;
    uint32_t continues = 0;  // The edges that have arrived at a loop's `end`.
    uint32_t outer_holder = 0;
    bool has_continue = false;
    bool has_break_if = false;
    Vector<Arrival> escapes;  // A heap, with the lowest rank first.
  };
  struct Place {
    uint32_t holder = 0;  // The depth of the construct that it waits for, if any.
    ValueId flag = ValueId::kNone;
    bool is_added = false;
    bool is_repeated = false;  // It only returns, and does so at each edge.
  };
  // Where a conditional branch has two ways, the earlier of these goes in the `if`.
  enum class Way : uint8_t { kReturn, kBreak, kContinue, kEnd, kEscape, kEnter };

  void mark(Op op, std::initializer_list<ValueId> operands = {}) { body_.add(op, TypeId::kVoid, operands); }
  ValueId truth(bool value) { return ir::make_value(body_.module.constants.boolean(value)); }
  ValueId negation(ValueId condition) { return body_.add(Op::kNot, TypeId::kBool, {condition}); }
  void refuse() { body_.corrupt("its control flow is not structured"); }

  void descend() {
    if (++depth_ <= limits::kBranchDepth) return;
    body_.past_limit(woad::format("control flow is nested deeper than the limit of {}", limits::kBranchDepth));
  }

  void open(Construct& construct, Op op, uint32_t merge) {
    descend();
    construct.op = op;
    construct.outer = std::exchange(top_, &construct);
    construct.breakable = op == Op::kIf ? construct.outer->breakable : &construct;
    construct.loop = op == Op::kLoop ? &construct : construct.outer->loop;
    construct.depth = depth_;
    construct.end = construct.merge.block = merge;
    if (merge != kNoIndex) construct.outer_holder = std::exchange(places_[merge].holder, depth_);
  }

  Arrival take_edge(uint32_t from, uint32_t to) {
    phis_.add_stores(from, to);
    body_.locate(body_.blocks[from].terminator);
    return {to, 1};
  }

  [[nodiscard]] bool is_complete(Arrival arrival) const {
    return places_[arrival.block].holder == 0 && arrival.edges == graph_[arrival.block].edges;
  }

  [[nodiscard]] Way way_to(Arrival arrival) const {
    if (places_[arrival.block].is_repeated) return Way::kReturn;
    if (arrival.block == top_->end && top_->op == Op::kIf) return Way::kEnd;
    if (top_->breakable != nullptr && arrival.block == top_->breakable->merge.block) return Way::kBreak;
    if (top_->loop != nullptr && arrival.block == top_->loop->end) return Way::kContinue;
    return is_complete(arrival) ? Way::kEnter : Way::kEscape;
  }

  [[nodiscard]] auto by_falling_rank() const {
    return [this](Arrival a, Arrival b) { return graph_[a.block].rank > graph_[b.block].rank; };
  }

  // Says whether it has added a `break`.
  bool escape(Arrival arrival, bool is_last) {
    Place& place = places_[arrival.block];
    Construct* const around = top_->breakable;
    const bool is_outside = around != nullptr && place.holder != 0 && place.holder < around->depth;
    Construct& left = is_outside ? *around : *top_;
    if (left.op == Op::kNothing || left.op == Op::kContinuing) refuse();
    if (place.flag == ValueId::kNone) {
      const TypeId pointer = ir::pointer_type(ir::Space::kFunction, TypeId::kBool, ir::Access::kReadWrite);
      const NameId name = body_.module.names.intern(place.holder != 0 ? "breaks_out" : "falls_through");
      place.flag = body_.add(Op::kPhi, pointer, {}, raw(name));
    }
    if (!std::exchange(arrival.is_flagged, true)) mark(Op::kStore, {place.flag, truth(true)});
    left.escapes.push_back(arrival);
    std::push_heap(left.escapes.begin(), left.escapes.end(), by_falling_rank());
    if (left.op == Op::kIf || (is_last && left.op == Op::kSwitch && &left == top_)) return false;
    mark(Op::kBreak);
    return true;
  }

  // For any way but kEnter. Says whether it has added a jump; if not, control must run on to the end of the construct.
  bool leave(Arrival arrival, bool is_last) {
    const Way way = way_to(arrival);
    if (way == Way::kReturn) {
      add_exit(body_.blocks[arrival.block].terminator);
      return true;
    }
    if (way == Way::kEscape) return escape(arrival, is_last);
    if (way == Way::kContinue) {
      top_->loop->continues += arrival.edges;
    } else {
      (way == Way::kEnd ? top_ : top_->breakable)->merge.edges += arrival.edges;
    }
    if (way == Way::kEnd || (is_last && arrival.block == top_->end)) return false;
    if ((way == Way::kBreak ? top_->breakable : top_->loop)->op == Op::kContinuing) refuse();
    if (way == Way::kContinue) top_->loop->has_continue = true;
    mark(way == Way::kBreak ? Op::kBreak : Op::kContinue);
    return true;
  }

  // Ends an `if` whose first arm leaves. Unless that takes a jump, the rest of the sequence is its `else`.
  void branch_off(Arrival arrival) {
    if (leave(arrival, false)) return mark(Op::kEndIf);
    mark(Op::kElse);
    descend();
  }

  // Adds blocks until control leaves the innermost construct, or comes to its end.
  void add_sequence(Arrival next, bool enters = false) {
    const uint32_t depth = depth_;
    while (next.block != kNoIndex && !body_.has_failed()) {
      if (!std::exchange(enters, false) && way_to(next) != Way::kEnter) {
        leave(next, true);
        break;
      }
      if (std::exchange(places_[next.block].is_added, true)) return refuse();
      next = graph_[next.block].is_loop ? add_loop(next.block) : add_block(next.block);
    }
    for (; depth_ > depth; --depth_) mark(Op::kEndIf);
  }

  // These give what comes next.

  Arrival add_block(uint32_t block) {
    const Instruction end = body_.blocks[block].terminator;
    phis_.add_loads(block);
    body_.add_plain(body_.blocks[block]);
    body_.locate(end);
    const auto successors = graph_.successors(block);
    if (successors.empty()) return add_exit(end);
    if (end.op() == spv::OpSwitch) {
      // That is how `spirv-opt` gives a function one return.
      if (successors.size() != 1 || !only_returns(merge_of(block))) return add_switch(block);
      places_[merge_of(block)].is_repeated = true;
      return take_edge(block, successors[0]);
    }
    if (successors.size() == 2) return add_conditional(block);
    if (merge_of(block) == kNoIndex) return take_edge(block, successors[0]);
    Construct construct;
    open(construct, Op::kIf, merge_of(block));
    add_sequence(take_edge(block, successors[0]));
    return close(construct);
  }

  // A `return` after `discard` would make all that follows non-uniform. It is needed only to keep what is now a helper
  // invocation out of loops that it was not meant for.
  Arrival add_exit(Instruction end) {
    const bool can_go_on = top_->op == Op::kIf && top_->end != kNoIndex && graph_[top_->end].is_reachable();
    if (is_kill(end.op()) && can_go_on && body_.kill_state.loops_left == 0) {
      body_.add_kill();
    } else {
      body_.add_exit(end);
      ++returns_;
    }
    return {};
  }

  [[nodiscard]] bool only_returns(uint32_t block) const {
    return block != kNoIndex && body_.blocks[block].first.op() == spv::OpReturn;
  }

  uint32_t merge_of(uint32_t block) {
    const Instruction merge = body_.blocks[block].merge;
    return merge.op() == spv::OpSelectionMerge ? body_.block_index(merge[0]) : kNoIndex;
  }

  Arrival add_conditional(uint32_t block) {
    const Instruction end = body_.blocks[block].terminator;
    const ValueId condition = body_.value(end[0], TypeId::kBool);
    const std::array targets = {body_.block_index(end[1]), body_.block_index(end[2])};
    const uint32_t merge = merge_of(block);
    if (top_->op == Op::kContinuing && merge == kNoIndex) return add_break_if(block, condition, targets);
    Construct construct;
    const bool is_selection = merge != kNoIndex || (places_[targets[0]].holder == 0 && places_[targets[1]].holder == 0);
    if (is_selection) open(construct, Op::kIf, merge != kNoIndex ? merge : top_->end);
    const std::array ways = {way_to({targets[0], 1}), way_to({targets[1], 1})};
    const size_t first = ways[1] < ways[0] ? 1 : 0;
    if (is_selection && ways[first] > Way::kContinue) {
      mark(Op::kIf, {condition});
      add_sequence(take_edge(block, targets[0]));
      mark(Op::kElse);
      add_sequence(take_edge(block, targets[1]));
      mark(Op::kEndIf);
      return close(construct);
    }
    mark(Op::kIf, {first == 0 ? condition : negation(condition)});
    branch_off(take_edge(block, targets[first]));
    if (!is_selection) return take_edge(block, targets[1 - first]);
    add_sequence(take_edge(block, targets[1 - first]));
    return close(construct);
  }

  Arrival add_break_if(uint32_t block, ValueId condition, std::array<uint32_t, 2> targets) {
    const uint32_t merge = top_->merge.block;
    if (targets != std::array{merge, top_->end} && targets != std::array{top_->end, merge}) refuse();
    const ValueId leaves = targets[0] == merge ? condition : negation(condition);
    const bool has_two_ways = phis_.has_any(merge);
    if (has_two_ways) {
      mark(Op::kIf, {leaves});
      take_edge(block, merge);
      mark(Op::kElse);
    }
    take_edge(block, top_->end);
    if (has_two_ways) mark(Op::kEndIf);
    mark(Op::kBreakIf, {body_.or_killed(leaves)});
    top_->has_break_if = true;
    ++top_->merge.edges;
    return {};
  }

  Arrival add_switch(uint32_t block) {
    const Instruction end = body_.blocks[block].terminator;
    const ValueId selector = body_.selector(end[0]);
    const TypeId type = body_.module.type_of(selector);
    const uint32_t fallback = body_.block_index(end[1]);
    Vector<uint64_t> labels;  // A block, and where its literal is.
    for (uint32_t i = 2; i + 1 < end.size(); i += 2) labels.push_back(pair_key(body_.block_index(end[i + 1]), i));
    std::sort(labels.begin(), labels.end());

    Construct construct;
    open(construct, Op::kSwitch, merge_of(block));
    mark(Op::kSwitch, {selector});
    const uint64_t* label = labels.begin();
    Vector<ValueId> literals;
    for (const uint32_t target : graph_.successors(block)) {
      for (literals.clear(); label != labels.end() && *label >> 32 == target; ++label) {
        const uint32_t word = end[static_cast<uint32_t>(*label)];
        const int64_t value = type == TypeId::kI32 ? int64_t{static_cast<int32_t>(word)} : int64_t{word};
        literals.push_back(ir::make_value(body_.module.constants.integer(type, value)));
      }
      body_.add(Op::kCase, TypeId::kVoid, literals, target == fallback ? 1 : 0);
      add_sequence(take_edge(block, target));
    }
    mark(Op::kEndSwitch);
    return close(construct);
  }

  Arrival add_loop(uint32_t header) {
    const Instruction merge = body_.blocks[header].merge;
    body_.locate(merge);
    const uint32_t earlier_returns = returns_;
    Construct loop;
    open(loop, Op::kLoop, body_.block_index(merge[0]));
    const uint32_t continuing = loop.end = body_.block_index(merge[1]);
    places_[header].holder = places_[continuing].holder = depth_;
    mark(Op::kLoop);
    add_sequence(add_block(header));
    for (; depth_ > loop.depth; --depth_) mark(Op::kEndIf);
    mark(Op::kContinuing);
    if (continuing != header && loop.continues != 0) {
      if (loop.continues != graph_[continuing].edges) refuse();
      // The printer needs no `continuing` block unless there is a `continue`, and so any statement may follow.
      if (loop.has_continue) loop.op = Op::kContinuing;
      const bool had_continue = loop.has_continue;
      loop.end = header;
      body_.kill_state.open_continuings += had_continue ? 1 : 0;
      add_sequence({continuing, 0}, true);
      body_.kill_state.open_continuings -= had_continue ? 1 : 0;
      if (loop.has_continue != had_continue) refuse();
    }
    // WGSL refuses a loop with no way out.
    const bool is_endless = loop.merge.edges == 0 && loop.escapes.empty() && returns_ == earlier_returns;
    if (is_endless || (body_.kill_state.is_pending && !loop.has_break_if)) {
      mark(Op::kBreakIf, {body_.or_killed(truth(false))});
    }
    mark(Op::kEndLoop);
    --body_.kill_state.loops_left;
    body_.settle_kill();
    if (is_endless) add_exit({});
    return close(loop);
  }

  Arrival next_escape(Vector<Arrival>& escapes) const {
    Arrival all = {escapes[0].block, 0, true};
    for (; !escapes.empty() && escapes[0].block == all.block; escapes.pop_back()) {
      all.edges += escapes[0].edges;
      std::pop_heap(escapes.begin(), escapes.end(), by_falling_rank());
    }
    return all;
  }

  void test_flag(Arrival arrival) {
    mark(Op::kIf, {body_.add(Op::kLoad, TypeId::kBool, {places_[arrival.block].flag})});
  }

  // After a construct's statement come the blocks that only its escapes lead to. The other escapes go further.
  Arrival close(Construct& construct) {
    construct.op = Op::kIf;
    construct.end = construct.merge.block;
    construct.breakable = construct.outer->breakable;
    construct.loop = construct.outer->loop;
    Vector<Arrival> further;
    while (!construct.escapes.empty()) {
      const Arrival arrival = next_escape(construct.escapes);
      if (!is_complete(arrival)) {
        further.push_back(arrival);
        continue;
      }
      const bool is_certain = construct.escapes.empty() && further.empty() && construct.merge.edges == 0;
      if (!is_certain) test_flag(arrival);
      add_sequence(arrival);
      if (!is_certain) mark(Op::kEndIf);
    }
    top_ = construct.outer;
    --depth_;
    if (construct.merge.block != kNoIndex) places_[construct.merge.block].holder = construct.outer_holder;
    if (construct.merge.edges != 0) further.push_back(construct.merge);
    for (size_t i = 0; i + 1 < further.size(); ++i) {
      test_flag(further[i]);
      branch_off(further[i]);
    }
    return further.empty() ? Arrival{} : further.back();
  }

  Body& body_;
  ControlGraph graph_;
  Phis phis_;
  SmallVector<Place, 16> places_;
  Construct* top_ = nullptr;
  uint32_t depth_ = 0;  // Of constructs, and of the `else` blocks that sequences have gone on in.
  uint32_t returns_ = 0;
};

}  // namespace

void add_control_flow(Body& body, ir::Function& function) {
  Nester(body).run();
  function.body.count = size32(body.module.code.insts) - function.body.first;
}

}  // namespace woad::lift
