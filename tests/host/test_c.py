"""Host structs as C and C++. CXX names the compiler's driver, which is GCC's or Clang's."""

import os
import re
import unittest

from shapes import TAIL
from suite import Suite, half_bits, spell

COMPILER = [os.environ["CXX"], "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]
STANDARDS = ["c99", "c11", "gnu2x", "c++11", "c++14", "gnu++17", "c++20"]

PRELUDE = r"""
#include <stdio.h>
#include <stdlib.h>
static void finish(void* buffer, size_t size) {
  for (size_t i = 0; i < size; i++) printf("%02x", ((unsigned char*)buffer)[i]);
  puts("");
  free(buffer);
}
"""


def as_standard(standard):
    return [*COMPILER, "-x", "c++" if "++" in standard else "c", f"-std={standard}"]


def including(*files):
    return "".join(f'#include "{file}"\n' for file in files)


class CTest(Suite, unittest.TestCase):
    suffix = ".h"
    struct_pattern = r"(?:typedef struct|//) (\w+)(?: \{|\.\w+ starts)"
    renamed = {"int": "int_2", "_Up": "x_Up", "a__b": "a_b", "größe": "gr_u00f6_u00dfe"}

    def check(self, files):
        self.assert_compiles(*(including(file, file) for file in files))

    def assert_compiles(self, *programs):
        files = [self.write(f"{index}.txt", program) for index, program in enumerate(programs)]
        for standard in STANDARDS:
            self.execute(*as_standard(standard), "-fsyntax-only", *files)

    def errors(self, program, standard="c11"):
        result = self.attempt(*as_standard(standard), "-fsyntax-only", self.write("wrong.txt", program))
        self.assertNotEqual(result.returncode, 0)
        return result.stderr

    def fill(self, file, variables):
        self.check([file])
        lines = [including(file), PRELUDE, "int main(void) {"]
        for variable in variables:
            name, tail = variable.host_type, variable.tail()
            has_head = not tail or len(variable.host_struct().members) > 1
            size = f"{name}_size({TAIL})" if tail else f"sizeof({name})"
            lines.append(f"{{ void* buffer = calloc(1, {size});")
            if has_head:
                lines.append(f"{name}* v = ({name}*)buffer;")
            if tail:
                lines.append(f"{name}_element* tail = ({name}_element*){'(v + 1)' if has_head else 'buffer'};")
            for path, scalar, value in variable.values():
                place = "tail" + spell(path[1:], self.member) if path[0] == tail else "(*v)" + spell(path, self.member)
                lines.append(f"{place} = {half_bits(value) if scalar.name == 'f16' else value};")
            lines.append(f"finish(buffer, {size}); }}")
        program = self.write("fill.txt", "\n".join([*lines, "}\n"]))
        outputs = set()
        for standard in ("c99", "c++20"):
            self.execute(*as_standard(standard), "-O2", program, "-o", "fill")
            outputs.add(self.execute("./fill"))
        self.assertEqual(len(outputs), 1)
        return outputs.pop()

    def words_of_headers(self):
        headers = self.write("headers.txt", "#include <stddef.h>\n#include <stdint.h>\n")
        texts = [self.execute(*as_standard(s), "-E", "-P", "-dD", headers) for s in ("gnu2x", "gnu++20")]
        return re.findall(r"\b[A-Za-z_]\w*", "".join(texts))

    def test_a_wrong_layout_fails_an_assertion(self):
        file = self.generate("struct S { a: f32, b: u32 }")
        for standard in ("c99", "c11", "c++11"):
            errors = self.errors(f"#include <stdint.h>\n#define uint32_t uint64_t\n{including(file)}", standard)
            self.assertIn("WOAD_ASSERT", errors)

    def test_the_size_of_a_buffer_suits_a_binding(self):
        file = self.generate("enable f16; struct S { a: vec4f, b: array<f16> }")
        sizes = 'printf("%zu %zu %zu %zu", S_size(0), S_size(1), S_size(9), S_size(12));'
        program = self.write("sizes.txt", f"#include <stdio.h>\n{including(file)}int main(void) {{ {sizes} }}\n")
        self.execute(*as_standard("c99"), program, "-o", "sizes")
        self.assertEqual(self.execute("./sizes"), "32 32 36 40")

    def test_headers_share_the_structs_that_they_agree_on(self):
        shared = "struct Light {{ at: vec3f, n: {} }} struct Lights {{ all: array<Light> }}"
        first = self.generate(shared.format("u32") + "struct A { light: Light }", "a")
        second = self.generate("struct B { light: Light }\n" + shared.format("atomic<u32>"), "b")
        self.assert_compiles(including(first, second) + "void copy(A* a, B* b) { a->light = b->light; }\n")

    def test_headers_that_disagree_need_another_name(self):
        source = "struct Light {{ n: {} }} struct Scene {{ light: Light }}"
        first, second = (including(self.generate(source.format(type), type)) for type in ("u32", "f32"))
        self.assertRegex(self.errors(first + second), "redefinition of .*Light")
        self.assertRegex(self.errors(f"{first}#define Light Light2\n{second}"), "redefinition of .*Scene")
        self.assert_compiles(f"{first}#define Light Light2\n#define Scene Scene2\n{second}")

    def test_variables_that_disagree_matter_only_if_used(self):
        source = "@group(0) @binding(0) var<storage> out: array<{}>;"
        headers = including(*(self.generate(source.format(type), type) for type in ("u32", "f32", "vec2f")))
        self.assert_compiles(headers)
        self.assertIn("WOAD_HEADERS_DISAGREE_ON_OutBuffer_element", self.errors(headers + "OutBuffer_element* out;"))
        self.assertIn(
            "DISAGREE_ON_OutBuffer_size", self.errors(headers + "size_t f(void) { return OutBuffer_size(1); }")
        )
