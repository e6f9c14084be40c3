// `print`, as NonSemantic.DebugPrintf.
#include <spirv/unified1/NonSemanticDebugPrintf.h>

#include "base/format.hpp"
#include "spirv/writer.hpp"

namespace woad::spirv {

// Each component is an argument of its own, since not every reader takes a precision for a vector.
Id write_print(Writer& w, const ir::Inst& inst) {
  const ValueId value = w.module.code.operands(inst)[0];
  const TypeId type = w.type_of(value);
  const Scalar scalar = ir::scalar_of(type);
  std::string fields;
  SmallVector<Id, 4> components;
  for (uint32_t i = 0; i < ir::rows_of(type); ++i) {
    fields.append(i == 0 ? "" : ", ").append(scalar == Scalar::kF32 ? "%.9g" : scalar == Scalar::kI32 ? "%d" : "%u");
    components.push_back(ir::is_scalar(type)
                             ? w.value(value)
                             : w.emit(spv::OpCompositeExtract, ir::component_type(type), {w.value(value), i}));
  }
  // A name has no `%`, but may be too long to repeat for each call.
  const std::string_view function = w.options.names ? w.module.names[w.function->name] : "";
  const Id format = w.string(woad::format("{:.64}:{}: {}\n", function, w.line_of(inst.position),
                                          ir::is_scalar(type) ? fields : '(' + fields + ')'));
  w.emit(spv::OpExtInst, TypeId::kVoid, {w.import(Import::kPrintf), NonSemanticDebugPrintfDebugPrintf, format});
  w.body.push(components);
  return 0;
}

}  // namespace woad::spirv
