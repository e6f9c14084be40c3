// `chromium_experimental_subgroup_matrix`: its types, constructors and functions.
#include "ir/subgroup_matrix.hpp"

#include "base/wording.hpp"
#include "check/explain.hpp"

namespace woad::check {
namespace {

using ir::MatrixUse;

bool is_component(TypeId type) { return ir::is_narrow(type) || (ir::is_scalar(type) && type != TypeId::kBool); }

TypeId check_component(Checker& c, ExprId id, TypeId type) {
  if (type == TypeId::kError || is_component(type)) return type;
  return c.error(id, Code::kBadElementType, "expected `f32`, `f16`, `i32`, `u32`, `i8` or `u8`, found {}",
                 quote(c, type, id));
}

// 0 after an error.
uint16_t check_side(Checker& c, ExprId id) {
  const std::optional<uint32_t> count = check_constant_count(c, id);
  if (count <= limits::kSubgroupMatrixSide) return static_cast<uint16_t>(count.value_or(0));
  c.error(id, Code::kPastLimit, "this is more than the limit of {} rows or columns", limits::kSubgroupMatrixSide);
  return 0;
}

class MatrixCall {
 public:
  MatrixCall(Checker& c, ExprId call, Op op, std::span<Operand> arguments)
      : c_(c), call_(call), op_(op), arguments_(arguments), templates_(c.tree[c.tree[c.tree[call].left].arguments()]) {}

  Operand check() {
    switch (op_) {
      case Op::kSubgroupMatrixLoad:
        return has_form(2, 3, "<T, row_major>(&array, offset, stride)") ? load() : Operand{};
      case Op::kSubgroupMatrixStore:
        return has_form(1, 4, "<row_major>(&array, offset, matrix, stride)") ? store() : Operand{};
      case Op::kSubgroupMatrixMultiply: return has_form(1, 2, "<f32>(left, right)") ? multiply() : Operand{};
      case Op::kSubgroupMatrixMultiplyAccumulate:
        return has_form(templates_.empty() ? 0 : 1, 3, "(left, right, accumulator)") ? multiply() : Operand{};
      default: return has_form(0, 2, "(matrix, scalar)") ? with_scalar() : Operand{};
    }
  }

 private:
  [[nodiscard]] std::string_view name() const { return ir::info(op_).name; }

  bool has_form(size_t templates, size_t arguments, std::string_view example) {
    const bool has_templates = templates_.size() == templates;
    if (has_templates && arguments_.size() == arguments) return true;
    c_.error(c_.tree.main_token(call_), has_templates ? Code::kArgumentCount : Code::kTemplateArguments,
             "`{}` takes {}, not {}", name(),
             has_templates ? count_of(arguments, "argument") : count_of(templates, "template argument"),
             has_templates ? arguments_.size() : templates_.size())
        .help("write it as in `{}{}`", name(), example);
    return false;
  }

  Report wrong_argument(size_t index, std::string_view wanted) {
    return c_.error(arguments_[index].expr, Code::kWrongArgument, "argument {} of `{}` should be {}, not {}", index + 1,
                    name(), wanted, quote(c_, arguments_[index]));
  }

  bool is_matrix(size_t index, std::optional<MatrixUse> use = std::nullopt) {
    const ir::Type& type = c_[arguments_[index].type];
    if (type.kind == TypeKind::kSubgroupMatrix && use.value_or(type.shape.use) == type.shape.use) return true;
    wrong_argument(index, use ? woad::format("a `{}`", ir::kMatrixUseNames[raw(*use)]) : "a subgroup matrix");
    return false;
  }

  Operand load() {
    const TypeId matrix = check_type(c_, templates_[0]);
    if (matrix == TypeId::kError) return {};
    if (c_[matrix].kind == TypeKind::kSubgroupMatrix) return transfer(matrix, matrix);
    return c_.error(templates_[0], Code::kTemplateArguments, "expected a subgroup matrix type, found {}",
                    quote(c_, matrix, templates_[0]));
  }

