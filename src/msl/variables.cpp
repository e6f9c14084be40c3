// Module-scope variables, which every function has as parameters or locals of the same name.
#include "msl/printer.hpp"

namespace woad::msl {

std::string Printer::spell_global(GlobalId id) {
  if (const auto reference = interface_members_.find(raw(id))) return std::string(*reference);
  const bool is_size = module.globals[id].io.builtin == ir::BuiltinValue::kSubgroupSize;
  return std::string(is_size ? name_for({Need::Kind::kSubgroupSize}) : global_name(id));
}

std::string_view Printer::name_for(Need need) {
  if (need.kind == Need::Kind::kVariable) return global_name(need.global);
  return need_names_.memoize(pair_key(need.kind, need.global), [&] {
    if (need.kind == Need::Kind::kSubgroupSize) return names.global("subgroup_size");
    return names.global(std::string(global_name(need.global)).append("_length"));
  });
}

std::string_view Printer::passed_type(GlobalId id, bool is_in_argument_buffer) {
  const TypeId pointer = module.globals[id].type;
  const TypeId store = ir::store_type(pointer);
  const Space space = ir::space_of(pointer);
  const ir::Type& info = (*this)[store];
  const auto spell = [&] {
    if (space == Space::kInput || space == Space::kHandle) {
      const bool is_reference = info.kind == TypeKind::kBindingArray && !is_in_argument_buffer;
      if (is_reference) out << (options_.argument_buffers ? "constant " : "const thread ");
      out << type(store) << (is_reference ? "&" : "");
    } else if (!ir::is_host_visible(space)) {
      out << (space == Space::kPrivate ? "thread " : "threadgroup ") << type(store) << '&';
    } else {
      const bool is_endless = info.kind == TypeKind::kArray && info.has(ir::kRuntimeSized);
      out << (space != Space::kStorage                      ? "constant "
              : ir::access_of(pointer) == ir::Access::kRead ? "const device "
                                                            : "device ")
          << (is_triple(store) ? packed_type(store) : buffer_type(store))
          << (is_endless || is_in_argument_buffer ? '*' : '&');
    }
  };
  return passed_types_.memoize(pair_key(is_in_argument_buffer, pointer), [&] { return names.keep(capture(spell)); });
}

void Printer::reference_parameter(TypeId store, std::string_view name, bool is_written) {
  out << (is_written ? "thread " : "const thread ") << type(store) << "& " << name;
}

void Printer::more_parameters(FunctionId id, std::string_view separator) {
  for (const Need need : needs_.of(id)) {
    if (!need.is_passed()) break;
    out << std::exchange(separator, ", ") << (need.kind == Need::Kind::kVariable ? passed_type(need.global) : "uint")
        << ' ' << name_for(need);
  }
}

void Printer::more_arguments(FunctionId callee, std::string_view separator) {
  for (const Need need : needs_.of(callee)) {
    if (need.is_passed()) out << std::exchange(separator, ", ") << name_for(need);
  }
}

// Of a pointer to a vector of three in a buffer.
bool Printer::is_packed(ValueId pointer) const {
  if (!ir::is_inst(pointer)) return true;
  const auto [whole, index] = last_step(pointer);
  return (*this)[whole].kind == TypeKind::kStruct && layouts_.is_crowded(whole, index);
}

// A packed vector converts by itself only where no template has to deduce its type.
void Printer::load(const Inst& inst, Binds /*context*/) {
  const ValueId pointer = operands(inst)[0];
  const bool unpacks =
      is_triple(inst.type) && ir::is_host_visible(ir::space_of(type_of(pointer))) && is_packed(pointer);
  unpacks ? pattern("$T($0)", inst) : place(pointer);
}

void Printer::store(ValueId pointer, ValueId value) {
  const Space space = ir::space_of(type_of(pointer));
  if (space == Space::kStorage && is_triple(type_of(value))) {
    // A store to a plain one may also write the padding after it.
    if (!is_packed(pointer)) out << "*(device " << packed_type(type_of(value)) << "*)&";
    pattern("$0 = $1", TypeId::kVoid, std::array{pointer, value});
  } else if (space == Space::kOutput && masks_samples(*entry_point) &&
             module.globals[ir::as_global(pointer)].io.builtin == ir::BuiltinValue::kSampleMask) {
    pattern("$0 = #1 & ", TypeId::kVoid, std::array{pointer, value});
    number(Scalar::kU32, options_.sample_mask);
  } else {
    assign(pointer, value);
  }
}

}  // namespace woad::msl
