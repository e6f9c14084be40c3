// Types for memory. SPIR-V gives each offset and stride, and lets any integer be atomic; WGSL derives all that from the
// type. So a variable may need another type than its value has, and a Shape says how the one holds the other.
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

using Form = Shape::Form;

// The longest array that can be an immediate's struct.
constexpr uint32_t kMostImmediateElements = 256;

enum Rule : uint8_t {
  kExplicit = 1 << 0,   // Offsets and strides are as decorated.
  kImmediate = 1 << 1,  // There may be no array.
  kPacked = 1 << 2,     // Nothing may need more alignment than a scalar.
  kRowMajor = 1 << 3,
  kAtomicLeaves = 1 << 4,   // The integers that are in no further struct.
  kAtomicMembers = 1 << 5,  // Those that the survey found.
};

struct Context {
  uint32_t rules = 0;
  uint32_t matrix_stride = 0;

  [[nodiscard]] bool has(uint32_t rule) const { return (rules & rule) != 0; }
  [[nodiscard]] Context with(uint32_t rule) const { return {rules | rule, matrix_stride}; }
};

Stored lay_out(Reader& r, Id id, Context context);

// Equal keys give one result, so that contexts which make no difference make no second type.
template <typename Make>
Stored once(Reader& r, std::span<const uint32_t> key, Make make) {
  const auto [index, is_new] = r.layout_keys.intern(key);
  if (is_new) {
    r.keyed_layouts.push_back({});
    const Stored made = make();
    r.keyed_layouts[index] = made;
  }
  return r.keyed_layouts[index];
}

Stored shaped(Reader& r, Form form, TypeId value, TypeId type, std::span<const Stored> parts) {
  if (type == TypeId::kError) return {};
  SmallVector<uint32_t, 32> key;
  key.append(std::array{raw(form), raw(value), raw(type)});
  for (const Stored& part : parts) key.append(std::array{raw(part.type), raw(part.shape), part.member});
  return once(r, key, [&] {
    const Range<Stored> range = {size32(r.shape_parts), size32(parts)};
    r.shape_parts.append(parts);
    return Stored{type, add_shape(r, {form, value, range})};
  });
}

// An immediate has a struct in place of an array.
Stored as_members(Reader& r, TypeId value, Stored element, uint32_t stride) {
  const uint32_t count = r[value].count;
  if (count == 0 || count > kMostImmediateElements) return {};
  SmallVector<ir::Member, 8> members;
  SmallVector<Stored, 8> parts;
  for (uint32_t i = 0; i < count; ++i) {
    members.push_back({make_name(r, woad::format("e{}", i)), element.type, i + 1 < count ? stride : 0});
    parts.push_back({element.type, element.shape, i});
  }
  return shaped(r, Form::kMembers, value, struct_type(r, intern_name(r, "Elements"), members), parts);
}

bool fits(const Reader& r, Stored stored, uint32_t offset, uint32_t room) {
  return stored.type != TypeId::kError && offset % r[stored.type].align == 0 && r[stored.type].size <= room;
}

// An array, the columns of a matrix or the components of a vector. A stride of 0 is WGSL's own.
template <typename LayOutElement>
Stored lay_out_elements(Reader& r, TypeId value, uint32_t stride, Context context, LayOutElement lay_out_element) {
  Stored element = lay_out_element(context);
  if (stride != 0 && !fits(r, element, stride, stride)) element = lay_out_element(context.with(kPacked));
  if (element.type == TypeId::kError || (stride != 0 && !fits(r, element, stride, stride))) return {};
  const ir::Type whole = r[value];
  const uint32_t natural = r[element.type].stride();
  const bool is_padded = stride > natural;
  const bool may_stay = whole.kind == TypeKind::kArray ? !context.has(kImmediate)
                                                       : whole.kind == TypeKind::kMatrix || !context.has(kPacked);
  if (may_stay && !is_padded && element.shape == ShapeId::kPlain) return {value};
  if (context.has(kImmediate)) return as_members(r, value, element, is_padded ? stride : natural);
  std::array wrapper = {ir::Member{intern_name(r, "value"), element.type, stride}};
  const TypeId held = is_padded ? struct_type(r, intern_name(r, "Padded"), wrapper) : element.type;
  if (held == TypeId::kError) return {};
  const TypeId type =
      r.module.types.array(held, whole.count == 0 ? ir::Extent::runtime() : ir::Extent::fixed(whole.count));
  return shaped(r, is_padded ? Form::kPadded : Form::kElements, value, type, {&element, 1});
}

