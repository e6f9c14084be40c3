// The source, functions, scopes, lines and variables.
#include "spirv/debug_info.hpp"

#include "base/unicode.hpp"

namespace woad::spirv {
namespace {

constexpr uint32_t kFormatVersion = 1;
constexpr uint32_t kDwarfVersion = 4;
constexpr uint32_t kSourceLanguageWgsl = 10;  // Newer than Debian 12's SPIRV-Headers.
constexpr size_t kLongestString = 65536;      // In bytes, well within what an instruction can hold.

// Takes the next OpString's worth off the text.
std::string_view take_piece(std::string_view& text) {
  size_t size = std::min(text.size(), kLongestString);
  while (size < text.size() && !starts_code_point(text[size])) --size;
  return std::exchange(text, text.substr(size)).substr(0, size);
}

// Debuggers know fewer kinds of line break than WGSL does.
std::string with_plain_line_breaks(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const uint32_t size = text[0] == '\r' ? 0 : line_break_size(text);
    plain += size == 0 ? text[0] : '\n';
    text.remove_prefix(std::max(size, 1U));
  }
  return plain;
}

// A variable is described by its pointer.
TypeId described_type(const ir::Module& module, const ir::Inst& inst) {
  return ir::store_type(module.type_of(module.code.operands(inst)[0]));
}

}  // namespace

DebugInfo::DebugInfo(Writer& w)
    : w_(w),
      scopes_(w.options.debug->scopes),
      unit_(declare(NonSemanticShaderDebugInfo100DebugCompilationUnit,
                    {w.u32(kFormatVersion), w.u32(kDwarfVersion), source(0), w.u32(kSourceLanguageWgsl)})),
      no_operations_(declare(NonSemanticShaderDebugInfo100DebugExpression, {})) {
  for (const ir::Declaration& item : w.options.debug->declarations) {
    if (w.module.types[item.type].name == item.name) struct_positions_[raw(item.type)] = item.position;
  }
  for (const auto& [id, text] : w.options.debug->authors_names) names_.insert(raw(id), w.string(text));
}

Id DebugInfo::add(Words& section, Instruction instruction, std::initializer_list<Id> operands) {
  const Id id = w_.fresh_id();
  section.add(spv::OpExtInst, {w_.type(TypeId::kVoid), id, w_.import(Import::kDebugInfo), instruction});
  section.push({operands.begin(), operands.size()});
  return id;
}

Id DebugInfo::name(NameId id) {
  return names_.memoize(raw(id), [&] { return w_.string(id == NameId::kNone ? "" : w_.module.names[id]); });
}

Id DebugInfo::declare_source(const Source::File& file) {
  const std::string path = printable(std::string_view(file.name).substr(0, kLongestString));
  const std::string whole = with_plain_line_breaks(w_.source.text(file.span));
  std::string_view text = whole;
  const Id id = declare(NonSemanticShaderDebugInfo100DebugSource, {w_.string(path), w_.string(take_piece(text))});
  while (!text.empty()) declare(NonSemanticShaderDebugInfo100DebugSourceContinued, {w_.string(take_piece(text))});
  return id;
}

// The innermost; kNoIndex for a function's header, or for what is at module scope.
uint32_t DebugInfo::scope_at(uint32_t position) const {
  const auto after = std::ranges::upper_bound(scopes_, position, {}, [](const Scope& item) { return item.span.begin; });
  uint32_t index = static_cast<uint32_t>(after - scopes_.begin()) - 1;
  while (index != kNoIndex && scopes_[index].span.end <= position) index = scopes_[index].parent;
  return index;
}

// Each copy of a function has its own.
Id DebugInfo::scope(uint32_t index) {
  if (index == kNoIndex || scopes_[index].parent == kNoIndex) return function_;
  return blocks_.memoize(index, [&] {
    return declare(
        NonSemanticShaderDebugInfo100DebugLexicalBlock,
        {source(scopes_[index].span.begin), line(scopes_[index].span.begin), w_.u32(0), scope(scopes_[index].parent)});
  });
}

