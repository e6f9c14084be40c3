"""What a run on Vulkan cannot show: how DXC reads woad's HLSL. `conformance` runs this, with the program in $WOAD."""

import json
import os
import random
import re
import subprocess
import unittest
from pathlib import Path

from compilers import TOOLS, Dxc, dxc_arguments

TESTS = Path(__file__).resolve().parent.parent
DXC = Dxc()


def tearDownModule():
    DXC.close()


def woad(command, source, *options):
    words = [os.environ["WOAD"], command, *options, "-"]
    return subprocess.run(words, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


def to_dxil(source, *options):
    """One for each entry point."""
    code = woad("compile", source, "--format", "hlsl", *options)
    return [DXC.compile(code, arguments) for arguments in dxc_arguments(code)]


def listing(source):
    return DXC.disassemble(to_dxil(source)[0])


class Files(unittest.TestCase):
    def test_the_snapshots_are_valid(self):
        snapshots = [re.findall(r"^//= ?(.*)", path.read_text(), re.M) for path in TESTS.glob("files/hlsl/*.wgsl")]
        codes = ["\n".join(lines) for lines in snapshots if lines]
        self.assertTrue(codes)
        for code in codes:
            for arguments in dxc_arguments(code):
                self.assertEqual(DXC.compile(code, arguments).warnings, "")


class Layout(unittest.TestCase):
    LEAVES = ["f32", "vec2f", "vec3f", "vec4u", "f16", "vec2h", "vec3h", "vec4h", "mat2x3f", "mat3x4f", "mat4x3f"]

    def structs(self, choose):
        """Three, each of which may hold those before it."""
        text = "enable f16;\n"
        for depth in range(3):
            wide = ["vec3f", "mat2x3f", *(f"S{i}" for i in range(depth))]
            members = []
            for i in range(choose.randint(1, 6)):
                kind = choose.choice([*self.LEAVES, *wide, f"array<{choose.choice(wide)}, 2>"])
                attribute = choose.choice(["", "@align(16)", "@align(16)", "@size(102)" if kind in self.LEAVES else ""])
                members.append(f"{attribute} m{depth}_{i}: {kind}")
            text += f"struct S{depth} {{ {', '.join(members)} }}\n"
        return text

    def offsets(self, structs, name, base=0):
        """Of the members within the first element of each array."""
        for member in structs[name]:
            yield member["name"], base + member["offset"]
            if inner := re.search(r"S\d", member["type"]):
                yield from self.offsets(structs, inner[0], base + member["offset"])

    def test_a_constant_buffer_has_the_offsets_of_wgsl(self):
        checked = 0
        for seed in range(60):
            source = self.structs(random.Random(seed))
            source += """@group(0) @binding(0) var<uniform> u: S2;
                @group(0) @binding(1) var<storage, read_write> copy: S2;
                @compute @workgroup_size(1) fn main() { copy.m2_0 = u.m2_0; }"""
            structs = {item["name"]: item.get("members") for item in json.loads(woad("reflect", source))["types"]}
            found = re.findall(r"(m\d_\d)(?:\[2\])?;+ +; Offset: +(\d+)", listing(source))
            if found:  # Else it is too tight, and is an array of words.
                self.assertCountEqual([(name, int(at)) for name, at in found], self.offsets(structs, "S2"), source)
                checked += 1
        self.assertGreater(checked, 20)

    def test_padding_takes_no_more_workgroup_memory_than_in_wgsl(self):
        to_dxil("""struct A { x: f32 } struct U { a: A, @align(16) b: f32 }
            @group(0) @binding(0) var<uniform> u: U;
            @group(0) @binding(1) var<storage, read_write> o: A;
            var<workgroup> w: array<A, 8192>;
            @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
              w[i] = u.a; workgroupBarrier(); o = w[u32(u.b)];
            }""")

    def test_a_column_is_a_row_of_the_constant_buffer(self):
        text = listing("""@group(0) @binding(0) var<uniform> m: array<mat2x4f, 2>;
            @fragment fn main() -> @location(0) f32 { return m[1][0].z; }""")
        self.assertRegex(text, r"cbufferLoadLegacy.f32\(.*, i32 2\)")
        self.assertRegex(text, r"extractvalue %dx.types.CBufRet.f32 %\w+, 2\n")


class Linking(unittest.TestCase):
    VERTEX = """enable clip_distances;
        struct Out {
          @builtin(clip_distances) clip: array<f32, 8>, @builtin(position) position: vec4f, @location(7) d: f32,
          @location(0) a: vec3f, @location(2) @interpolate(flat) b: u32, @location(3) @interpolate(linear) c: vec2f,
        }
        @vertex fn main() -> Out { return Out(); }"""
    INPUTS = {7: "d: f32", 3: "@interpolate(linear) c: vec2f", 2: "@interpolate(flat) b: u32", 0: "a: vec3f"}

    def links(self, locations, *options):
        """Direct3D 12 wants each input in the register and components of the output with its semantic."""
        inputs = "".join(f"@location({location}) {self.INPUTS[location]}, " for location in locations)
        fragment = f"@fragment fn main(@builtin(front_facing) f: bool, @builtin(position) p: vec4f, {inputs}) {{}}"
        wanted = to_dxil(fragment)[0].signature(b"ISG1")
        del wanted["SV_IsFrontFace0"]
        self.assertEqual(len(wanted), len(locations) + 1)
        return wanted.items() <= to_dxil(self.VERTEX, *options)[0].signature(b"OSG1").items()

    def test_stages_with_the_same_locations_link(self):
        self.assertTrue(self.links([7, 3, 2, 0]))

    def test_fewer_inputs_link_only_once_the_others_are_dropped(self):
        for locations in ([7], [3, 0], [7, 2], []):
            self.assertFalse(self.links(locations))
            self.assertTrue(self.links(locations, "--fragment-inputs", ",".join(map(str, locations)) or "none"))


class Integers(unittest.TestCase):
    def body(self, statements):
        return listing(f"""@group(0) @binding(0) var<storage, read_write> v: array<vec2i, 4>;
            @group(0) @binding(1) var<storage, read_write> a: atomic<i32>;
            @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {{ {statements} }}""")

    def test_signed_overflow_is_defined(self):
        text = self.body("v[0] = abs(v[1] + v[2]) * -v[3] - (v[0] << id.xy) + dot(v[1], v[2]);")
        self.assertIn("= mul i32", text)
        self.assertNotIn("nsw", text)

    def test_a_signed_shift_keeps_the_sign(self):
        text = self.body("v[0] = (v[1] >> id.xy) + extractBits(v[2], id.x, id.y) + (-7 >> id.z);")
        self.assertEqual(text.count("= ashr"), 5)
        self.assertNotIn("lshr", text)

    def test_a_signed_atomic_compares_with_its_sign(self):
        text = self.body("atomicMin(&a, -1); v[0].x = atomicMax(&a, v[1].x); atomicMax(&a, 1);")
        signed_min, signed_max = "4", "5"
        operations = re.findall(r"call i32 @dx.op.atomicBinOp.i32\(i32 78, [^,]*, i32 (\d)", text)
        self.assertEqual(operations, [signed_min, signed_max, signed_max])


class Folding(unittest.TestCase):
    """DXC works these out as it compiles, and gets the plainest HLSL for them wrong. Each must leave 8 in `o`."""

    COMMON = """@group(0) @binding(0) var<storage, read_write> o: i32;
        struct T { x: i32, y: i32 }
        struct Outer { t: array<T, 2>, k: i32 }"""
    CASES = [
        ("", "var g = T(8, 1); let a = g; g.x = 50; o = a.x;"),
        ("", "var g = array(8, 1); let a = g; g[0] = 50; o = a[0];"),
        ("", "var g: Outer; g.t[1].y = 8; let a = g; g.t[1].y = 50; o = a.t[1].y;"),
        ("", "var a = T(8, 1); var b = T(9, 2); let t = a; a = b; b = t; o = b.x;"),
        (
            "",
            "var s = T(4, 0); var r = 0; for (var i = 0; i < 5; i++) { let p = s; s.x++; r = p.x; } o = r;",
        ),
        ("fn f(p: ptr<function, T>) -> T { return *p; }", "var g = T(8, 1); let a = f(&g); g.x = 50; o = a.x;"),
        ("fn f(p: ptr<function, T>, a: T) -> i32 { p.x = 50; return a.x; }", "var g = T(8, 1); o = f(&g, g);"),
        ("var<private> g = T(8, 1); fn f(a: T) -> i32 { g.x = 50; return a.x; }", "o = f(g);"),
        ("var<private> g: array<i32, 2>;", "let a = g[0]; g = array(9, 2); o = a + 8;"),
        ("var<private> g = array(8i, 1);", "let a = g[0]; g = array(9, 2); o = a;"),
        ("var<private> g: Outer;", "let a = g.t[0].x; g.t = array(T(9, 2), T(3, 4)); o = a + 8;"),
        ("fn f(x: f32) -> f32 { return fract(x); }", "o = i32(f(-2.75) * 32);"),
    ]

    def test_each_stores_the_value_that_wgsl_gives(self):
        for declarations, body in self.CASES:
            with self.subTest(body):
                text = listing(f"{self.COMMON} {declarations} @compute @workgroup_size(1) fn main() {{ {body} }}")
                self.assertEqual(re.findall(r"bufferStore.i32\(i32 69, .*?, i32 undef, i32 ([^,]+)", text), ["8"])


@unittest.skipIf("WOAD_IS_SAMPLE" in os.environ, "it is slow")
class Names(unittest.TestCase):
    # A declaration, and a statement that uses it.
    USES = [
        ("var<private> NAME = 1;", "o_ += NAME;"),
        ("fn NAME(a_: i32) { o_ += a_; }", "NAME(1);"),
        ("struct NAME { NAME: i32 }", "{ var a_ = NAME(o_); a_ = NAME(a_.NAME + 1); o_ = a_.NAME; }"),
        ("", "{ var NAME = o_; NAME++; o_ = NAME; }"),
    ]

    def allowed_by_wgsl(self, words):
        while True:
            command = [os.environ["WOAD"], "check", "--diagnostics", "json", "-"]
            source = "".join(f"const {word} = 0;\n" for word in words)
            errors = subprocess.run(command, input=source, capture_output=True, text=True).stdout.splitlines()
            if not errors:
                return words
            lines = {json.loads(error)["line"] for error in errors}
            words = [word for line, word in enumerate(words, 1) if line not in lines]

    def test_any_word_in_the_compiler_may_be_a_name(self):
        found = re.findall(rb"(?<![ -~])[A-Za-z_]\w{1,70}(?=\0)", (TOOLS / "dxc/dxcompiler.dll").read_bytes())
        words = {word.decode() for word in found} | {"float3x4", "dword1", "uint64_t4x1", "woad_result", "output"}
        words = sorted(words - {"i32", "private", "storage", "read_write", "o_", "a_", "m_"})
        self.assertGreater(len(words), 5000)
        for first in range(0, len(words), 500):
            names = self.allowed_by_wgsl(words[first : first + 500])
            for declaration, statement in self.USES:
                source = "@group(0) @binding(0) var<storage, read_write> o_: i32;\n"
                source += "".join(declaration.replace("NAME", name) for name in names)
                body = "".join(statement.replace("NAME", name) for name in names)
                to_dxil(f"{source} @compute @workgroup_size(1) fn m_() {{ {body} }}")


if __name__ == "__main__":
    unittest.main()