  Operand store() { return is_matrix(2) ? transfer(arguments_[2].type, TypeId::kVoid) : Operand{}; }

  // The array's element; kError if the first argument does not point to one that can hold the matrix.
  TypeId check_array(TypeId matrix) {
    const TypeId pointer = arguments_[0].type;
    const ir::Type& array = c_[ir::store_type(pointer)];
    const bool is_shared = ir::space_of(pointer) == Space::kStorage || ir::space_of(pointer) == Space::kWorkgroup;
    if (!is_shared || array.kind != TypeKind::kArray || !is_numeric_scalar_or_vector(array.element)) {
      return wrong_argument(0, "a `storage` or `workgroup` pointer to an array of numbers or vectors");
    }
    if (op_ == Op::kSubgroupMatrixStore && ir::access_of(pointer) == ir::Access::kRead) {
      return c_.error(arguments_[0].expr, Code::kReadOnly, "`{}` cannot write to a read-only buffer", name())
          .help("declare it as `var<storage, read_write>`");
    }
    const TypeId component = ir::matrix_component(c_[matrix]);
    if (c_[array.element].stride() >= c_[component].size) return array.element;
    return c_.error(arguments_[0].expr, Code::kWrongArgument,
                    "the elements of this array, {}, are smaller than the components of the matrix, {}",
                    quote(c_, array.element), quote(c_, component));
  }

  // The proposal's "minimum required variable size", for a runtime-sized view of a buffer whose size is known.
  bool fits_in_buffer(uint64_t bytes) {
    constexpr uint32_t kMostSteps = 64;
    const ir::Code& code = c_.module.code;
    ValueId pointer = arguments_[0].value;
    for (uint32_t i = 0; i < kMostSteps && (code.is(pointer, Op::kLet) || code.is(pointer, Op::kMember)); ++i) {
      const bool is_member = code.is(pointer, Op::kMember);
      pointer = code.operand(pointer, 0);
      if (is_member) bytes += ir::runtime_array_layout(c_.module.types, pointee(pointer)).offset;
    }
    if (!code.is(pointer, Op::kBufferView) && !code.is(pointer, Op::kBufferArrayView)) return true;
    const ir::Type& buffer = c_[pointee(code.operand(pointer, 0))];
    if (!buffer.has_creation_fixed_size() || bytes <= buffer.size) return true;
    c_.error(arguments_[0].expr, Code::kBadView, "the matrix needs {} bytes, but the buffer behind this view has {}",
             bytes, buffer.size);
    return false;
  }
  [[nodiscard]] TypeId pointee(ValueId pointer) const { return ir::store_type(c_.module.type_of(pointer)); }

  Operand transfer(TypeId matrix, TypeId result) {
    const auto majorness = check_enumerant(c_, templates_.back(), Predeclared::Kind::kMajorness);
    const TypeId element = check_array(matrix);
    arguments_[1] = require_integer(c_, arguments_[1], "the offset");
    arguments_.back() = require_integer(c_, arguments_.back(), "the stride");
    if (!majorness || element == TypeId::kError || !all_ok(arguments_)) return {};
    const uint32_t detail = ir::transfer_detail(matrix, static_cast<ir::Majorness>(*majorness));
    if (c_[ir::store_type(arguments_[0].type)].has(ir::kRuntimeSized) &&
        !fits_in_buffer(ir::Footprint(c_.module.types, detail).least_bytes(c_[element].stride()))) {
      return {};
    }
    if (ir::rows_of(element) == 3) c_.function.effects |= ir::kMovesMatricesByVec3;
    return apply(c_, call_, op_, result, arguments_, detail);
  }