Stored lay_out_basic(Reader& r, TypeId value, Context context) {
  if (ir::is_scalar(value)) {
    const bool is_atomic = context.has(kAtomicLeaves) && ir::is_integer(ir::scalar_of(value));
    return is_atomic ? Stored{r.module.types.atomic(value), ShapeId::kAtomic} : Stored{value};
  }
  if (ir::is_matrix(value) && context.has(kRowMajor)) {
    const TypeId transposed = ir::basic_type(ir::scalar_of(value), ir::columns_of(value), ir::rows_of(value));
    const Stored rows = lay_out_basic(r, transposed, {context.rules & ~kRowMajor, context.matrix_stride});
    return shaped(r, Form::kRows, value, rows.type, {&rows, 1});
  }
  return lay_out_elements(r, value, ir::is_matrix(value) ? context.matrix_stride : 0, context,
                          [&](Context inner) { return lay_out_basic(r, r[value].element, inner); });
}

class StructLayout {
 public:
  StructLayout(Reader& r, Id id, Context context)
      : r_(r), id_(id), value_(TypeId{r[id].index}), context_(context), definition_(r.binary.definition(id)) {}

  // `may_adopt` makes the result the type of the struct's values too, if it differs only in its gaps.
  Stored run(bool may_adopt) {
    const uint32_t count = r_[value_].count;
    parts_.resize(count);
    SmallVector<uint64_t, 16> order;
    for (uint32_t i = 0; i < count; ++i) {
      const auto offset = context_.has(kExplicit) ? r_.binary.decoration(id_, spv::DecorationOffset, i) : 0;
      if (!offset) return {};
      order.push_back(pair_key(*offset, i));
    }
    std::sort(order.begin(), order.end());
    const auto offset_at = [&](size_t i) { return i < count ? static_cast<uint32_t>(order[i] >> 32) : kNoIndex; };
    if (offset_at(0) != 0) add_padding(offset_at(0));
    for (uint32_t i = 0; i < count; ++i) {
      if (!add_member(static_cast<uint32_t>(order[i]), offset_at(i), offset_at(i + 1))) return {};
    }
    bool is_plain = members_.size() == count;
    for (uint32_t i = 0; i < count; ++i) is_plain &= parts_[i].shape == ShapeId::kPlain && parts_[i].member == i;
    if (is_plain && !context_.has(kExplicit)) return {value_};
    const TypeId type = struct_type(r_, r_[value_].name, members_);
    if (is_plain && may_adopt && type != TypeId::kError) r_[id_].index = raw(type);
    return is_plain && raw(type) == r_[id_].index ? Stored{type} : shaped(r_, Form::kMembers, value_, type, parts_);
  }

 private:
  void add_padding(uint32_t size) {
    const bool is_whole = size % sizeof(uint32_t) == 0;
    members_.push_back({intern_name(r_, "padding"), is_whole ? TypeId::kU32 : TypeId::kF16, size});
  }

  [[nodiscard]] Context context_of(uint32_t index) const {
    Context context = {context_.rules};
    if (context.has(kAtomicMembers) && r_.atomic_members.find(pair_key(id_, index))) context.rules |= kAtomicLeaves;
    if (!context.has(kExplicit)) return context;
    if (r_.binary.has(id_, spv::DecorationRowMajor, index)) context.rules |= kRowMajor;
    context.matrix_stride = r_.binary.decoration(id_, spv::DecorationMatrixStride, index).value_or(0);
    return context;
  }