// It has the parameters that are described.
Id DebugInfo::function_type(const ir::Function& function) {
  SmallVector<Id, 16> parameters;
  for (const ir::Inst& inst : w_.module.body(function)) {
    if (inst.op != Op::kDescribe) continue;
    if (scope_at(inst.position) != kNoIndex) break;
    parameters.push_back(type(described_type(w_.module, inst)));
  }
  const Id result = function.result == TypeId::kVoid ? w_.type(TypeId::kVoid) : type(function.result);
  const Id id = declare(NonSemanticShaderDebugInfo100DebugTypeFunction, {w_.u32(0), result});
  w_.declarations.push(parameters);
  return id;
}

void DebugInfo::begin_function(Id id) {
  const ir::Function& function = *w_.function;
  blocks_ = {};
  parameters_ = function_ = 0;
  if (!function.is_helper) {
    const Id first_line = line(function.position);
    function_ = declare(NonSemanticShaderDebugInfo100DebugFunction,
                        {name(function.name), function_type(function), source(function.position), first_line, w_.u32(0),
                         unit_, name(function.name), w_.u32(NonSemanticShaderDebugInfo100FlagIsPublic), first_line});
    locate({.position = function.position});
    add(w_.body, NonSemanticShaderDebugInfo100DebugFunctionDefinition, {function_, id});
  }
  functions_.push_back(function_);
}

void DebugInfo::locate(const ir::Inst& inst) {
  if (function_ == 0 || w_.block == 0) return;
  const bool is_new_block = std::exchange(located_block_, w_.block) != w_.block;
  // The end of an arm has the position of its statement's start, which is no step for a debugger.
  if (!is_new_block && (ir::divides_construct(inst.op) || ir::closes_construct(inst.op))) return;
  if (const Id inner = scope(scope_at(inst.position)); std::exchange(current_scope_, inner) != inner || is_new_block) {
    add(w_.body, NonSemanticShaderDebugInfo100DebugScope, {inner});
  }
  const Id file = source(inst.position);
  const uint32_t number = w_.line_of(inst.position);
  if (const uint64_t place = pair_key(file, number); std::exchange(current_line_, place) != place || is_new_block) {
    add(w_.body, NonSemanticShaderDebugInfo100DebugLine, {file, w_.u32(number), w_.u32(number), w_.u32(0), w_.u32(0)});
  }
}

void DebugInfo::describe(const ir::Inst& inst) {
  const ValueId value = w_.module.code.operands(inst)[0];
  const uint32_t index = scope_at(inst.position);
  const Id argument = index == kNoIndex ? w_.u32(++parameters_) : 0;
  const Id variable =
      declare(NonSemanticShaderDebugInfo100DebugLocalVariable,
              {name(NameId{inst.detail}), type(described_type(w_.module, inst)), source(inst.position),
               line(inst.position), w_.u32(0), scope(index), w_.u32(NonSemanticShaderDebugInfo100FlagIsLocal)});
  if (argument != 0) w_.declarations.push(argument);
  add(w_.body,
      ir::is_pointer(w_.type_of(value)) ? NonSemanticShaderDebugInfo100DebugDeclare
                                        : NonSemanticShaderDebugInfo100DebugValue,
      {variable, w_.value(value), no_operations_});
}

void DebugInfo::describe_global(const ir::Global& global, Id variable) {
  const TypeId store = ir::store_type(global.type);
  const ir::Member wrapped = {global.name, store, w_.module.types[store].size};
  const bool is_wrapped = ir::is_host_visible(global.space()) && !is_own_block(w_.module.types[store]);
  declare(NonSemanticShaderDebugInfo100DebugGlobalVariable,
          {name(global.name),
           is_wrapped ? declare_struct(global.name, global.position, wrapped.size, {&wrapped, 1}) : type(store),
           source(global.position), line(global.position), w_.u32(0), unit_, name(global.name), variable,
           w_.u32(NonSemanticShaderDebugInfo100FlagIsDefinition)});
}

void DebugInfo::describe_module() {
  for (uint32_t i = 0; i < w_.module.globals.size(); ++i) {
    const ir::GlobalId id{i};
    if (w_.variables[id].id != 0) describe_global(w_.module.globals[id], w_.variables[id].id);
  }
  const Id compiler = w_.string("woad");
  for (const ir::EntryPoint& entry : w_.module.entry_points) {
    declare(NonSemanticShaderDebugInfo100DebugEntryPoint,
            {functions_[raw(entry.function)], unit_, compiler, name(NameId::kNone)});
  }
}

}  // namespace woad::spirv
