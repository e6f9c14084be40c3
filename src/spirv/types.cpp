// Declarations of types and constants.
#include "base/half.hpp"
#include "spirv/writer.hpp"

namespace woad::spirv {

spv::StorageClass storage_class(Space space) {
  constexpr std::array<spv::StorageClass, ir::kSpaceNames.size()> kClasses = {
      spv::StorageClassFunction,        spv::StorageClassPrivate,       spv::StorageClassWorkgroup,
      spv::StorageClassUniform,         spv::StorageClassStorageBuffer, spv::StorageClassPushConstant,
      spv::StorageClassUniformConstant, spv::StorageClassInput,         spv::StorageClassOutput};
  return kClasses[raw(space)];
}

uint32_t scalar_bits(const ir::Constants& constants, ir::ConstId id) {
  if (constants.type(id) == TypeId::kF32) return std::bit_cast<uint32_t>(static_cast<float>(constants.as_float(id)));
  if (constants.type(id) == TypeId::kF16) return f16_bits(constants.as_float(id));
  return static_cast<uint32_t>(constants.as_integer(id));
}

Id Writer::unique_type(spv::Op op, std::span<const uint32_t> operands) {
  ScratchList<uint32_t> key(word_stack_);
  key.add(op);
  for (const uint32_t operand : operands) key.add(operand);
  const auto [index, is_new] = unique_keys_.intern(key.items());
  if (is_new) {
    unique_types_.push_back(fresh_id());
    declarations.add(op, {unique_types_.back()});
    declarations.push(operands);
  }
  return unique_types_[index];
}

Id Writer::pointer_type(TypeId id) {
  const Space space = ir::space_of(id);
  const TypeId store = ir::store_type(id);
  const Id pointee = ir::is_host_visible(space) ? laid_out_type(store) : type(store);
  return pointer_types_.memoize(pair_key(space, pointee), [&] {
    declarations.add(spv::OpTypePointer, {bound, storage_class(space), pointee});
    return fresh_id();
  });
}

Id Writer::declare_plain_type(TypeId id) {
  const ir::Type& info = module.types[id];
  const auto declare = [&](spv::Op op, std::initializer_list<uint32_t> operands) {
    declarations.add(op, {bound});
    declarations.push({operands.begin(), operands.size()});
    return fresh_id();
  };
  switch (info.kind) {
    case TypeKind::kScalar:
      if (id == TypeId::kF16) require(spv::CapabilityFloat16);
      if (id == TypeId::kBool) return declare(spv::OpTypeBool, {});
      if (ir::is_float(info.scalar)) return declare(spv::OpTypeFloat, {info.size * 8});
      if (ir::is_narrow(id)) require(spv::CapabilityInt8);
      return declare(spv::OpTypeInt, {info.size * 8, info.scalar == Scalar::kI32 ? 1U : 0U});
    case TypeKind::kVector: return declare(spv::OpTypeVector, {type(info.element), info.count});
    case TypeKind::kMatrix: return declare(spv::OpTypeMatrix, {type(info.element), info.count});
    case TypeKind::kAtomic:
      if (!info.has(ir::kHasWideAtomic)) return type(info.element);
      require(spv::CapabilityInt64);
      return declare(spv::OpTypeInt, {64, 0});
    case TypeKind::kBindingArray: return declare(spv::OpTypeArray, {type(info.element), u32(info.count)});
    case TypeKind::kSubgroupMatrix: return cooperative_matrix_type(*this, info);
    case TypeKind::kArray:
    case TypeKind::kStruct: return declare_aggregate(id, false);
    case TypeKind::kSampler: return unique_type(spv::OpTypeSampler, {});
    case TypeKind::kTexture: return image_type(*this, info.texture);
    default: assert(id == TypeId::kVoid); return declare(spv::OpTypeVoid, {});
  }
}

Id Writer::other_type(TypeId id) {
  if (id < TypeId::kFirstInterned) return predeclared_types_[raw(id)] = declare_plain_type(id);
  return other_types_.memoize(raw(id), [&] { return ir::is_pointer(id) ? pointer_type(id) : declare_plain_type(id); });
}

Id Writer::laid_out_type(TypeId id) {
  const TypeKind kind = module.types[id].kind;
  if (kind != TypeKind::kArray && kind != TypeKind::kStruct) return type(id);
  return laid_out_types_.memoize(raw(id), [&] { return declare_aggregate(id, true); });
}

// A matrix's layout is on the member that holds it, even through arrays.
void Writer::decorate_member(Id parent, uint32_t index, uint32_t offset, TypeId type) {
  annotations.add(spv::OpMemberDecorate, {parent, index, spv::DecorationOffset, offset});
  while (module.types[type].kind == TypeKind::kArray) type = module.types[type].element;
  if (!ir::is_matrix(type)) return;
  annotations.add(spv::OpMemberDecorate, {parent, index, spv::DecorationColMajor});
  annotations.add(spv::OpMemberDecorate, {parent, index, spv::DecorationMatrixStride, module.types[type].align});
}

Id Writer::declare_aggregate(TypeId id, bool laid_out) {
  const ir::Type& info = module.types[id];
  const auto part = [&](TypeId of) { return laid_out ? laid_out_type(of) : type(of); };
  const Id result = fresh_id();
  if (info.kind == TypeKind::kArray) {
    if (info.has(ir::kRuntimeSized)) {
      declarations.add(spv::OpTypeRuntimeArray, {result, part(info.element)});
    } else {
      declarations.add(spv::OpTypeArray,
                       {result, part(info.element),
                        info.has(ir::kOverrideSized) ? open_constant(ir::extent_of(info)) : u32(info.count)});
    }
    if (laid_out) decorate(result, spv::DecorationArrayStride, module.types[info.element].stride());
    return result;
  }
  const auto members = module.types.members(id);
  ScratchList<Id> member_types(word_stack_);
  for (const ir::Member& member : members) member_types.add(part(member.type));
  declarations.add(spv::OpTypeStruct, {result});
  declarations.push(member_types.items());
  name(result, info.name);
  for (uint32_t i = 0; i < members.size(); ++i) {
    if (laid_out) decorate_member(result, i, members[i].offset, members[i].type);
    if (!options.names) continue;
    debug.add(spv::OpMemberName, {result, i});
    debug.push(module.names[members[i].name]);
  }
  return result;
}

// Blocks cannot nest, so a struct that is also a member of another is declared twice.
Id Writer::block_type(TypeId id) {
  return block_types_.memoize(raw(id), [&] {
    Id result = 0;
    if (is_own_block(module.types[id])) {
      result = declare_aggregate(id, true);
    } else {
      const Id member = laid_out_type(id);
      declarations.add(spv::OpTypeStruct, {result = fresh_id(), member});
      decorate_member(result, 0, 0, id);
    }
    decorate(result, spv::DecorationBlock);
    return result;
  });
}

Id Writer::u32(uint32_t number) {
  return numbers_.memoize(number, [&] {
    declarations.add(spv::OpConstant, {type(TypeId::kU32), bound, number});
    return fresh_id();
  });
}

Id Writer::boolean(bool truth) {
  Id& id = booleans_[truth ? 1 : 0];
  if (id == 0) {
    declarations.add(truth ? spv::OpConstantTrue : spv::OpConstantFalse, {type(TypeId::kBool), id = fresh_id()});
  }
  return id;
}

Id Writer::declare_scalar_constant(ir::ConstId id) {
  const TypeId scalar = module.constants.type(id);
  const uint32_t bits = scalar_bits(module.constants, id);
  if (scalar == TypeId::kU32) return u32(bits);
  if (scalar == TypeId::kBool) return boolean(bits != 0);
  declarations.add(spv::OpConstant, {type(scalar), bound, bits});
  return fresh_id();
}

Id Writer::constant(ir::ConstId id) {
  return constants_.memoize(raw(id), [&] { return declare_constant(id); });
}

Id Writer::declared(ValueId operand) {
  if (ir::kind_of(operand) == ir::ValueKind::kConstant) return constant(ir::ConstId{ir::index_of(operand)});
  return ir::kind_of(operand) == ir::ValueKind::kGlobal ? global(ir::as_global(operand)) : open_constant(operand);
}

Id Writer::declare_constant(ir::ConstId id) {
  const ir::Constant& info = module.constants[id];
  if (info.form == ir::Constant::Form::kScalar) return declare_scalar_constant(id);
  ScratchList<Id> elements(word_stack_);
  for (uint32_t i = 0; !info.is_zero && i < module.types[info.type].count; ++i) {
    elements.add(constant(module.constants.element(id, i)));
  }
  declarations.add(info.is_zero ? spv::OpConstantNull : spv::OpConstantComposite, {type(info.type), bound});
  declarations.push(elements.items());
  return fresh_id();
}

}  // namespace woad::spirv
