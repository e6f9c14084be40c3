// Workgroup memory starts at zero in WGSL, and as it was left in the target. The invocations share the stores.
#include <algorithm>

#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

// A part of a variable that one store clears, at every index of the arrays on the way to it.
struct Leaf {
  ValueId variable;
  Range<uint32_t> members;  // One for each struct on the way.
  ValueId open_count;       // Of a variable that is an array with an open size; else kNone.
  uint32_t copies;          // In the variable, or in each element of such an array.
  uint32_t number;          // In the order of finding.

  [[nodiscard]] uint64_t group() const { return pair_key(open_count, copies); }
};

class Zeroing {
 public:
  explicit Zeroing(Lowerer& l) : l_(l) {}

  void add(ValueId variable) {
    const TypeId type = ir::store_type(l_.type_of(variable));
    open_count_ = l_[type].has(ir::kOverrideSized) ? ir::extent_of(l_[type]) : ValueId::kNone;
    find_leaves(variable, open_count_ != ValueId::kNone ? l_[type].element : type, 1);
  }

  // Leaves with as many copies share a loop.
  void emit(ValueId invocation, ValueId invocations) {
    std::ranges::sort(leaves_, {}, [](const Leaf& leaf) { return std::pair(leaf.group(), leaf.number); });
    for (const Leaf* next = leaves_.begin(); next != leaves_.end();) {
      const uint64_t group = next->group();
      ValueId copies = l_.u32(next->copies);
      if (next->open_count != ValueId::kNone) {
        copies = l_.binary(Op::kMultiply, read_open(l_, next->open_count), copies);
      }
      const auto clear_all = [&](ValueId copy) {
        for (; next != leaves_.end() && next->group() == group; ++next) clear(*next, copy);
      };
      if (l_.range(copies).high > l_.range(invocations).low) {
        l_.count_up(invocation, copies, invocations, clear_all);
      } else {
        l_.when(l_.compare(Op::kLess, invocation, copies), [&] { clear_all(invocation); });
      }
    }
    if (!leaves_.empty()) l_.emit(Op::kWorkgroupBarrier, TypeId::kVoid);
  }

 private:
  static bool is_leaf(const ir::Type& type) {
    return type.kind == TypeKind::kAtomic || !type.has(ir::kHasArray | ir::kHasAtomic);
  }

  void find_leaves(ValueId variable, TypeId id, uint32_t copies) {
    const ir::Type& type = l_[id];
    l_.spend(size32(path_) + 1);
    if (l_.is_over_budget()) return;
    if (is_leaf(type)) {
      leaves_.push_back({variable, {size32(paths_), size32(path_)}, open_count_, copies, size32(leaves_)});
      paths_.append(path_);
    } else if (type.kind == TypeKind::kArray) {
      find_leaves(variable, type.element, copies * type.count);
    } else {
      for (uint32_t i = 0; i < type.count; ++i) {
        path_.push_back(i);
        find_leaves(variable, l_.out.types.part(id, i), copies);
        path_.pop_back();
      }
    }
  }

  // `copy` numbers the leaf's copies, the last index fastest.
  void clear(const Leaf& leaf, ValueId copy) {
    if (l_.is_over_budget()) return;
    PlaceId place = l_.add_place({leaf.variable, l_.type_of(leaf.variable)});
    uint32_t next_member = leaf.members.first;
    for (uint32_t left = leaf.copies; !is_leaf(l_[l_.type_at(place)]);) {
      const ir::Type& type = l_[l_.type_at(place)];
      if (type.kind == TypeKind::kStruct) {
        place = part_place(l_, place, paths_[next_member++]);
        continue;
      }
      if (!type.has(ir::kOverrideSized)) left /= type.count;
      place = element_place(l_, place, left == 1 ? copy : l_.binary(Op::kDivide, copy, left));
      copy = left == 1 ? l_.u32(0) : l_.binary(Op::kRemainder, copy, left);
    }
    const ir::Type& type = l_[l_.type_at(place)];
    const ValueId pointer = pointer_to(l_, place);
    if (type.kind != TypeKind::kAtomic) return l_.store(pointer, l_.zero(l_.type_at(place)));
    l_.emit(Op::kAtomicStore, TypeId::kVoid, {pointer, l_.zero(type.element)});
  }

  Lowerer& l_;
  ValueId open_count_ = ValueId::kNone;
  SmallVector<Leaf, 16> leaves_;
  SmallVector<uint32_t, 16> paths_;
  SmallVector<uint32_t, 16> path_;
};

}  // namespace

void zero_workgroup_memory(Lowerer& l, ValueId invocation, ValueId invocations) {
  const auto globals = l.workgroup_uses.of(l.source_entry->function);
  if (!globals) return ir::report_too_many_uses(l.source, l.source_entry->function, l.diagnostics);
  Zeroing zeroing(l);
  for (const ir::GlobalId id : *globals) zeroing.add(lower_global(l, id));
  zeroing.emit(invocation, invocations);
}

}  // namespace woad::lower
