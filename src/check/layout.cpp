// WGSL "Address Spaces" and "Address Space Layout Constraints": what each address space may hold.
#include <algorithm>

#include "check/explain.hpp"

namespace woad::check {
namespace {

constexpr uint32_t kUniformUnit = 16;

struct StoreFault {
  std::string_view reason;
  uint16_t trait = 0;  // Of the part that is to blame.
  std::string_view advice;
};

StoreFault find_store_fault(const ir::Type& type, Space space, ir::Access access, bool is_variable) {
  const bool is_buffer = type.kind == TypeKind::kBuffer;
  const bool is_shared = space == Space::kWorkgroup || space == Space::kUniform || space == Space::kStorage;
  if (type.is_handle()) {
    if (space == Space::kHandle) return {};
    return {"textures and samplers have no address space", 0,
            "declare it at module scope with a plain `var`, and pass it by value or name it with `let`"};
  }
  if (type.has(ir::kOpaque) && !(is_buffer && is_shared)) return {"it cannot be stored there"};
  if (type.has(ir::kHasSubgroupMatrix) && space != Space::kFunction) {
    return {"subgroup matrices exist only in functions", ir::kHasSubgroupMatrix,
            "keep the numbers in an array, and use `subgroupMatrixLoad` and `subgroupMatrixStore`"};
  }
  if (type.has(ir::kHasWideAtomic) && !(space == Space::kStorage && access == ir::Access::kReadWrite)) {
    return {"a 64-bit atomic needs `storage, read_write`", ir::kHasWideAtomic};
  }
  if (type.has(ir::kOverrideSized) && space != Space::kWorkgroup) {
    return {"an override gives its size", 0, "only a `workgroup` array may have such a size; use a `const`"};
  }
  if (ir::is_host_visible(space) && !type.is_host_shareable()) {
    return {"a `bool` cannot be shared with the host", ir::kHasBool, "use a `u32`, and compare it with 0"};
  }
  if (type.has(ir::kHasAtomic) && !(is_shared && access == ir::Access::kReadWrite)) {
    return {"atomics need `workgroup` or `storage, read_write`", ir::kHasAtomic};
  }
  if (type.has(ir::kRuntimeSized) && space != Space::kStorage) {
    const bool may_be_view = !is_variable && is_shared && type.is_host_shareable() && !type.has(ir::kHasAtomic);
    if (!may_be_view) return {"it has no fixed size", ir::kRuntimeSized, "give it a size, or use `storage`"};
  }
  if (space == Space::kImmediate && type.has(ir::kHasArray)) {
    return {"immediate data cannot hold arrays", ir::kHasArray};
  }
  return {};
}

// The innermost member that gives `type` the trait; null if there is none.
const Decl* find_member_with(const Checker& c, TypeId type, uint16_t trait) {
  const Decl* found = nullptr;
  while (trait != 0) {
    while (c[type].kind == TypeKind::kArray) type = c[type].element;
    const Decl* const decl = find_struct(c, type);
    if (decl == nullptr) break;
    const auto members = c.module.types.members(type);
    const auto member =
        std::find_if(members.begin(), members.end(), [&](const ir::Member& m) { return c[m.type].has(trait); });
    if (member == members.end()) break;
    found = &c.tree[c.tree[decl->members][static_cast<size_t>(member - members.begin())]];
    type = member->type;
  }
  return found;
}

// The stricter rules of `uniform`, for a device without `uniform_buffer_standard_layout`.
class UniformLayout {
 public:
  UniformLayout(Checker& c, ExprId use) : c_(c), use_(use) {}

  // `holder` is the struct, and `written` the expression, in which the type stands.
  void check(TypeId type, TypeId holder, ExprId written) {
    for (; c_[type].kind == TypeKind::kArray; type = c_[type].element) {
      const uint32_t stride = c_[c_[type].element].stride();
      if (stride % kUniformUnit == 0) continue;
      const Report report = c_.error(
          written, Code::kUniformLayout,
          "in a `uniform` buffer, array elements must be a multiple of 16 bytes apart, but these are {}", stride);
      return conclude(report.help("use vectors of four, or wrap each element in a struct whose member has `@size({})`",
                                  round_up(stride, kUniformUnit)),
                      holder);
    }
    const Decl* const decl = find_struct(c_, type);
    if (decl == nullptr || c_.uniform_structs.find(raw(type))) return;
    c_.uniform_structs.insert(raw(type), true);
    bool is_reported = false;
    for (uint32_t i = 0; i < c_[type].count; ++i) {
      const Decl& member = c_.tree[c_.tree[decl->members][i]];
      check(c_.module.types.part(type, i), type, member.type);
      is_reported = is_reported || !check_offset(type, i, member);
    }
  }

