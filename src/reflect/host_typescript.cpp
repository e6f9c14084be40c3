// Host structs for TypeScript: for each, an interface, and an object that reads and writes it.
#include <array>
#include <span>

#include "base/format.hpp"
#include "reflect/host.hpp"

namespace woad::host {
namespace {

// What cannot name both a type and a constant, what CommonJS declares, and what the generated code refers to.
constexpr std::string_view kTypeScriptWords =
    " DataView Float32Array Infinity Int32Array Math NaN Object RangeError Uint32Array any arguments as at await bigint"
    " boolean break case catch class const continue debugger default delete do else enum eval export exports extends"
    " false finally for function globalThis if implements import in infer instanceof interface intrinsic keyof let"
    " module never new null number object package private protected public readonly require return static string super"
    " switch symbol this throw true try typeof undefined unique unknown value var view void while with yield ";

// No name of WGSL has a `$`. Each is written only if it is called.
constexpr std::array<std::string_view, 7> kHelpers = {
    R"(
function $readMatrix(at: number, columns: number, stride: number, rows: number, step: number, read: (at: number) => number): number[] {
  const values: number[] = [];
  for (let i = 0; i < columns * rows; i++) values.push(read(at + Math.floor(i / rows) * stride + (i % rows) * step));
  return values;
}
)",
    R"(
// Columns of three may come padded to four.
function $writeMatrix(at: number, columns: number, stride: number, rows: number, step: number, values: { length: number; [i: number]: number }, write: (at: number, value: number) => void): void {
  const height = values.length / columns;
  if (height !== rows && height !== stride / step) throw new RangeError(`expected ${columns * rows} numbers, but got ${values.length}`);
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) write(at + column * stride + row * step, values[column * height + row]!);
  }
}
)",
    R"(
function $readArray<T>(at: number, count: number, stride: number, read: (at: number) => T): T[] {
  const values: T[] = [];
  for (let i = 0; i < count; i++) values.push(read(at + i * stride));
  return values;
}
)",
    R"(
function $writeArray<T>(at: number, least: number, most: number, stride: number, values: { length: number; [i: number]: T }, write: (at: number, value: T) => void): void {
  if (values.length < least || values.length > most) {
    throw new RangeError(`expected ${least < most ? "at most " : ""}${most} elements, but got ${values.length}`);
  }
  for (let i = 0; i < values.length; i++) write(at + i * stride, values[i]!);
}
)",
    R"(
function $countTail(view: DataView, at: number, stride: number): number {
  return Math.max(Math.floor((view.byteLength - at) / stride), 0);
}
)",
    R"(
function $getFloat16(view: DataView, at: number): number {
  const bits = view.getUint16(at, true), exponent = (bits >> 10) & 31, fraction = bits & 1023;
  const finite = (exponent > 0 ? fraction + 1024 : fraction * 2) * 2 ** (exponent - 25);
  return (bits >> 15 ? -1 : 1) * (exponent < 31 ? finite : fraction > 0 ? NaN : Infinity);
}
)",
    R"(
// Rounds to nearest, ties to even.
function $setFloat16(view: DataView, at: number, value: number): void {
  let scaled = Math.min(Math.abs(value), 65536) * 2 ** 24, bits = 0;
  for (; scaled >= 2048; scaled /= 2) bits += 1024;
  bits += scaled % 2 === 0.5 ? scaled - 0.5 : Math.round(scaled);
  view.setUint16(at, value !== value ? 0x7e00 : value < 0 || 1 / value < 0 ? bits | 0x8000 : bits, true);
}
)"};

constexpr std::array kAccessors = {"Float32", "Int32", "Uint32", "Float32"};

// In an object literal, `__proto__` is no property.
bool is_reserved_in_typescript(std::string_view name, Role role) {
  return name.starts_with("__") || (role == Role::kType && is_among(name, kTypeScriptWords));
}

// Which letters a name may have depends on the compiler's version and target.
std::string property_key(const Field& field) { return is_ascii(field.name) ? field.name : '"' + field.name + '"'; }

std::string property_of_value(const Field& field) {
  return is_ascii(field.name) ? "value." + field.name : woad::format("value[{}]", property_key(field));
}

