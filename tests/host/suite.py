"""The tests that all languages share. WOAD and WOAD_READ_BACK name programs; WOAD_SEEDS counts random structs."""

import os
import re
import struct
import subprocess
import tempfile
from pathlib import Path

from shapes import TAIL, U32, VEC3, Cell, Struct, Variable, chosen_variables, declarations, random_variable

SEEDS = int(os.environ.get("WOAD_SEEDS", "30"))
NAMES = (Path(__file__).parent / "names.txt").read_text(encoding="utf-8").split()
# Mesa would otherwise write to the home folder, and it leaks memory of its own.
MESA = {"MESA_SHADER_CACHE_DISABLE": "true", "ASAN_OPTIONS": "detect_leaks=0"}

# All that a generated file can hold, in names of two characters.
EVERYTHING = """enable f16;
struct S0 { m0: f16, m1: mat3x3f, m2: array<vec3i, 2>, m3: array<u32> }
@group(0) @binding(0) var<storage> v0: array<f16>;
"""


def spell(path, member=lambda name: f".{name}", cell=lambda cell: f"[{cell.column}][{cell.row}]"):
    steps = {str: member, Cell: cell, int: lambda index: f"[{index}]"}
    return "".join(steps[type(step)](step) for step in path)


def half_bits(value):
    return struct.unpack("H", struct.pack("e", value))[0]


def reader(variable):
    """A shader that copies out each scalar, and the words that it should give."""
    is_wrapped = not isinstance(variable.type, Struct)
    words = []
    for path, scalar, value in variable.values():
        place = variable.name + spell(path[is_wrapped:])
        load = f"atomicLoad(&{place})" if scalar.is_atomic else f"f32({place})" if scalar.name == "f16" else place
        bits = struct.pack("f", value) if isinstance(value, float) else struct.pack("I", value % 2**32)
        words.append((f"bitcast<u32>({load})", struct.unpack("I", bits)[0]))
    if tail := variable.tail():
        # The least size of a binding may leave room for more elements.
        words.append((f"min(arrayLength(&{variable.name}{'' if is_wrapped else '.' + tail}), {TAIL})", TAIL))
    body = "".join(f"  out[{index}] = {code};\n" for index, (code, _) in enumerate(words))
    output = "@group(0) @binding(1) var<storage, read_write> out: array<u32>;"
    source = f"{declarations([variable])}{output}\n@compute @workgroup_size(1) fn main() {{\n{body}}}\n"
    return source, [word for _, word in words]


