// Host structs for C99 and C++11, and later.
#include <array>
#include <span>

#include "base/format.hpp"
#include "reflect/host.hpp"

namespace woad::host {
namespace {

// The keywords of both, what <stddef.h> and <stdint.h> declare, and the macros of GNU's dialects.
constexpr std::string_view kCWords =
    " NULL alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t char8_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " contract_assert decltype default delete do double dynamic_cast else enum errno_t explicit export extern false"
    " float for friend goto i386 if inline int linux long max_align_t mutable namespace new noexcept not not_eq"
    " nullptr nullptr_t offsetof operator or or_eq private protected ptrdiff_t public register reinterpret_cast"
    " requires restrict return rsize_t short signed size_t sizeof static static_assert static_cast struct switch"
    " template this thread_local throw true try typedef typeid typename typeof typeof_unqual union unix unsigned"
    " using virtual void volatile wchar_t while xor xor_eq ";

constexpr std::string_view kCPrelude = R"(#include <stddef.h>
#include <stdint.h>

#ifndef WOAD_ASSERT
#if defined(__cplusplus)
#define WOAD_ASSERT(condition) static_assert(condition, "the layout is not WGSL's")
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define WOAD_ASSERT(condition) _Static_assert(condition, "the layout is not WGSL's")
#else
#define WOAD_ASSERT(condition) extern char WOAD_LAYOUT_IS_RIGHT[(condition) ? 1 : -1]
#endif
#endif
)";

// The families of names that C keeps for <stdint.h>.
bool is_of_stdint(std::string_view name) {
  const size_t cut = name.rfind('_');
  if (cut == std::string_view::npos) return false;
  const std::string_view stem = name.substr(0, cut);
  if (name.ends_with("_t")) return stem.starts_with("int") || stem.starts_with("uint");
  return is_among(name.substr(cut + 1), " MIN MAX WIDTH C ") &&
         (stem.starts_with("INT") || stem.starts_with("UINT") ||
          is_among(stem, " PTRDIFF RSIZE SIG_ATOMIC SIZE WCHAR WINT "));
}

bool is_reserved_in_c(std::string_view name, Role role) {
  const bool has_capital_second = name.size() > 1 && name[1] >= 'A' && name[1] <= 'Z';
  if (name.starts_with('_') && (role == Role::kType || has_capital_second)) return true;
  if (role == Role::kType && is_among(name, " count main size std ")) return true;
  return name.find("__") != std::string_view::npos || name.starts_with("WOAD_") || is_of_stdint(name) ||
         is_among(name, kCWords);
}

// FNV-1a, which is the same on every machine, and wide enough that different structs do not meet.
std::string fingerprint(std::string_view text) {
  uint64_t hash = 0xCBF29CE484222325U;
  for (const char byte : text) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001B3U;
  return hexadecimal(hash, 16);
}

// With `struct`, a type is found even where a member has its name. Of a tail, this declares one element.
std::string c_declaration(const Field& field, const std::string& name, const std::vector<Record>& records) {
  static constexpr std::array kLeaves = {"float", "int32_t", "uint32_t", "uint16_t", "uint8_t"};
  std::string text = field.leaf == Leaf::kRecord ? "struct " + records[field.record].name : kLeaves[raw(field.leaf)];
  text += ' ' + name;
  for (const Dimension& dimension : field.dimensions) {
    if (dimension.count != 0) text += woad::format("[{}]", dimension.room);
  }
  return text;
}

std::string c_struct(const Record& record, const std::vector<Record>& records) {
  const std::string& name = record.name;
  std::string text = woad::format("typedef struct {} {{\n", name);
  std::string assertions;
  for (const Field& field : std::span(record.fields).first(record.fields.size() - (record.has_tail() ? 1 : 0))) {
    text += woad::format("  {};{}\n", c_declaration(field, field.name, records), type_comment(field));
    if (field.leaf == Leaf::kPadding) continue;
    assertions += woad::format("WOAD_ASSERT(offsetof({}, {}) == {});\n", name, field.name, field.offset);
  }
  text += woad::format("}} {};\n", name);
  if (record.is_packed()) text = woad::format("#pragma pack(push, 2)\n{}#pragma pack(pop)\n", text);
  return woad::format("{}{}WOAD_ASSERT(sizeof({}) == {});\n", text, assertions, name, record.size);
}

// It is no member. C++ has no flexible array, C has none that stands alone, and GCC holds `[0][4]` and `[1][4]` to
// their word.
std::string c_tail(const Record& record, const std::vector<Record>& records) {
  const Field& tail = record.fields.back();
  return woad::format(R"(// {}.{} starts at byte {}, and is an array of these.
typedef {};
WOAD_ASSERT(sizeof({}) == {});
// The bytes of a buffer with `count` of them.
static inline size_t {}(size_t count) {{
  const size_t size = {};
  return size < {} ? {} : size;
}}
)",
                      record.name, tail.name, tail.offset, c_declaration(tail, record.element_name, records),
                      record.element_name, record.tail_stride, record.size_name, size_formula(record), record.min_size,
                      record.min_size);
}

// Many shaders have an `output`. The name of its struct is not the author's, so a clash is an error only if it is used.
std::string unless_ambiguous(const Record& record, const std::string& definition) {
  const std::string mark = "WOAD_NAME_" + fingerprint(record.name);
  std::string text = woad::format("#ifndef {}\n#define {}\n{}#else\n", mark, mark, definition);
  for (const std::string* name : {&record.name, &record.element_name, &record.size_name}) {
    text += woad::format("#define {} WOAD_HEADERS_DISAGREE_ON_{}\n", *name, *name);
  }
  return text + "#endif\n";
}

}  // namespace

// Each struct has its own guard, made from all that is in it. So headers share it exactly when they agree on it.
std::string write_c(const Reflection& reflection) {
  const std::vector<Record> records = find_records(reflection, {is_reserved_in_c});
  std::string text = woad::format("{}{}", kNotice, kCPrelude);
  std::vector<std::string> guards;
  for (const Record& record : records) {
    std::string identity = record.name;
    for (const Field& field : record.fields) {
      identity += ';' + c_declaration(field, field.name, records);
      if (field.leaf == Leaf::kRecord) identity += guards[field.record];
    }
    std::string definition = record.size != 0 ? c_struct(record, records) : "";
    if (record.has_tail()) {
      identity += woad::format(";{};{};{}", record.element_name, record.size_name, record.min_size);
      definition += c_tail(record, records);
    }
    if (record.is_variable) definition = unless_ambiguous(record, definition);
    const std::string& guard = guards.emplace_back("WOAD_STRUCT_" + fingerprint(identity));
    text += woad::format("\n#ifndef {}\n#define {}\n{}#endif\n", guard, guard, definition);
  }
  return text;
}

}  // namespace woad::host
