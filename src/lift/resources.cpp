// Variables at module scope, but for inputs and outputs. One that WGSL cannot declare is an error only where it is
// used.
#include "lift/reader.hpp"
#include "spirv/translations.hpp"

namespace woad::lift {
namespace {

using ir::Access;
using ir::TextureKind;

ir::GlobalId add_global(Reader& r, TypeId pointer, NameId name, ValueId initializer = ValueId::kNone) {
  if (r[ir::store_type(pointer)].has(ir::kHasF16)) r.enable(ir::Extension::kF16);
  if (r.module.globals.size() >= limits::kGlobalVariables) past_limit(r, "the binary has too many variables");
  return r.module.globals.add({name, pointer, initializer, {}, {}, r.binary.offset(r.at)});
}

class Variable {
 public:
  Variable(Reader& r, Instruction definition, Vector<Resource>& resources)
      : r_(r), definition_(definition), id_(definition.result()), type_(r.binary.pointee(id_)), resources_(resources) {}

  void declare() {
    const Node& pointer = r_[definition_.type()];
    if (pointer.kind == Kind::kRefused) return r_.bind(id_, Kind::kRefused, pointer.index);
    if (pointer.kind != Kind::kPointerType) return void(wrong_id(r_, definition_.type(), "a pointer type"));
    if (r_[type_].kind == Kind::kHandleType) return declare_handle();
    if (r_[type_].kind != Kind::kType || TypeId{r_[type_].index} == TypeId::kVoid) {
      return refuse(r_, id_, "variable pointers");
    }
    switch (definition_[2]) {
      case spv::StorageClassInput:
      case spv::StorageClassOutput: return declare_stage_variable(r_, definition_);
      case spv::StorageClassPrivate: return has_use(kIsUsed) ? declare_private() : void();
      case spv::StorageClassWorkgroup: return has_use(kIsUsed) ? declare_workgroup() : void();
      case spv::StorageClassPushConstant: return declare_memory(Space::kImmediate, Access::kRead);
      case spv::StorageClassUniform:
        if (!r_.binary.has(type_, spv::DecorationBufferBlock)) return declare_memory(Space::kUniform, Access::kRead);
        [[fallthrough]];
      case spv::StorageClassStorageBuffer: return declare_memory(Space::kStorage, buffer_access());
      case spv::StorageClassUniformConstant: return refuse(r_, id_, "one of OpenGL's uniforms that are in no block");
      default:
        return refuse(r_, id_, r_.out.made_names.emplace_front(woad::format("storage class {}", definition_[2])));
    }
  }

 private:
  [[nodiscard]] bool has_use(uint32_t use) const { return (r_[id_].uses & use) != 0; }

  // A block without a name of its own has its type's.
  NameId name() {
    const NameId own = name_of(r_, id_);
    std::string of_type(own == NameId::kNone ? r_.binary.name(type_) : "");
    if (of_type.empty()) return own;
    const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    for (size_t i = 0; i < of_type.size() && is_capital(of_type[i]); ++i) of_type[i] += 'a' - 'A';
    return make_name(r_, std::move(of_type));
  }

  [[nodiscard]] uint32_t count_members_with(spv::Decoration kind) const {
    const Instruction block = r_.binary.definition(type_);
    uint32_t count = 0;
    for (uint32_t i = 0; block.op() == spv::OpTypeStruct && i + 1 < block.size() && take_step(r_); ++i) {
      count += r_.binary.has(type_, kind, i) ? 1 : 0;
    }
    return count;
  }

  // WebGPU lets no vertex shader have a resource that is writable.
  [[nodiscard]] bool is_read_only() const {
    return r_.binary.has(id_, spv::DecorationNonWritable) || (has_use(kIsInVertexStage) && !has_use(kIsWritten));
  }

  // WGSL has atomics only in writable memory.
  [[nodiscard]] Access buffer_access() const {
    const bool is_declared_so = count_members_with(spv::DecorationNonWritable) == r_[TypeId{r_[type_].index}].count;
    const bool may_be_read_only = !has_use(kIsWritten | kIsAtomic | kHoldsAtomic);
    return may_be_read_only && (is_declared_so || is_read_only()) ? Access::kRead : Access::kReadWrite;
  }