 private:
  bool check_offset(TypeId type, uint32_t index, const Decl& decl) {
    const auto members = c_.module.types.members(type);
    const ir::Member& member = members[index];
    const bool follows_struct = index > 0 && c_[members[index - 1].type].kind == TypeKind::kStruct;
    Report report;
    if (member.offset % required_alignment(c_, member.type, Space::kUniform) != 0) {
      report = c_.error(decl.name, Code::kUniformLayout,
                        "in a `uniform` buffer, `{}` must start at a multiple of 16 bytes, but it is at {}",
                        c_.text(decl.name), member.offset);
    } else if (follows_struct &&
               member.offset - members[index - 1].offset < round_up(c_[members[index - 1].type].size, kUniformUnit)) {
      report = c_.error(decl.name, Code::kUniformLayout,
                        "in a `uniform` buffer, the struct before `{}` must be padded to a multiple of 16 bytes",
                        c_.text(decl.name));
    } else {
      return true;
    }
    if (decl.attributes.empty()) {
      report.guess(Span::at(c_.position(decl.name)), "@align(16) ", "align it, and move it on the host too");
    }
    conclude(report, type);
    return false;
  }

  void conclude(const Report& report, TypeId holder) {
    if (!report.is_kept()) return;
    if (holder != TypeId::kVoid) {
      report.note({}, "{}", describe_layout(c_, holder));
      report.note(c_.span(use_), "it is in a `uniform` buffer because of this");
    }
    report.note(
        {}, "the language feature `uniform_buffer_standard_layout` lifts this rule, but is not among those allowed");
  }

  Checker& c_;
  ExprId use_;
};

}  // namespace

uint32_t required_alignment(const Checker& c, TypeId type, Space space) {
  const bool is_aggregate = c[type].kind == TypeKind::kArray || c[type].kind == TypeKind::kStruct;
  const bool is_strict = space == Space::kUniform && !c.allowed.has(ir::Feature::kStandardUniformLayout);
  return is_aggregate && is_strict ? std::max(c[type].align, kUniformUnit) : c[type].align;
}

void check_layout(Checker& c, TypeId pointer, ExprId at) {
  if (ir::space_of(pointer) != Space::kUniform || c.allowed.has(ir::Feature::kStandardUniformLayout)) return;
  UniformLayout(c, at).check(ir::store_type(pointer), TypeId::kVoid, at);
}

bool check_store_type(Checker& c, TypeId pointer, ExprId at, bool is_variable) {
  const TypeId type = ir::store_type(pointer);
  const StoreFault fault = find_store_fault(c[type], ir::space_of(pointer), ir::access_of(pointer), is_variable);
  if (fault.reason.empty()) {
    if (is_variable) check_layout(c, pointer, at);
    return true;
  }
  const Report report = c.error(at, Code::kWrongAddressSpace, "{} cannot be in the `{}` address space: {}",
                                quote(c, type, at), ir::kSpaceNames[raw(ir::space_of(pointer))], fault.reason);
  if (const Decl* const member = report.is_kept() ? find_member_with(c, type, fault.trait) : nullptr) {
    report.note(c.span(member->type), "it holds one in the member `{}`", c.text(member->name));
  }
  if (!fault.advice.empty()) report.help("{}", fault.advice);
  return false;
}

std::string describe_layout(const Checker& c, TypeId type) {
  constexpr size_t kMostShown = 64;
  std::string table = woad::format("the layout of `{}` is, in bytes:\noffset  size  align", c.module.spell(type));
  const auto members = c.module.types.members(type);
  for (const ir::Member& member : members.first(std::min(members.size(), kMostShown))) {
    table += woad::format("\n{:>6}{:>6}{:>7}  {:.80}: {:.80}", member.offset, member.size, member.align,
                          c.module.names[member.name], c.module.spell_as_source(member.type));
  }
  if (members.size() > kMostShown) table += "\n   ...";
  return table + woad::format("\n{:>12}{:>7}  in all", c[type].size, c[type].align);
}

}  // namespace woad::check