class Suite:
    """A language gives `suffix`, `struct_pattern`, `renamed`, `check(files)` and `fill(file, variables)`."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def attempt(self, *command, **options):
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", **options)

    def execute(self, *command, **options):
        result = self.attempt(*command, **options)
        self.assertEqual(result.returncode, 0, f"{command}\n{(result.stderr + result.stdout)[:4000]}")
        return result.stdout

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def generate(self, source, stem="structs"):
        self.execute(os.environ["WOAD"], "reflect", self.write(f"{stem}.wgsl", source), "-o", stem + self.suffix)
        return stem + self.suffix

    def struct_names(self, file):
        return list(dict.fromkeys(re.findall(self.struct_pattern, self.read(file))))

    def member(self, name):
        return "." + self.renamed.get(name, name)

    def assert_read_back(self, variables):
        buffers = self.fill(self.generate(declarations(variables)), variables).split()
        readers = [reader(variable) for variable in variables]
        shaders = [self.write(f"{index}.wgsl", source) for index, (source, _) in enumerate(readers)]
        requests = "".join(f"{shader} {buffer}\n" for shader, buffer in zip(shaders, buffers, strict=True))
        lines = self.execute(os.environ["WOAD_READ_BACK"], input=requests, env=os.environ | MESA).splitlines()
        for variable, (_, expected), line in zip(variables, readers, lines, strict=True):
            with self.subTest(declarations([variable])):
                self.assertEqual([int(word) for word in line.split()[: len(expected)]], expected)

    def test_a_shader_reads_what_the_host_wrote(self):
        names = ["int", "int_", "box", "_pad0", "_Up", "a__b", "größe", "constructor", "Inner", "delta_t"]
        members = {name: VEC3 for name in names} | {"after": Struct("Inner", {"Inner": U32})}
        renamed = Variable("renamed", Struct("Renamed", members), "Renamed")
        self.assert_read_back([*chosen_variables(), renamed, *map(random_variable, range(SEEDS))])

    def words_of_headers(self):
        return []

    def valid_in_wgsl(self, names):
        """woad reports up to a hundred errors, by line."""
        while True:
            source = self.write("names.wgsl", "".join(f"struct {name} {{ m: vec2u }}\n" for name in names))
            result = self.attempt(os.environ["WOAD"], "check", source)
            if result.returncode == 0:
                return names
            refused = {int(line) for line in re.findall(r"^names\.wgsl:(\d+):\d+: error", result.stderr, re.M)}
            self.assertTrue(refused, result.stderr)
            names = [name for line, name in enumerate(names, 1) if line not in refused]

    def test_any_name_stays_valid(self):
        own_words = re.findall(r"\b[A-Za-z_]\w*", self.read(self.generate(EVERYTHING)))
        names = {*NAMES, *own_words, *self.words_of_headers(), "a" * 300, "a" * 301} - {"_", "vec2u"}
        names = self.valid_in_wgsl(sorted(name for name in names if not name.startswith("__")))
        self.assertGreater(len(names), len(NAMES))
        # The names hide `f32` and the like, so the types are written with aliases that no name is.
        source = "enable f16;\n" + "".join(f"struct {name} {{ {name}: vec2u }}\n" for name in names)
        source += f"struct Each {{ {''.join(f'{name}: vec3h, ' for name in names)} last_: mat2x3f }}\n"
        source += f"struct Nest {{ {''.join(f'{name}: {name}, z{n}: {name}, ' for n, name in enumerate(names))} }}\n"
        file = self.generate(source + "struct Ints { a: vec2i }")
        self.assertEqual(len(set(self.struct_names(file))), len(names) + 3)
        self.check([file])

    def test_invented_names_make_way(self):
        file = self.generate("""
            struct List { items: array<u32> } struct List_size { a: u32 } struct AllBuffer { a: u32 }
            @group(0) @binding(0) var<storage> all: array<u32>; @group(0) @binding(1) var<storage> All: u32;""")
        self.assertEqual(self.struct_names(file), ["List", "List_size", "AllBuffer", "AllBuffer_", "AllBuffer_2"])
        self.check([file])

    def test_only_what_a_host_can_write_is_declared(self):
        source = """
            struct Unused { a: u32 } struct Flags { a: bool } struct Ids { @builtin(local_invocation_index) i: u32 }
            struct Vertex { @location(0) at: vec4f } struct Between { @builtin(position) at: vec4f }
            struct Pixel { @location(0) color: vec4f } const parts = frexp(1.5f);
            @group(0) @binding(0) var<storage> pixels: array<Pixel>; @group(0) @binding(1) var image: texture_2d<f32>;
            @vertex fn v(in: Vertex) -> Between { return Between(in.at); }
            @fragment fn f(in: Between) -> Pixel { return pixels[0]; }
            @compute @workgroup_size(1) fn c(ids: Ids) {}"""
        self.assertEqual(self.struct_names(self.generate(source)), ["Unused", "Vertex", "Pixel", "PixelsBuffer"])
        viewed = self.generate(source + "@group(0) @binding(2) var<storage> bytes: buffer;")
        self.assertEqual(self.struct_names(viewed), ["Unused", "Ids", "Vertex", "Between", "Pixel", "PixelsBuffer"])

    def test_a_wide_atomic_is_its_two_words(self):
        def code(type):
            source = f"enable atomic_vec2u_min_max; struct S {{ a: u32, b: {type}, c: array<{type}> }}"
            return re.sub(r"//.*", "", self.read(self.generate(source)))

        self.assertEqual(code("atomic<vec2u>"), code("vec2u"))

    def test_handles_and_subgroup_matrices_are_left_out(self):
        file = self.generate("""
            enable chromium_experimental_subgroup_matrix; requires texel_buffers, sized_binding_array;
            struct Kept { a: u32 } struct Tiles { all: array<subgroup_matrix_left<u8, 8, 8>, 2> }
            @group(0) @binding(0) var texels: texel_buffer<r32uint, read>;
            @group(0) @binding(1) var images: binding_array<texture_2d<f32>, 2>;""")
        self.assertEqual(self.struct_names(file), ["Kept"])

    def test_output_is_linear_and_valid_at_the_limits(self):
        uses = "".join(f"m{n}: A239, " for n in range(200))
        sources = {
            "empty": "",
            "huge": "struct S { a: array<array<vec3f, 10000>, 10000>, @size(1000000000) b: u32 }",
            "arrays": "alias A0 = vec3f;"
            + "".join(f"alias A{n + 1} = array<A{n}, 1>;" for n in range(239))
            + f"struct S {{ {uses} }}",
            "structs": "struct S0 { a: u32 }" + "".join(f"struct S{n + 1} {{ a: S{n} }}" for n in range(100)),
            "long": f"struct {'N' * 16000} {{ {''.join(f'm{n}: u32, ' for n in range(500))} }}",
        }
        files = [self.generate(source, stem) for stem, source in sources.items()]
        for file, source in zip(files, sources.values(), strict=True):
            self.assertLess(len(self.read(file)), 4000 + 50 * len(source), file)
        self.check(files)