  // `end` is where the next one starts, or kNoIndex.
  bool add_member(uint32_t index, uint32_t offset, uint32_t end) {
    const ir::Member source = r_.module.types.members(value_)[index];
    const Context context = context_of(index);
    const uint32_t room = context.has(kExplicit) ? end - offset : kNoIndex;
    Stored stored = lay_out(r_, definition_[index + 1], context);
    if (!fits(r_, stored, offset, room)) stored = lay_out(r_, definition_[index + 1], context.with(kPacked));
    if (!fits(r_, stored, offset, room) || (r_[stored.type].has(ir::kRuntimeSized) && end != kNoIndex)) return false;
    const uint32_t first = size32(members_);
    uint32_t last_offset = offset;
    if (ir::is_vector(source.type) && stored.shape != ShapeId::kPlain && !context.has(kAtomicLeaves)) {
      // Members are allowed in every address space, where a tight array is not.
      const Stored component = {ir::component_type(source.type)};
      const std::string_view name = source.name == NameId::kNone ? "vector" : r_.module.names[source.name];
      for (uint32_t i = 0; i < ir::rows_of(source.type); ++i) {
        members_.push_back({make_name(r_, woad::format("{}_{}", name, "xyzw"[i])), component.type});
      }
      last_offset += r_[source.type].size - r_[component.type].size;
      stored = shaped(r_, Form::kScattered, source.type, component.type, {&component, 1});
    } else {
      members_.push_back({source.name, stored.type});
    }
    parts_[index] = {stored.type, stored.shape, first};
    // A gap that the next member's alignment makes needs no `@size`.
    if (context.has(kExplicit) && first > 0 && round_up(end_of_last_, r_[stored.type].align) != offset) {
      members_[first - 1].size = offset - start_of_last_;
    }
    start_of_last_ = last_offset;
    end_of_last_ = uint64_t{last_offset} + r_[stored.type].size;
    return true;
  }

  Reader& r_;
  Id id_;
  TypeId value_;
  Context context_;
  Instruction definition_;
  SmallVector<ir::Member, 8> members_;
  SmallVector<Stored, 8> parts_;  // In SPIR-V's order.
  uint32_t start_of_last_ = 0;
  uint64_t end_of_last_ = 0;
};

Stored lay_out(Reader& r, Id id, Context context) {
  const auto value = TypeId{r[id].index};
  if (!take_step(r)) return {};
  if (ir::is_basic(value)) return lay_out_basic(r, value, context);
  if (is_empty_struct(r, id)) return {value};
  const bool is_struct = r[value].kind == TypeKind::kStruct;
  if (is_struct) context = {context.rules & ~(kRowMajor | kAtomicLeaves)};
  return r.layouts.memoize(pair_key(context.matrix_stride, id << 8 | context.rules), [&] {
    if (is_struct) return StructLayout(r, id, context).run(false);
    const uint32_t stride =
        context.has(kExplicit) ? r.binary.decoration(id, spv::DecorationArrayStride).value_or(0) : 0;
    return lay_out_elements(r, value, stride, context,
                            [&](Context inner) { return lay_out(r, r.binary.definition(id)[1], inner); });
  });
}

}  // namespace

TypeId struct_type(Reader& r, NameId name, std::span<ir::Member> members) {
  if (members.size() > limits::kStructMembers) return TypeId::kError;
  SmallVector<uint32_t, 32> key;
  key.append(std::array{kNoIndex, raw(name)});
  for (const ir::Member& member : members) key.append(std::array{raw(member.name), raw(member.type), member.size});
  return once(r, key, [&] { return Stored{r.module.types.add_struct(name, members)}; }).type;
}

void adopt_layout(Reader& r, Id structure) {
  r.layouts.insert(pair_key(0, structure << 8 | kExplicit), StructLayout(r, structure, {kExplicit}).run(true));
}

Stored lay_out_variable(Reader& r, Id type, Space space, uint16_t uses) {
  Context context;
  if (ir::is_host_visible(space)) context.rules |= kExplicit;
  if (space == Space::kImmediate) context.rules |= kImmediate;
  if ((uses & kIsAtomic) != 0) context.rules |= kAtomicLeaves;
  if ((uses & kHoldsAtomic) != 0) context.rules |= kAtomicMembers;
  return lay_out(r, type, context);
}

ShapeId add_shape(Reader& r, const Shape& shape) {
  r.shapes.push_back(shape);
  return ShapeId{raw(ShapeId::kFirstMade) + size32(r.shapes) - 1};
}

}  // namespace woad::lift
