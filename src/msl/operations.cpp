// Operators and builtin functions, but for those of textures and subgroup matrices.
#include "msl/builtins.hpp"
#include "msl/printer.hpp"

namespace woad::msl {
namespace {

// The bits beyond the size of the SIMD-group are undefined.
constexpr std::string_view kBallot = R"(uint4 woad_ballot(bool vote, uint lanes) {
    uint2 votes = as_type<uint2>(metal::simd_vote::vote_t(metal::simd_ballot(vote)));
    return uint4(metal::extract_bits(votes.x, 0u, metal::min(lanes, 32u)), lanes > 32u ? votes.y : 0u, 0u, 0u);
}
)";

}  // namespace

bool Printer::is_plain(const Inst& inst) const {
  if (inst.op == Op::kSelect) return ir::is_scalar(inst.type);
  return !must_wrap(inst) && !(inst.op == Op::kRemainder && ir::is_float(ir::scalar_of(inst.type)));
}

uint8_t Printer::demands(const Inst& inst) const {
  switch (inst.op) {
    case Op::kStore: {
      // Clip distances are a plain array, which cannot be assigned.
      const TypeId pointer = type_of(operands(inst)[0]);
      const bool is_clip = ir::space_of(pointer) == Space::kOutput && !ir::is_basic(ir::store_type(pointer));
      return is_clip ? text::kOwnStatements | text::kRepeatsOperands : 0;
    }
    case Op::kPrint: return text::kRepeatsOperands;
    case Op::kSubgroupMatrixLoad:
    case Op::kSubgroupMatrixStore:
    case Op::kSubgroupMatrixMultiplyAccumulate: return text::kOwnStatements;
    default: return ir::info(inst.op).has(ir::kTexture) ? texture_demands(inst) : 0;
  }
}

void Printer::statements(const Inst& inst, std::string_view result) {
  if (inst.op == Op::kTextureStore) return fenced_texture_store(inst);
  if (inst.op != Op::kStore) return subgroup_matrix_statement(inst, result);
  const auto values = operands(inst);
  for (uint32_t i = 0; i < (*this)[type_of(values[1])].count; ++i) {
    begin_line();
    place(values[0]);
    out << '[' << i << "] = ";
    expression(values[1], Binds::kPostfix);
    out << '[' << i << "];\n";
  }
}

void Printer::operation(const Inst& inst, Binds context) {
  const auto values = operands(inst);
  if (must_wrap(inst)) return wrapping_operation(inst);
  const Spelling spelling = spelling_of(inst.op, inst.type, values.empty() ? TypeId::kVoid : type_of(values[0]));
  if (!spelling.helper.empty()) helper(spelling.helper, inst.type);
  if (!spelling.use.empty()) return pattern(spelling.use, inst);
  switch (inst.op) {
    case Op::kArrayLength: out << name_for({Need::Kind::kLength, ir::as_global(root(values[0]))}); break;
    case Op::kDegrees:
    case Op::kRadians:
      parenthesize(Binds::kProduct, context, [&] {
        expression(values[0], Binds::kProduct);
        out << (inst.op == Op::kDegrees ? " * 57.29578" : " * 0.017453292") << suffix(ir::scalar_of(inst.type));
      });
      break;
    case Op::kQuantizeToF16:
      out << type(inst.type) << '(';
      pattern("$T($0))", ir::with_scalar(inst.type, Scalar::kF16), values);
      break;
    case Op::kFrexp:
    case Op::kModf: split_number(inst); break;
    case Op::kSubgroupBallot:
      helper(kBallot);
      pattern("woad_ballot($0, ", inst);
      out << name_for({Need::Kind::kSubgroupSize}) << ')';
      break;
    case Op::kPrint: log(inst); break;
    default: ir::info(inst.op).has(ir::kTexture) ? texture_operation(inst) : subgroup_matrix_operation(inst);
  }
}

// `frexp` and `modf` give their second result through a reference.
void Printer::split_number(const Inst& inst) {
  const std::string_view name = ir::info(inst.op).name;
  declare_once(raw(inst.op), raw(inst.type), [&] {
    const std::string_view first = type(module.types.part(inst.type, 0));
    out << type(inst.type) << " woad_" << name << '(' << first << " x) {\n"
        << "    " << type(module.types.part(inst.type, 1)) << " rest;\n"
        << "    " << first << " fraction = metal::" << name << "(x, rest);\n"
        << "    return {fraction, rest};\n}\n";
  });
  out << "woad_" << name;
  pattern("($0)", inst);
}

void Printer::log(const Inst& inst) {
  const ValueId value = operands(inst)[0];
  const uint32_t count = ir::rows_of(type_of(value));
  const Scalar scalar = ir::scalar_of(type_of(value));
  const std::string_view field = ir::is_float(scalar) ? "%.9g" : scalar == Scalar::kU32 ? "%u" : "%d";
  if (!lines_) lines_.emplace(source);
  out << "metal::os_log_default.log(\"" << function_name_ << ':' << lines_->locate(inst.position).line
      << (count > 1 ? ": (" : ": ");
  for (uint32_t i = 0; i < count; ++i) out << (i != 0 ? ", " : "") << field;
  out << (count > 1 ? ")\"" : "\"");
  for (uint32_t i = 0; i < count; ++i) {
    out << (scalar == Scalar::kF16 ? ", float(" : scalar == Scalar::kBool ? ", int(" : ", ");
    expression(value, Binds::kPostfix);
    if (count > 1) out << '.' << "xyzw"[i];
    if (scalar == Scalar::kF16 || scalar == Scalar::kBool) out << ')';
  }
  out << ')';
}

}  // namespace woad::msl
