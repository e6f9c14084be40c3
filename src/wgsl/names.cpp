// Names are those of the source as far as WGSL allows, and none shadows another.
#include "base/unicode.hpp"
#include "check/predeclared.hpp"
#include "syntax/token.hpp"
#include "wgsl/printer.hpp"

namespace woad::wgsl {
namespace {

bool is_keyword(std::string_view name) { return syntax::classify_word(name) != syntax::TokenKind::kIdentifier; }

// The name of a builtin function is taken only in a module that calls it. The first few may come from tidying.
bool is_reserved_name(std::string_view name) {
  using Kind = check::Predeclared::Kind;
  const check::Predeclared meaning = check::find_predeclared(name);
  if (meaning.kind == Kind::kFunction) return meaning.value <= raw(Op::kSelect);
  return meaning.kind > Kind::kFunction || is_keyword(name);
}

constexpr bool is_ascii_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

constexpr auto kIsPlain = [] {
  std::array<bool, 256> table{};
  for (char letter = 0; letter != 127; ++letter) {
    table[static_cast<uint8_t>(letter)] = is_ascii_letter(letter) || letter == '_' || (letter >= '0' && letter <= '9');
  }
  return table;
}();

std::string_view fallback_name(const ir::Types& types, const ir::Global& global) {
  switch (global.space()) {
    case ir::Space::kUniform: return "uniforms";
    case ir::Space::kStorage: return "data";
    case ir::Space::kImmediate: return "immediates";
    case ir::Space::kHandle: return types[ir::store_type(global.type)].kind == TypeKind::kSampler ? "samp" : "texture";
    default: return "global";
  }
}

}  // namespace

text::Namer::Rules Printer::naming_rules() {
  return {.is_reserved = is_reserved_name, .is_reserved_member = is_keyword, .keeps_spelling = true};
}

std::string_view Printer::identifier(NameId name, std::string_view fallback) {
  constexpr size_t kLongest = 256;
  if (name == NameId::kNone) return fallback;
  std::string_view given = work_.names[name].substr(0, kLongest);
  const auto is_plain = [](char letter) { return kIsPlain[static_cast<uint8_t>(letter)]; };
  const bool starts_well = !given.empty() && is_ascii_letter(given[0]);
  if (starts_well && std::ranges::all_of(given, is_plain)) return given;

  spelling_.truncate(0);
  // DXC and Slang put dots in most names.
  if (starts_well && std::ranges::all_of(given, [&](char letter) { return is_plain(letter) || letter == '.'; })) {
    for (const char letter : given) spelling_ << (letter == '.' ? '_' : letter);
    return spelling_.view();
  }
  const std::string valid = as_utf8(given);
  for (given = valid; !given.empty();) {
    const CodePoint letter = decode(given.data());
    const bool is_kept = letter.value < 0x80 ? is_plain(given[0]) : is_xid_continue(letter.value);
    const bool can_start = letter.value < 0x80 ? is_ascii_letter(given[0]) : is_xid_start(letter.value);
    const std::string_view piece = is_kept ? given.substr(0, letter.size) : "_";
    if (spelling_.empty() && !can_start) spelling_ << '_';
    // No name starts with two underscores.
    if (piece != "_" || spelling_.view() != "_") spelling_ << piece;
    given.remove_prefix(letter.size);
  }
  return spelling_.empty() || spelling_.view() == "_" ? fallback : spelling_.view();
}

// Those that a host looks up choose first.
void Printer::name_module() {
  std::array<bool, raw(Op::kCount)> is_called{};
  for (const ir::Code* code : {&module_.code, &module_.override_code}) {
    for (const Inst& inst : code->insts) {
      if (inst.op > Op::kSelect && !std::exchange(is_called[raw(inst.op)], true)) names_.global(ir::info(inst.op).name);
    }
  }
  function_names_.assign(module_.functions.size());
  for (const ir::EntryPoint& entry : module_.entry_points) {
    function_names_[entry.function] = names_.global(identifier(module_.functions[entry.function].name, "main"));
  }
  override_names_.resize(module_.override_code.insts.size());
  for (const ir::Override& item : module_.overrides) {
    const bool is_only_derived =
        item.name == NameId::kNone && item.id == kNoIndex && ir::kind_of(item.initializer) == ir::ValueKind::kOverride;
    if (is_only_derived) continue;
    override_names_[ir::index_of(item.value)] = names_.global(identifier(item.name, "constant"));
  }
  for (const ir::Global& global : module_.globals) {
    global_names_.add(names_.global(identifier(global.name, fallback_name(module_.types, global))));
  }
  for (uint32_t i = 0; i < module_.functions.size(); ++i) {
    std::string_view& name = function_names_[ir::FunctionId{i}];
    if (name.empty()) name = names_.global(identifier(module_.functions[ir::FunctionId{i}].name, "helper"));
  }
}

std::string_view Printer::name_local(uint32_t at, std::string_view fallback) {
  const Inst& inst = code_.insts[at];
  const bool has_name = is_variable(inst.op) || inst.op == Op::kLet || inst.op == Op::kParameter;
  const NameId name = has_name ? NameId{inst.detail} : NameId::kNone;
  return locals_[at] = names_.local(identifier(name, fallback.empty() ? suggest_name(inst) : fallback));
}

// One that says where the value comes from.
std::string_view Printer::suggest_name(const Inst& inst) {
  if (ir::store_type(inst.type) == TypeId::kBool) return "condition";
  switch (inst.op) {
    case Op::kParameter: return "parameter";
    case Op::kCall: return "result";
    case Op::kAdd: return "sum";
    case Op::kSubtract: return "difference";
    case Op::kMultiply: return "product";
    case Op::kDivide: return "quotient";
    case Op::kNormalize: return "direction";
    case Op::kArrayLength: return "count";
    case Op::kTextureDimensions: return "size";
    case Op::kLoad:
    case Op::kMember: {
      const ValueId operand = code_.operands(inst)[0];
      const bool is_part = inst.op == Op::kMember || code_.is(operand, Op::kMember);
      if (!is_part) return "value";
      const Inst& step = inst.op == Op::kMember ? inst : code_[operand];
      const TypeId whole = ir::store_type(work_.type_of(code_.operands(step)[0]));
      if (work_.types[whole].kind != TypeKind::kStruct) return "value";
      return identifier(work_.types.members(whole)[step.detail].name, "value");
    }
    default: return ir::info(inst.op).has(ir::kTexture) && ir::is_vector(inst.type) ? "texel" : "value";
  }
}

}  // namespace woad::wgsl