  // The template argument is the result's component type, as in Chrome, or its whole type, as in the proposal.
  TypeId product_type(ir::MatrixShape shape) {
    const TypeId given = templates_.empty() ? arguments_[2].type : check_type_or_component(c_, templates_[0]);
    const bool is_whole = c_[given].kind == TypeKind::kSubgroupMatrix;
    const TypeId component = is_whole ? ir::matrix_component(c_[given]) : check_component(c_, templates_[0], given);
    if (component == TypeId::kError) return component;
    const TypeId product = c_.module.types.subgroup_matrix(component, shape);
    if (!is_whole || given == product || templates_.empty()) return product;
    return c_.error(templates_[0], Code::kTemplateArguments, "the product of these matrices is a {}, not a {}",
                    quote(c_, product), quote(c_, given));
  }

  Operand multiply() {
    const bool accumulates = arguments_.size() == 3;
    if (!is_matrix(0, MatrixUse::kLeft) || !is_matrix(1, MatrixUse::kRight) ||
        (accumulates && !is_matrix(2, MatrixUse::kResult))) {
      return {};
    }
    const ir::MatrixShape left = c_[arguments_[0].type].shape;
    const uint16_t columns = c_[arguments_[1].type].shape.columns;
    const TypeId factor = ir::matrix_component(c_[arguments_[0].type]);
    const TypeId right = c_.module.types.subgroup_matrix(factor, {MatrixUse::kRight, columns, left.columns});
    if (arguments_[1].type != right) {
      return wrong_argument(1, quote(c_, right))
          .note({}, "it needs the left one's component type, and a row for each of its columns; columns come first");
    }
    const TypeId product = product_type({MatrixUse::kResult, columns, left.rows});
    if (product == TypeId::kError) return {};
    if (accumulates && arguments_[2].type != product) return wrong_argument(2, quote(c_, product));
    const TypeId sum = ir::matrix_component(c_[product]);
    if (ir::is_float(c_[sum].scalar) != ir::is_float(c_[factor].scalar) || c_[sum].size < c_[factor].size) {
      return c_
          .error(call_, Code::kWrongArgument, "a product of {} cannot be summed in {}", quote(c_, factor),
                 quote(c_, sum))
          .note({}, "both must be floats or both integers, and the sum at least as wide");
    }
    return apply(c_, call_, op_, product, arguments_);
  }

  Operand with_scalar() {
    if (!is_matrix(0)) return {};
    arguments_[1] = convert(c_, arguments_[1], c_[arguments_[0].type].element);
    return arguments_[1].ok() ? apply(c_, call_, op_, arguments_[0].type, arguments_) : Operand{};
  }

  Checker& c_;
  ExprId call_;
  Op op_;
  std::span<Operand> arguments_;
  std::span<const ExprId> templates_;
};

}  // namespace

TypeId subgroup_matrix_type(Checker& c, MatrixUse use, std::span<const ExprId> arguments) {
  const TypeId component = check_component(c, arguments[0], check_type_or_component(c, arguments[0]));
  const ir::MatrixShape shape = {use, check_side(c, arguments[1]), check_side(c, arguments[2])};
  if (component == TypeId::kError || shape.columns == 0 || shape.rows == 0) return TypeId::kError;
  return c.module.types.subgroup_matrix(component, shape);
}

ValueId zero_with_matrices(Checker& c, TokenId at, TypeId type) {
  note_builtin_use(c, at, Op::kFill, {});
  return c.emit(at, Op::kFill, type);
}

Operand construct_subgroup_matrix(Checker& c, ExprId call, TypeId type, std::span<Operand> arguments) {
  if (arguments.size() != 1) {
    return c.error(call, Code::kArgumentCount, "a subgroup matrix is made from one scalar or from nothing, not {}",
                   count_of(arguments.size(), "argument"));
  }
  note_builtin_use(c, c.tree.main_token(call), Op::kFill, {});
  arguments[0] = convert(c, arguments[0], c[type].element);
  return arguments[0].ok() ? apply(c, call, Op::kFill, type, arguments) : Operand{};
}

Operand check_subgroup_matrix_call(Checker& c, ExprId call, Op op, std::span<Operand> arguments) {
  return MatrixCall(c, call, op, arguments).check();
}

}  // namespace woad::check
