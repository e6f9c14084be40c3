#include "reflect/host.hpp"

#include <algorithm>
#include <span>

#include "base/format.hpp"
#include "reflect/host_names.hpp"

namespace woad::host {
namespace {

// Past this many, the rest of a nest of arrays is a record. So a deep type is spelled once, however often it is used.
constexpr size_t kMostArrays = 8;
constexpr size_t kLongestComment = 80;
// WebGPU asks for a multiple of this in the size of a storage binding.
constexpr uint32_t kBindingUnit = 4;

bool is_typed_buffer(const Type& type) { return type.is_host_shareable && type.kind != TypeKind::kBuffer; }

// The structs that pass between stages or leave the last one, which have no layout that a host can see.
std::vector<bool> find_stage_structs(const Reflection& reflection) {
  Names entry_points;
  std::vector<Stage> stages;
  for (const EntryPoint& entry : reflection.entry_points) {
    entry_points.intern(entry.name);
    stages.push_back(entry.stage);
  }
  std::vector<bool> found(reflection.types.size());
  std::vector<TypeIndex> vertices;
  for (const Function& function : reflection.functions) {
    const NameId entry = entry_points.find(function.name);
    if (entry == NameId::kNone) continue;
    if (function.result) found[*function.result] = true;
    for (const Parameter& parameter : function.parameters) {
      found[parameter.type] = true;
      if (stages[raw(entry)] == Stage::kVertex) vertices.push_back(parameter.type);
    }
  }
  for (const TypeIndex vertex : vertices) found[vertex] = false;
  return found;
}

// By type, whether a host may have to write it.
std::vector<bool> find_wanted_types(const Reflection& reflection) {
  const std::vector<Type>& types = reflection.types;
  const std::vector<bool> is_stage_struct = find_stage_structs(reflection);
  std::vector<bool> wanted(types.size());
  bool has_views = false;  // They can read any struct.
  for (const Binding& binding : reflection.bindings) {
    wanted[binding.type] = true;
    has_views = has_views || types[binding.type].kind == TypeKind::kBuffer;
  }
  for (const Declaration& immediate : reflection.immediates) wanted[immediate.type] = true;
  for (size_t i = types.size(); i-- > 0;) {
    const Type& type = types[i];
    if (type.line != 0 && type.is_host_shareable && (has_views || !is_stage_struct[i])) wanted[i] = true;
    if (!wanted[i]) continue;
    if (type.element) wanted[*type.element] = true;
    for (const Member& member : type.members) wanted[member.type] = true;
  }
  return wanted;
}

// "light_list" gives "LightList".
std::string camel_case(std::string_view name) {
  std::string camel;
  bool starts_word = true;
  for (const char byte : name) {
    const bool is_raised = starts_word && byte >= 'a' && byte <= 'z';
    if (is_raised && camel.ends_with('_')) camel.pop_back();
    camel += is_raised ? static_cast<char>(byte - 'a' + 'A') : byte;
    starts_word = byte == '_';
  }
  return camel;
}

class RecordFinder {
 public:
  RecordFinder(const Reflection& reflection, const Naming& naming)
      : reflection_(reflection),
        types_(reflection.types),
        naming_(naming),
        file_(naming, Role::kType),
        record_of_(types_.size(), kNoIndex) {}

  std::vector<Record> find() {
    const std::vector<bool> wanted = find_wanted_types(reflection_);
    const auto is_declared = [&](size_t i) { return wanted[i] && types_[i].kind == TypeKind::kStruct; };
    for (size_t i = 0; i < types_.size(); ++i) {
      if (is_declared(i)) file_.announce(types_[i].name);
    }
    for (size_t i = 0; i < types_.size(); ++i) {
      if (is_declared(i)) record_of_[i] = add_record(file_.name_for(types_[i].name), types_[i], types_[i].members);
    }
    for (const Binding& binding : reflection_.bindings) add_variable(binding.name, binding.type, "Buffer");
    for (const Declaration& immediate : reflection_.immediates) add_variable(immediate.name, immediate.type, "Data");
    return std::move(records_);
  }

 private:
  void add_variable(const std::string& name, TypeIndex type, const char* suffix) {
    if (!is_typed_buffer(types_[type]) || types_[type].kind == TypeKind::kStruct) return;
    const uint32_t record = add_wrapper(camel_case(name) + suffix, name, type);
    records_[record].is_variable = true;
  }

