// A module's declarations and functions, and the inputs to run it on.
#include <fmt/format.h>

#include <utility>

#include "guards/generator.hpp"
#include "guards/reference.hpp"

namespace woad::test::guards {
namespace {

constexpr uint32_t kInputs = 32;
constexpr uint32_t kSetters = 2;
constexpr uint32_t kFittingLaps = 200;

constexpr Type kArguments{"array<Record, 3>", 12, &kRecord, 3};
constexpr Type kSigned{"array<i32>", 0, &kI32};
constexpr Type kUnsigned{"array<u32>", 0, &kU32};
constexpr Type kPairs{"array<vec2i>", 0, kVectors.data()};
constexpr std::array<const Type*, 4> kTailMembers = {&kI32, &kU32, kArrays.data(), &kPairs};
constexpr Type kTail{"Tail", 6, nullptr, 0, kTailMembers};
constexpr Type kProbed{"array<u32, 2>", 2, &kU32, 2};

constexpr std::string_view kInterface = R"(struct Record { m0: i32, m1: u32, m2: vec2u }
struct Tail { m0: i32, m1: u32, m2: array<u32, 4>, m3: array<vec2i> }
@group(0) @binding(0) var<storage, read_write> hash: u32;
@group(0) @binding(1) var<uniform> args: array<Record, 3>;
@group(0) @binding(2) var<storage> source: array<i32>;
@group(0) @binding(3) var<storage, read_write> data: array<u32>;
@group(0) @binding(4) var<storage, read_write> tail: Tail;
)";

std::string indent(std::string_view text) {
  std::string indented;
  size_t depth = 0;
  for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
    const std::string_view line = text.substr(0, end + 1);
    if (line.starts_with('}')) --depth;
    indented.append(2 * depth, ' ').append(line);
    if (line.ends_with("{\n")) ++depth;
  }
  return indented;
}

}  // namespace

std::string Generator::globals() {
  hash_ = name(&kU32, Access::kBuffer, "hash");
  arguments_ = name(&kArguments, Access::kReadOnly, "args");
  scope_ = {arguments_, name(&kSigned, Access::kReadOnly, "source"), name(&kUnsigned, Access::kBuffer, "data"),
            name(&kTail, Access::kBuffer, "tail")};
  invocation_ = name(&kVectors[2], Access::kValue, "id");
  invocation_index_ = name(&kU32, Access::kValue, "index");
  probed_ = name(&kProbed, Access::kGlobal, "probed");
  std::vector<Node> declarations = {
      declare("var<private>", probed_, construct(&kProbed, {literal(&kU32, 1), literal(&kU32, 2)}))};
  for (uint32_t more = choices_.below(6); more > 0; --more) {
    const uint32_t choice = choices_.below(5);
    const Type* type = choice == 0 ? &kArrays[choices_.below(5)] : choice == 1 ? integer_type() : any_type();
    const Node& global = scope_.emplace_back(name(type, choice < 2 ? Access::kConstant : Access::kGlobal));
    std::vector<Node> parts(choice == 0 ? type->count : 0);
    for (Node& part : parts) part = constant(type->element);
    const Node value = choice == 1 ? constant(type) : construct(type, std::move(parts));
    constexpr std::array kKeywords = {"const", "override", "var<workgroup>", "var<private>", "var<private>"};
    declarations.push_back(declare(kKeywords[choice], global, value));
    if (choice == 1 && choices_.one_in(2)) {
      const double number = type == &kI32 ? static_cast<double>(static_cast<int32_t>(value.number)) : value.number;
      program_.pipeline.overrides.push_back({global.text, number});
      declarations.back().text = declare("override", global, literal(type, 1)).text;
    }
  }
  program_.globals = sequence(std::move(declarations));
  return program_.globals.text;
}

// The entry point's takes all the bytes that are left.
Node Generator::body(bool is_entry_point) {
  std::vector<Node> statements;
  for (uint32_t more = choices_.below(is_entry_point ? 8 : 3); more > 0; --more) {
    statements.push_back(
        declaration(choices_.one_in(2) ? expression(any_type(), 0) : descend(arguments_, integer_type(), 0)));
  }
  for (uint32_t i = kSetters; is_entry_point && i < program_.functions.size(); ++i) {
    statements.push_back(call_statement(i));
  }
  for (uint32_t more = 1 + choices_.below(3); is_entry_point ? !choices_.empty() : more > 0; --more) {
    statements.push_back(statement(is_entry_point ? 3 : 1));
  }
  for (; !results_.empty(); results_.pop_back()) statements.push_back(note(results_.back()));
  if (context_.result != nullptr) {
    const Node value = expression(context_.result, 1);
    statements.push_back({Kind::kReturn, nullptr, fmt::format("return {};\n", value.text), {value}});
  }
  focuses_.clear();
  Node node = sequence(std::move(statements));
  node.text.insert(0, std::exchange(lets_, ""));
  return node;
}

std::string Generator::setter(const Type* type) {
  const Node target = dereference(name(type, Access::kLocal, "p"));
  const Node value = name(type, Access::kValue, "value");
  program_.functions.push_back({nullptr, {target, value}, assign({target, value})});
  return fmt::format("fn f{0}(p: ptr<function, {1}>, value: {1}) {{ *p = value; }}\n", program_.functions.size() - 1,
                     type->name);
}