// A matrix is one flat list, column by column.
std::string typescript_type(const Field& field, const std::vector<Record>& records) {
  std::string type = field.leaf == Leaf::kRecord ? records[field.record].name : "number";
  for (size_t i = field.dimensions.size(); i-- > 0;) {
    if (field.dimensions[i].kind == TypeKind::kMatrix) continue;
    if (type.find('|') != std::string::npos && !type.ends_with(']')) type = woad::format("({})", type);
    type += type == "number" ? woad::format("[] | {}Array", kAccessors[raw(field.leaf)]) : "[]";
  }
  return type;
}

struct Access {
  std::string read;
  std::string write;
};

// The expressions for a part of a field, which has the `dimensions` that are left.
Access access(const Field& field, const std::vector<Record>& records, std::span<const Dimension> dimensions,
              const std::string& at, const std::string& value) {
  if (dimensions.empty()) {
    if (field.leaf == Leaf::kRecord) {
      const std::string& name = records[field.record].name;
      return {woad::format("{}.read(view, {})", name, at), woad::format("{}.write(view, {}, {})", name, at, value)};
    }
    if (field.leaf == Leaf::kF16) {
      return {woad::format("$getFloat16(view, {})", at), woad::format("$setFloat16(view, {}, {})", at, value)};
    }
    const char* const kind = kAccessors[raw(field.leaf)];
    return {woad::format("view.get{}({}, true)", kind, at), woad::format("view.set{}({}, {}, true)", kind, at, value)};
  }
  const Dimension& outer = dimensions[0];
  const bool is_matrix = outer.kind == TypeKind::kMatrix;
  const Access inner = access(field, records, dimensions.subspan(is_matrix ? 2 : 1), "at", "value");
  std::string shape = outer.count == 0 ? woad::format("$countTail(view, {}, {}), {}", at, outer.stride, outer.stride)
                                       : woad::format("{}, {}", outer.count, outer.stride);
  if (is_matrix) shape += woad::format(", {}, {}", dimensions[1].count, dimensions[1].stride);
  const std::string least = is_matrix ? "" : woad::format("{}, ", outer.kind == TypeKind::kVector ? outer.count : 0);
  const char* const helper = is_matrix ? "Matrix" : "Array";
  return {woad::format("$read{}({}, {}, (at) => {})", helper, at, shape, inner.read),
          woad::format("$write{}({}, {}{}, {}, (at, value) => {})", helper, at, least, shape, value, inner.write)};
}

std::string typescript_definition(const Record& record, const std::vector<Record>& records) {
  std::string members;
  std::string offsets;
  Access all;
  for (const Field& field : record.fields) {
    if (field.leaf == Leaf::kPadding) continue;
    const std::string key = property_key(field);
    const std::string at = field.offset == 0 ? "at" : woad::format("at + {}", field.offset);
    const Access one = access(field, records, field.dimensions, at, property_of_value(field));
    members += woad::format("  {}: {};{}\n", key, typescript_type(field, records), type_comment(field));
    offsets += woad::format("    {}: {},\n", key, field.offset);
    all.read += woad::format("      {}: {},\n", key, one.read);
    all.write += woad::format("    {};\n", one.write);
  }
  const std::string size = record.has_tail() ? woad::format("sizeFor: (count: number): number => Math.max({}, {})",
                                                            size_formula(record), record.min_size)
                                             : woad::format("size: {}", record.size);
  return woad::format(R"(
export interface {} {{
{}}}
export const {} = {{
  {},
  align: {},
  offsets: {{
{}  }},
  read(view: DataView, at: number): {} {{
    return {{
{}    }};
  }},
  write(view: DataView, at: number, value: {}): void {{
{}  }},
}} as const;
)",
                      record.name, members, record.name, size, record.align, offsets, record.name, all.read,
                      record.name, all.write);
}

}  // namespace

std::string write_typescript(const Reflection& reflection) {
  const std::vector<Record> records = find_records(reflection, {is_reserved_in_typescript, true});
  std::string text(kNotice);
  if (records.empty()) text += "export {};\n";
  for (const Record& record : records) text += typescript_definition(record, records);
  for (const std::string_view helper : kHelpers) {
    const size_t name = helper.find('$');
    if (text.find(helper.substr(name, helper.find_first_of("<(") - name)) != std::string::npos) text += helper;
  }
  return text;
}

}  // namespace woad::host
