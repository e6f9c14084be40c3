// The options, the module-scope declarations and the entry point.
#include "generator/program.hpp"

#include <fmt/core.h>

#include <array>

#include "generator/generator.hpp"
#include "generator/twin.hpp"

namespace woad::test {
namespace {

// `never` makes an operand a runtime expression.
constexpr const char* kSource = R"(enable f16;
{0}@group(0) @binding(0) var<storage, read_write> out: array<vec4u>;
var<private> never: bool;
{1}{2}@compute @workgroup_size(1) fn main() {{
{3}}}
)";

// For a declaration whose first value is not written in it.
Code declare_typed(Generator& g, const std::string& keyword, Space space, const Expression& value) {
  const Expression name = g.new_name(value.type, space == Space::kNone ? Stage::kOverride : Stage::kRuntime);
  g.scope.variables.push_back({name, space, name.id});
  return {fmt::format("{} {}: {};\n", keyword, name.text, value.type->name), {Bind{name.id, value}}};
}

Code pick_buffer(Generator& g, Space space, const Type* type, Inputs& inputs) {
  Literal contents = pick_literal(g, type);
  contents.bytes.resize(round_up(type->size, 16));
  const size_t binding = inputs.bindings.size();
  const bool is_uniform = space == Space::kUniform;
  inputs.bindings[binding] = {is_uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                              contents.bytes};
  const char* words = is_uniform ? "uniform" : is_writable(space) ? "storage, read_write" : "storage";
  return declare_typed(g, fmt::format("@group(0) @binding({}) var<{}>", binding, words), space, contents.expression);
}

Code pick_override(Generator& g, Program& program) {
  const Type* type = g.types.basic(static_cast<Scalar>(g.choices.below(5)));
  if (g.choices.one_in(2)) return declare(g, "override", pick_early_expression(g, type, Stage::kOverride));
  const std::string unused_default =
      g.choices.one_in(2) ? " = " + pick_early_expression(g, type, Stage::kOverride).text : "";
  const Literal value = pick_literal(g, type);
  Code code = declare_typed(g, "override", Space::kNone, value.expression);
  code.text.insert(code.text.rfind(';'), unused_default);
  const bool is_open = program.spirv.spec_constants && !g.choices.one_in(4);
  (is_open ? program.specialized : program.pipeline.overrides)
      .push_back({g.scope.variables.back().name.text, value.number});
  return code;
}

Code pick_global(Generator& g, Program& program) {
  const Type* type = g.choices.one_in(2) ? g.choices.among(g.composites) : pick_type(g);
  const Space space =
      g.choices.among(std::array{Space::kPrivate, Space::kWorkgroup, Space::kStorage, Space::kStorage, Space::kUniform,
                                 Space::kUniform, Space::kReadStorage, Space::kNone, Space::kNone});
  if (space == Space::kNone) {
    if (g.choices.one_in(3)) return declare(g, "const", pick_early_expression(g, type, Stage::kConst));
    return pick_override(g, program);
  }
  if (space == Space::kWorkgroup) return declare_typed(g, "var<workgroup>", space, zero(type));
  if (space != Space::kPrivate && !type->holds(g.types.basic(Scalar::kBool))) {
    return pick_buffer(g, space, type, program.inputs);
  }
  if (g.choices.one_in(2)) return declare(g, "var<private>", pick_early_expression(g, type, Stage::kOverride));
  return declare_typed(g, "var<private>", Space::kPrivate, zero(type));
}

Code pick_globals(Generator& g, Program& program) {
  for (uint32_t count = 1 + g.choices.below(4); count != 0; --count) g.composites.push_back(pick_composite(g));
  // With these words there are always values that the driver cannot fold.
  Code code = pick_buffer(g, Space::kReadStorage, g.types.array(g.types.basic(Scalar::kU32), 8), program.inputs);
  // With many overrides in scope, many expressions consist of them alone.
  for (uint32_t count = program.spirv.spec_constants ? 8 : 0; count != 0; --count) code += pick_override(g, program);
  for (uint32_t count = g.choices.below(8); count != 0; --count) code += pick_global(g, program);
  for (Variable& variable : g.scope.variables) variable.is_global = true;
  return code;
}

Code pick_main(Generator& g) {
  // A barrier changes how all functions return. Here it is sure to be in uniform control flow.
  Code code = {g.choices.one_in(3) ? "workgroupBarrier();\n" : ""};
  const Id label = g.new_id();
  if (g.choices.one_in(8)) g.scope.return_label = label;
  do {
    code += pick_statement(g);
  } while (!g.choices.empty() && g.fuel > 0);
  const std::vector<Variable> variables = g.scope.variables;
  for (const Variable& variable : variables) {
    if (variable.space != Space::kNone) code += observe(g, variable.name);
  }
  return {code.text, {Block{label, code.actions}}};
}

}  // namespace

Program generate_program(std::span<const uint8_t> bytes) {
  Generator g(bytes);
  Program program;
  program.pipeline.robustness = g.has_robustness = !g.choices.one_in(4);
  program.spirv.version =
      g.choices.among(std::array{SpirvVersion::k1_3, SpirvVersion::k1_4, SpirvVersion::k1_5, SpirvVersion::k1_6});
  program.spirv.vulkan_memory_model = g.choices.one_in(4);
  program.spirv.spec_constants = g.choices.one_in(3);
  program.spirv.debug_info = g.choices.one_in(4);
  Resource& out = program.inputs.bindings[0];
  Code globals = pick_globals(g, program);
  const Code main = pick_main(g);
  program.source = fmt::format(kSource, g.types.declarations(), globals.text, g.functions, main.text);

  const Type* out_type = g.types.array(g.outputs[0].type, g.outputs.size());
  out.data.resize(out_type->size);
  for (const Expression& output : g.outputs) globals.actions.emplace_back(Bind{output.id, zero(output.type)});
  globals += main;
  program.twin = g.types.declarations() + write_twin(globals.actions, construct(out_type, g.outputs));
  return program;
}

}  // namespace woad::test
