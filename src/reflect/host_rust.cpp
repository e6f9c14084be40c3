// Host structs for Rust 1.77 and later. They need only `core`.
#include <array>

#include "base/format.hpp"
#include "reflect/host.hpp"

namespace woad::host {
namespace {

constexpr std::string_view kRustWords =
    " Self abstract as async await become box break const continue crate do dyn else enum extern false final fn for"
    " gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait"
    " true try type typeof unsafe unsized use virtual where while yield ";

// No inner attribute, so that `include!` can take the file.
constexpr std::string_view kRustPrelude = R"(
// SAFETY: each struct holds only numbers and has no implicit padding, as its assertions show. So all of its bytes are
// initialised, and any bytes are a value.
macro_rules! woad_methods {
    ($name:ident $(, $element:ty)?) => {
        #[allow(dead_code, unsafe_code)]
        impl $name {
            /// The value whose bytes are all 0.
            pub const fn zeroed() -> Self {
                unsafe { ::core::mem::zeroed() }
            }
            /// The bytes, as a shader reads them.
            pub fn as_bytes(&self) -> &[u8] {
                unsafe { ::core::slice::from_raw_parts(::core::ptr::from_ref(self).cast(), ::core::mem::size_of::<Self>()) }
            }
            /// The bytes, to copy a buffer into.
            pub fn as_bytes_mut(&mut self) -> &mut [u8] {
                unsafe { ::core::slice::from_raw_parts_mut(::core::ptr::from_mut(self).cast(), ::core::mem::size_of::<Self>()) }
            }
            $(
                /// The bytes of the runtime-sized array, which follow those of `as_bytes`.
                pub fn tail_as_bytes(tail: &[$element]) -> &[u8] {
                    unsafe { ::core::slice::from_raw_parts(tail.as_ptr().cast(), ::core::mem::size_of_val(tail)) }
                }
                /// The bytes of the runtime-sized array, to copy a buffer into.
                pub fn tail_as_bytes_mut(tail: &mut [$element]) -> &mut [u8] {
                    unsafe { ::core::slice::from_raw_parts_mut(tail.as_mut_ptr().cast(), ::core::mem::size_of_val(tail)) }
                }
            )?
        }
        impl ::core::default::Default for $name {
            fn default() -> Self {
                Self::zeroed()
            }
        }
    };
}
)";

// A struct would hide a primitive type of its name.
bool is_reserved_in_rust(std::string_view name, Role role) {
  return is_among(name, kRustWords) || (role == Role::kType && is_among(name, " bool f32 i32 str u16 u32 u8 usize "));
}

// Without its first `skipped` dimensions.
std::string rust_type(const Field& field, const std::vector<Record>& records, size_t skipped) {
  static constexpr std::array kLeaves = {"f32", "i32", "u32", "u16", "u8"};
  std::string type = field.leaf == Leaf::kRecord ? records[field.record].name : kLeaves[raw(field.leaf)];
  for (size_t i = field.dimensions.size(); i-- > skipped;) {
    type = woad::format("[{}; {}]", type, field.dimensions[i].room);
  }
  return type;
}

std::string rust_tail_methods(const Record& record, const std::vector<Record>& records) {
  const Field& tail = record.fields.back();
  return woad::format(R"(woad_methods!({}, {});
#[allow(dead_code)]
impl {} {{
    /// The bytes of a buffer in which `{}` has `count` elements.
    pub const fn size_for(count: usize) -> usize {{
        let size = {};
        if size < {} {{ {} }} else {{ size }}
    }}
}}
)",
                      record.name, rust_type(tail, records, 1), record.name, tail.name, size_formula(record),
                      record.min_size, record.min_size);
}

std::string rust_definition(const Record& record, const std::vector<Record>& records) {
  const std::string& name = record.name;
  std::string text = woad::format(R"(
#[repr(C{})]
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(dead_code, missing_docs, nonstandard_style)]
pub struct {} {{
)",
                                  record.is_packed() ? ", packed(2)" : "", name);
  std::string assertions;
  for (const Field& field : record.fields) {
    text += woad::format("    pub {}: {},{}\n", field.name, rust_type(field, records, 0), type_comment(field));
    assertions += woad::format("    assert!(::core::mem::offset_of!({}, {}) == {});\n", name, field.name, field.offset);
  }
  text += woad::format("}}\nconst _: () = {{\n{}    assert!(::core::mem::size_of::<{}>() == {});\n}};\n", assertions,
                       name, record.size);
  return text + (record.has_tail() ? rust_tail_methods(record, records) : woad::format("woad_methods!({});\n", name));
}

}  // namespace

std::string write_rust(const Reflection& reflection) {
  const std::vector<Record> records = find_records(reflection, {is_reserved_in_rust});
  std::string text(kNotice);
  if (!records.empty()) text += kRustPrelude;
  for (const Record& record : records) text += rust_definition(record, records);
  return text;
}

}  // namespace woad::host