  void note_coherence() {
    if (!has_use(kIsWritten)) return;
    const auto has = [&](spv::Decoration kind) { return r_.binary.has(id_, kind) || count_members_with(kind) != 0; };
    r_.signals.is_coherent |= has(spv::DecorationCoherent);
    r_.signals.is_volatile |= has(spv::DecorationVolatile);
  }

  void bind_memory(Space space, Access access, Stored stored) {
    const ir::GlobalId global = add_global(r_, ir::pointer_type(space, stored.type, access), name());
    r_.bind(id_, Kind::kPlace, raw(add_root(r_, ir::make_value(global), stored.shape)));
    if (r_.module.globals[global].is_resource()) resources_.push_back({id_, global, ir::GlobalId::kNone});
  }

  void declare_memory(Space space, Access access) {
    if (space != Space::kImmediate && !has_binding()) return;
    if (space == Space::kStorage) note_coherence();
    const Stored stored = lay_out_variable(r_, type_, space, access == Access::kRead ? 0 : r_[id_].uses);
    if (stored.type == TypeId::kError) {
      return refuse(r_, id_, "a block whose members overlap, or are misaligned or too large");
    }
    if (space != Space::kStorage && r_[stored.type].has(ir::kRuntimeSized)) {
      return refuse(r_, id_, "an array without a length outside a storage buffer");
    }
    bind_memory(space, access, stored);
  }

  void declare_private() {
    const TypeId type = value_type(r_, type_);
    const ValueId initializer = definition_.size() > 3 ? value(r_, definition_[3], type) : ValueId::kNone;
    r_.bind(id_, Kind::kPlace, raw(add_root(r_, add_private(r_, type, name(), initializer))));
  }

  // Only here can an override be the length of an array. An initializer can only be zero, as in WGSL.
  void declare_workgroup() {
    if (r_.binary.has(type_, spv::DecorationBlock)) return refuse(r_, id_, "workgroup memory with an explicit layout");
    value_type(r_, type_);
    Stored stored = lay_out_variable(r_, type_, Space::kWorkgroup, r_[id_].uses);
    const Instruction array = r_.binary.definition(type_);
    const ValueId length = array.op() == spv::OpTypeArray ? value(r_, array[2]) : u32(r_, 0);
    if (stored.type == TypeId::kError) return void(wrong_types(r_));
    if (!ir::is_constant(length)) {
      stored.type = r_.module.types.array(r_[stored.type].element, ir::override_extent(length));
    }
    bind_memory(Space::kWorkgroup, Access::kReadWrite, stored);
  }

  bool has_binding() {
    if (r_.binary.has(id_, spv::DecorationBinding)) return true;
    refuse(r_, id_, "a resource without a binding");
    return false;
  }

  // SPIR-V need not say how a storage image is used, and WebGPU allows `read_write` for few formats.
  [[nodiscard]] Access image_access(ir::TexelFormat format) const {
    if (has_use(kIsRead) && has_use(kIsWritten)) return Access::kReadWrite;
    if (is_read_only()) return Access::kRead;
    if (r_.binary.has(id_, spv::DecorationNonReadable)) return Access::kWrite;
    if (format >= ir::TexelFormat::kR32Uint && format <= ir::TexelFormat::kR32Float) return Access::kReadWrite;
    return has_use(kIsRead) ? Access::kRead : Access::kWrite;
  }

  // Gives the feature that WGSL lacks, or nothing.
  std::string_view describe_storage(Instruction image, ir::Texture& texture) {
    if (image[7] == spv::ImageFormatUnknown) return "a storage image without a format";
    const size_t format = std::ranges::find(spirv::kFormats, image[7]) - spirv::kFormats.begin();
    if (format == spirv::kFormats.size()) return "a storage image of a 64-bit format";
    if (texture.multisampled) return "a multisampled storage image";
    if (texture.dimension == ir::Dimension::kCube) return "a storage image that is a cube";
    texture.kind = TextureKind::kStorage;
    texture.format = static_cast<ir::TexelFormat>(format);
    texture.channel = ir::kTexelFormatChannels[raw(texture.format)];
    texture.access = image_access(texture.format);
    r_.has_read_write_image |= texture.access == Access::kReadWrite;
    note_coherence();
    return "";
  }