  uint32_t add_wrapper(std::string_view name, const std::string& member_name, TypeIndex type) {
    const Member member = {member_name, type};
    return add_record(file_.invent(name), types_[type], {&member, 1});
  }

  uint32_t add_record(std::string name, const Type& type, std::span<const Member> members) {
    Record record = {.name = std::move(name), .size = type.size, .align = type.align};
    record.element_name = file_.invent(record.name + "_element");
    record.size_name = file_.invent(record.name + "_size");
    Scope scope(naming_, Role::kMember);
    for (const Member& member : members) scope.announce(member.name);
    uint32_t end = 0;
    uint32_t gaps = 0;
    const auto pad_to = [&](uint32_t offset) {
      if (offset == end) return;
      const Dimension bytes = {TypeKind::kArray, offset - end, 1, offset - end};
      record.fields.push_back({scope.invent(woad::format("_pad{}", gaps++)), "", end, {bytes}});
    };
    for (const Member& member : members) {
      pad_to(member.offset);
      const Field& field = record.fields.emplace_back(make_field(scope.name_for(member.name), member));
      record.host_align = std::max(record.host_align, host_align(field));
      end = member.offset + types_[member.type].size;
    }
    if (type.is_runtime_sized) {
      record.size = members.back().offset;
      record.tail_stride = types_[members.back().type].stride;
      record.min_size = type.size + type.size % kBindingUnit;
    } else {
      pad_to(type.size);
    }
    records_.push_back(std::move(record));
    return size32(records_) - 1;
  }

  Field make_field(std::string name, const Member& member) {
    TypeIndex index = member.type;
    Field field = {std::move(name), "", member.offset};
    const Type& whole = types_[index];
    if ((whole.element || whole.name == "f16") && whole.name.size() <= kLongestComment) field.wgsl_type = whole.name;
    for (const Type* type = &types_[index]; type->element; type = &types_[index]) {
      if (type->kind == TypeKind::kArray && field.dimensions.size() == kMostArrays) {
        if (record_of_[index] == kNoIndex) record_of_[index] = add_wrapper("InnerArray", "elements", index);
        break;
      }
      if (type->kind != TypeKind::kAtomic) {
        const bool is_padded = type->kind == TypeKind::kVector && type->count == 3 && !field.dimensions.empty();
        field.dimensions.push_back({type->kind, type->count, type->stride, is_padded ? 4 : type->count});
      }
      index = *type->element;
    }
    const std::string& leaf = types_[index].name;
    field.record = record_of_[index];
    field.leaf = field.record != kNoIndex ? Leaf::kRecord
                 : leaf == "f32"          ? Leaf::kF32
                 : leaf == "i32"          ? Leaf::kI32
                 : leaf == "u32"          ? Leaf::kU32
                                          : Leaf::kF16;
    return field;
  }

  [[nodiscard]] uint32_t host_align(const Field& field) const {
    if (field.leaf == Leaf::kRecord) return records_[field.record].host_align;
    return field.leaf == Leaf::kF16 ? 2 : 4;
  }

  const Reflection& reflection_;
  const std::vector<Type>& types_;
  const Naming& naming_;
  Scope file_;
  std::vector<uint32_t> record_of_;  // By type.
  std::vector<Record> records_;
};

}  // namespace

std::vector<Record> find_records(const Reflection& reflection, const Naming& naming) {
  return RecordFinder(reflection, naming).find();
}

std::string type_comment(const Field& field) {
  return field.wgsl_type.empty() ? "" : woad::format("  // {}", field.wgsl_type);
}

std::string size_formula(const Record& record) {
  std::string formula = woad::format("{} + count * {}", record.size, record.tail_stride);
  if (record.size == 0) formula = woad::format("count * {}", record.tail_stride);
  if ((record.size | record.tail_stride) % kBindingUnit != 0) formula = woad::format("{} + ({}) % 4", formula, formula);
  return formula;
}

}  // namespace woad::host

std::string woad::host_structs(const Reflection& reflection, HostLanguage language) {
  switch (language) {
    case HostLanguage::kC: return host::write_c(reflection);
    case HostLanguage::kRust: return host::write_rust(reflection);
    case HostLanguage::kTypeScript: return host::write_typescript(reflection);
  }
  return "";
}
