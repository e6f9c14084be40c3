"""Host structs as Rust."""

import unittest

from shapes import TAIL
from suite import Suite, half_bits, spell

RUSTC = ["rustc", "-D", "warnings"]

PRELUDE = """
fn finish(head: &[u8], tail: &[u8], size: usize) {
    assert!(head.len() + tail.len() <= size);
    let mut bytes = [head, tail].concat();
    bytes.resize(size, 0);
    println!("{}", bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
}
fn zeroed_like<T>(_: [T; 0], count: usize) -> Vec<T> {
    (0..count).map(|_| unsafe { std::mem::zeroed() }).collect()
}
"""


class RustTest(Suite, unittest.TestCase):
    suffix = ".rs"
    struct_pattern = r"pub struct (\w+) \{"
    renamed = {"box": "box_", "größe": "gr_u00f6_u00dfe"}

    def check(self, files):
        modules = "".join(f'pub mod m{index} {{ include!("{file}"); }}\n' for index, file in enumerate(files))
        library = self.write("library.rs", "#![no_std]\n#![deny(unsafe_code)]\n" + modules)
        self.execute(*RUSTC, "--edition=2024", "--crate-type=lib", "--emit=metadata", library)

    def fill(self, file, variables):
        lines = [f"mod {file.removesuffix('.rs')};", "use structs::*;", PRELUDE, "fn main() {"]
        for variable in variables:
            name, tail = variable.host_type, variable.tail()
            lines.append(f"let mut v = {name}::default();")
            if tail:
                lines.append(f"let mut tail = zeroed_like(v.{tail}, {TAIL});")
            for path, scalar, value in variable.values():
                place = "tail" + spell(path[1:]) if path[0] == tail else "v" + spell(path, self.member)
                lines.append(f"{place} = {half_bits(value) if scalar.name == 'f16' else value};")
            lines.append(f"let mut copy = {name}::zeroed(); copy.as_bytes_mut().copy_from_slice(v.as_bytes_mut());")
            lines.append("assert_eq!(copy, v);")
            if tail:
                lines.append(f"let bytes = {name}::tail_as_bytes_mut(&mut tail).to_vec();")
                lines.append(f"assert_eq!(bytes, {name}::tail_as_bytes(&tail));")
                lines.append(f"finish(v.as_bytes(), &bytes, {name}::size_for({TAIL}));")
            else:
                lines.append(f"finish(v.as_bytes(), &[], std::mem::size_of::<{name}>());")
        self.execute(*RUSTC, "--edition=2018", self.write("fill.rs", "\n".join([*lines, "}"])))
        return self.execute("./fill")

    def test_a_wrong_layout_fails_an_assertion(self):
        wrong = self.read(self.generate("struct S { a: f32, b: u32 }")).replace("b: u32", "b: u64")
        result = self.attempt(*RUSTC, "--edition=2021", "--crate-type=lib", self.write("wrong.rs", wrong))
        self.assertIn("assertion failed", result.stderr)