  std::string_view describe_image(Instruction image, ir::Texture& texture) {
    // An input attachment is a texture that is read at the fragment's position.
    const bool is_attachment = image[2] == spv::DimSubpassData;
    const uint32_t dimension = is_attachment ? uint32_t{spv::Dim2D} : image[2];
    if (dimension == spv::DimBuffer) return "a texel buffer";
    if (dimension > spv::DimCube) return "a rectangle texture";
    const TypeId channel = data_type(r_, image[1]);
    texture = {.dimension = static_cast<ir::Dimension>(dimension),
               .arrayed = image[4] != 0,
               .multisampled = image[5] != 0,
               .channel = channel == TypeId::kI32 || channel == TypeId::kU32 ? ir::scalar_of(channel) : Scalar::kF32};
    const bool is_flat = dimension == spv::Dim2D || dimension == spv::DimCube;
    if (texture.arrayed && !is_flat) return "a 1D or 3D texture with layers";
    if (texture.multisampled && (texture.arrayed || dimension != spv::Dim2D)) {
      return "a multisampled texture with layers";
    }
    if (image[6] == 2 && !is_attachment) return describe_storage(image, texture);
    const bool is_depth = has_use(kIsCompared) || (image[3] == 1 && !has_use(kNeedsColor));
    if (is_depth && is_flat && texture.channel == Scalar::kF32) texture.kind = TextureKind::kDepth;
    return "";
  }

  void declare_handle() {
    if (definition_[2] != spv::StorageClassUniformConstant) {
      return refuse(r_, id_, "a texture or sampler that is chosen as the shader runs");
    }
    if (!has_binding()) return;
    const Instruction type = r_.binary.definition(type_);
    const auto add_handle = [&](TypeId handle, NameId called) {
      return add_global(r_, ir::pointer_type(Space::kHandle, handle, Access::kRead), called);
    };
    const TypeId sampler_type = has_use(kIsCompared) ? TypeId::kComparisonSampler : TypeId::kSampler;
    if (type.op() == spv::OpTypeSampler) {
      const ir::GlobalId sampler = add_handle(sampler_type, name());
      resources_.push_back({id_, sampler, ir::GlobalId::kNone});
      return bind_handle(r_, id_, {ValueId::kNone, ir::make_value(sampler)});
    }
    const bool is_combined = type.op() == spv::OpTypeSampledImage;
    const Instruction image = is_combined ? r_.binary.definition(type[1]) : type;
    if (image.op() != spv::OpTypeImage) return void(wrong_id(r_, type[1], "an image type"));
    ir::Texture texture;
    if (const std::string_view lack = describe_image(image, texture); !lack.empty()) return refuse(r_, id_, lack);
    const ir::GlobalId global = add_handle(r_.module.types.texture(texture), name());
    const ir::GlobalId sampler = is_combined ? add_handle(sampler_type, sampler_name(r_, name())) : ir::GlobalId::kNone;
    resources_.push_back({id_, global, sampler});
    bind_handle(r_, id_, {ir::make_value(global), is_combined ? ir::make_value(sampler) : ValueId::kNone});
  }

  Reader& r_;
  Instruction definition_;
  Id id_;
  Id type_;  // What it holds.
  Vector<Resource>& resources_;
};

}  // namespace

void declare_variables(Reader& r) {
  SmallVector<Resource, 16> resources;
  for (const Instruction variable : r.binary.variables) {
    if (r.has_failed) return;
    r.at = variable;
    r.subject = variable.result();
    Variable(r, variable, resources).declare();
  }
  r.subject = 0;
  if (!r.has_failed) assign_bindings(r, resources);
}

ValueId add_private(Reader& r, TypeId type, NameId name, ValueId initializer) {
  const TypeId pointer = ir::pointer_type(Space::kPrivate, type, Access::kReadWrite);
  return ir::make_value(add_global(r, pointer, name, initializer != ValueId::kNone ? initializer : zero(r, type)));
}

NameId sampler_name(Reader& r, NameId texture) {
  return texture == NameId::kNone ? texture : make_name(r, woad::format("{}_sampler", r.module.names[texture]));
}

}  // namespace woad::lift