// Only the first parameter may be a pointer, so none has an alias.
std::string Generator::helper() {
  const size_t names = scope_.size();
  Function function{choices_.one_in(4) ? nullptr : any_type()};
  std::string parameters;
  for (uint32_t i = 0, count = choices_.below(4); i < count; ++i) {
    const bool is_pointer = i == 0 && choices_.one_in(2);
    Node parameter =
        name(choices_.one_in(2) ? any_type() : integer_type(), is_pointer ? Access::kLocal : Access::kValue);
    parameters += fmt::format(fmt::runtime(is_pointer ? "{}: ptr<function, {}>, " : "{}: {}, "), parameter.text,
                              parameter.type->name);
    if (is_pointer) parameter = dereference(parameter);
    scope_.push_back(function.parameters.emplace_back(std::move(parameter)));
  }
  context_.result = function.result;
  function.body = body(false);
  scope_.resize(names);
  program_.functions.push_back(function);
  return fmt::format("fn f{}({}){} {{\n{}}}\n", program_.functions.size() - 1, parameters,
                     function.result == nullptr ? "" : fmt::format(" -> {}", function.result->name),
                     function.body.text);
}

std::string Generator::entry_point() {
  for (uint32_t& size : workgroup_size_) size = choices_.among(std::array{1U, 2U, 4U, 1U, 3U, 5U, 1U, 8U});
  workgroup_size_[2] = std::min(workgroup_size_[2], 4U);
  program_.pipeline.overrides.push_back({"width", static_cast<double>(workgroup_size_[0])});
  const std::string width = choices_.one_in(4) ? "width" : std::to_string(workgroup_size_[0]);
  for (const Node& global : scope_) {
    if (global.text.starts_with('v') && global.access == Access::kGlobal) results_.push_back(global);
  }
  scope_.insert(scope_.begin(), {invocation_, invocation_index_});
  context_.result = nullptr;
  program_.functions.push_back({nullptr, {}, body(true)});
  return fmt::format(
      "override width = 1u;\n@compute @workgroup_size({}, {}, {})\n"
      "fn main(@builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) index: u32) {{\n{}}}\n",
      width, workgroup_size_[1], workgroup_size_[2], program_.functions.back().body.text);
}

Input Generator::input(std::mt19937& random) const {
  const auto below = [&](size_t count) { return static_cast<uint32_t>(random() % count); };
  const Words literals(literals_.begin(), literals_.end());
  const uint32_t small_share = below(8);
  const auto words = [&](uint32_t count) {
    Words values(count);
    for (uint32_t& value : values) {
      constexpr std::array kBoundaries = {0U, UINT32_MAX, 1U << 31, (1U << 31) - 1};
      if (below(8) < small_share) {
        value = below(9);
      } else if (below(2) == 0) {
        value = kBoundaries[below(4)];
      } else {
        value = literals[below(literals.size())];
        value += below(3) - 1;
      }
    }
    return values;
  };
  Input input{{words(1), words(kArguments.words), words(1 + below(6)), words(1 + below(9)),
               words(kTail.words + 2 * (1 + below(4)))}};
  const bool is_last = below(3) == 0;
  for (const uint32_t size : workgroup_size_) input.id.push_back(is_last ? size - 1 : below(size));
  input.index = {input.id[0] + workgroup_size_[0] * (input.id[1] + workgroup_size_[1] * input.id[2])};
  return input;
}

// Edges affect only the hash, so they do not move what they are fitted to.
std::string Generator::fit_edges() {
  Observations seen;
  for (const Input& input : program_.inputs) evaluate(program_, input, kFittingLaps, seen);
  std::string text;
  for (uint32_t i = 0; i < program_.edges.size(); ++i) {
    Edge& edge = program_.edges[i];
    const Observations::Range range = seen.watched[i];
    edge.value = static_cast<uint32_t>(edge.follows_greatest ? range.greatest : range.least) + edge.distance;
    text += fmt::format("const edge{} = {};\n", i, literal(edge.type, edge.value).text);
  }
  return text;
}

Program Generator::generate() {
  program_.spirv.version = static_cast<SpirvVersion>(static_cast<uint32_t>(SpirvVersion::k1_3) + choices_.below(4));
  program_.spirv.vulkan_memory_model = choices_.one_in(4);
  const uint32_t flags = choices_.below(4);
  program_.spirv.strip = (flags & 1) != 0;
  program_.spirv.spec_constants = (flags & 2) != 0;
  // Zeroing takes a whole workgroup, so the interpreter does it.
  program_.pipeline.workgroup_init = false;
  std::string text = globals();
  for (const Type* type : {&kI32, &kU32}) text += setter(type);
  for (uint32_t more = choices_.below(3); more > 0; --more) text += helper();
  text += entry_point();
  std::mt19937 random(1);
  for (uint32_t i = 0; i < kInputs; ++i) program_.inputs.push_back(input(random));
  program_.source = std::string(kInterface) + fit_edges() + indent(text);
  return std::move(program_);
}

Program generate_program(std::span<const uint8_t> bytes) { return Generator(bytes).generate(); }

}  // namespace woad::test::guards
