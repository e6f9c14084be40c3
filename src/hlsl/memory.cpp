// Storage buffers, which are addressed by the byte, and atomics.
#include "hlsl/printer.hpp"

namespace woad::hlsl {
namespace {

constexpr std::string_view kSizeOfBuffer = R"(uint woad_byte_count(ByteAddressBuffer buffer) {
    uint count;
    buffer.GetDimensions(count);
    return count;
}
)";
constexpr std::string_view kSizeOfWritableBuffer = R"(uint woad_byte_count(RWByteAddressBuffer buffer) {
    uint count;
    buffer.GetDimensions(count);
    return count;
}
)";

// There is no atomic load, store or subtraction.
std::string_view interlocked_name(Op op, bool has_result) {
  switch (op) {
    case Op::kAtomicAdd:
    case Op::kAtomicSub: return "InterlockedAdd";
    case Op::kAtomicMax: return "InterlockedMax";
    case Op::kAtomicMin: return "InterlockedMin";
    case Op::kAtomicAnd: return "InterlockedAnd";
    case Op::kAtomicLoad:
    case Op::kAtomicOr: return "InterlockedOr";
    case Op::kAtomicXor: return "InterlockedXor";
    case Op::kAtomicStoreMax: return "InterlockedMax64";
    case Op::kAtomicStoreMin: return "InterlockedMin64";
    case Op::kAtomicCompareExchangeWeak: return has_result ? "InterlockedCompareExchange" : "InterlockedCompareStore";
    default: return "InterlockedExchange";
  }
}

constexpr std::string_view kWideInteger = R"(uint64_t woad_as_uint64(uint2 words) {
    return uint64_t(words.y) << 32u | words.x;
}
)";

}  // namespace

uint8_t Printer::demands(const Inst& inst) const {
  constexpr uint8_t kBoth = text::kOwnStatements | text::kRepeatsOperands;
  if (inst.op == Op::kStore) {
    const ValueId pointer = operands(inst)[0];
    const bool clips =
        !ir::is_inst(pointer) && module.globals[ir::as_global(pointer)].io.builtin == BuiltinValue::kClipDistances;
    return clips ? kBoth : 0;
  }
  if (inst.op == Op::kAtomicCompareExchangeWeak) return kBoth;
  return ir::info(inst.op).has(ir::kAtomic) ? text::kOwnStatements : 0;
}

void Printer::statements(const Inst& inst, std::string_view result) {
  inst.op == Op::kStore ? store_clip_distances(operands(inst)[1]) : atomic(inst, result);
}

// `buffer.Load<Type>(offset`
void Printer::begin_transfer(std::string_view method, ValueId pointer) {
  const TypeId moved = ir::store_type(type_of(pointer));
  expression(root(pointer), Binds::kPostfix);
  out << method;
  if (moved != TypeId::kU32) out << '<' << type(moved) << '>';
  out << '(';
  byte_offset(pointer);
}

void Printer::load(const Inst& inst, Binds /*context*/) {
  const ValueId pointer = operands(inst)[0];
  if (ir::space_of(type_of(pointer)) != Space::kStorage) return load_own(inst);
  begin_transfer(".Load", pointer);
  out << ')';
}

void Printer::store(ValueId pointer, ValueId value) {
  if (ir::space_of(type_of(pointer)) != Space::kStorage) return assign(pointer, value);
  begin_transfer(".Store", pointer);
  pattern(", $0)", TypeId::kVoid, {&value, 1});
}

void Printer::array_length(ValueId pointer, Binds context) {
  const ValueId buffer = root(pointer);
  const ir::RuntimeArrayLayout layout = ir::runtime_array_layout(module.types, ir::store_type(type_of(buffer)));
  helper(ir::access_of(type_of(buffer)) == ir::Access::kRead ? kSizeOfBuffer : kSizeOfWritableBuffer);
  parenthesize(Binds::kProduct, context, [&] {
    if (layout.offset != 0) out << '(';
    call("woad_byte_count", {&buffer, 1});
    if (layout.offset != 0) out << " - " << layout.offset << "u)";
    out << " / " << layout.stride << 'u';
  });
}

// The type of the value says whether a minimum or maximum is signed.
void Printer::atomic_operands(const Inst& inst) {
  const auto values = operands(inst);
  if (inst.op == Op::kAtomicLoad) {
    out << ", 0u";
  } else if (inst.op == Op::kAtomicSub) {
    out << ", 0u - ";
    as_unsigned(values[1], Binds::kProduct);
  } else if (ir::is_wide_atomic(inst.op)) {
    require_model(6);
    helper(kWideInteger);
    pattern(", woad_as_uint64($1)", inst);
  } else {
    for (const ValueId value : values.subspan(1)) {
      out << ", ";
      typed(value);
    }
  }
}

void Printer::atomic(const Inst& inst, std::string_view result) {
  const ValueId pointer = operands(inst)[0];
  const std::string_view name = interlocked_name(inst.op, !result.empty());
  if (result.empty() && (inst.op == Op::kAtomicStore || inst.op == Op::kAtomicExchange)) {
    result = names.local("unused");
    begin_line() << type(type_of(operands(inst)[1])) << ' ' << result << ";\n";
  }
  if (ir::space_of(type_of(pointer)) == Space::kStorage) {
    begin_line() << global(ir::as_global(root(pointer))) << '.' << name << '(';
    byte_offset(pointer);
  } else {
    begin_line() << name << '(';
    place(pointer);
  }
  atomic_operands(inst);
  if (!result.empty()) out << ", " << result;
  if (inst.op == Op::kAtomicCompareExchangeWeak && !result.empty()) {
    const std::string_view old = member_name(inst.type, 0);
    out << '.' << old << ");\n";
    begin_line() << result << '.' << member_name(inst.type, 1) << " = " << result << '.' << old << " == ";
    expression(operands(inst)[1], Binds::kSum);
    out << ";\n";
  } else {
    out << ");\n";
  }
}

}  // namespace woad::hlsl
