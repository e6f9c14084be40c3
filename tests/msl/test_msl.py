"""MSL through Clang and on the CPU, and the proof that both can fail."""

import os
import shlex
import tempfile
import unittest
from pathlib import Path

import cpu
from interface import interface_fault
from toolchain import HERE, Toolchain
from woad import translate

from scripts import Script

WOAD = os.environ["WOAD"]
RUNNER = os.environ["MSL_RUNNER"]
ARGUMENT_BUFFERS = ("--argument-buffers",)


def setUpModule():
    global toolchain
    toolchain = Toolchain(Path(unittest.enterModuleContext(tempfile.TemporaryDirectory())))


def run(scripts, options=(), edits=None):
    """The fault of each script, or None. Each edit is a text in its code, and what to put in its place."""
    shaders = translate(WOAD, [(script.source, script.options + options) for script in scripts], reflects=True)
    assert not any(shader.error for shader in shaders), [shader.error for shader in shaders if shader.error]
    for i, (old, new) in enumerate(edits or []):
        assert old in shaders[i].code, old
        shaders[i] = shaders[i]._replace(code=shaders[i].code.replace(old, new))
    results = cpu.run(toolchain, RUNNER, [script.job(shader) for script, shader in zip(scripts, shaders, strict=True)])
    return [
        script.fault(result) or interface_fault(shader.code)
        for script, shader, result in zip(scripts, shaders, results, strict=True)
    ]


def own_script(name):
    return Script((HERE / "shaders" / f"{name}.wgsl").read_text())


class Output(unittest.TestCase):
    maxDiff = None

    def assert_no_faults(self, names, faults):
        self.assertTrue(names)
        self.assertEqual({name: fault for name, fault in zip(names, faults, strict=True) if fault}, {})

    def test_values(self):
        paths = sorted([*HERE.glob("shaders/*.wgsl"), *HERE.parent.glob("run/shaders/*.wgsl")])
        scripts = {path.name: script for path in paths if not (script := Script(path.read_text())).has_textures}
        self.assert_no_faults(scripts, run(list(scripts.values())))

    def test_values_through_argument_buffers(self):
        names = ["layout", "subgroups"]
        self.assert_no_faults(names, run(list(map(own_script, names)), ARGUMENT_BUFFERS))

    def test_names_at_program_scope(self):
        (shader,) = translate(WOAD, [(own_script("names").source, ())])
        self.assertEqual(toolchain.check([shader.code]), [None])

    def test_snapshots(self):
        """What cannot run here, such as textures, has its text in tests/files."""
        sources = {path.name: path.read_text() for path in sorted(HERE.parent.glob("files/msl/*.wgsl"))}
        sources = {name: source for name, source in sources.items() if "\n//= " in source}
        shaders = [(source, tuple(shlex.split(source.splitlines()[0])[5:])) for source in sources.values()]
        self.assert_no_faults(sources, toolchain.check([shader.code for shader in translate(WOAD, shaders)]))


class Host(unittest.TestCase):
    SOURCE = """
        struct Items { count: u32, items: array<vec2u> }
        @group(1) @binding(7) var<storage, read_write> items: Items;
        @group(0) @binding(4) var image: texture_2d<u32>;
        @group(0) @binding(2) var<uniform> scale: u32;
        @group(0) @binding(0) var<uniform> unused: u32;
        var<immediate> first: u32;
        var<workgroup> flag: bool;
        var<workgroup> sums: array<vec3u, 2>;
        @compute @workgroup_size(2, 3) fn main() {
          items.items[first].x = textureDimensions(image).x * scale + sums[1].x + u32(flag);
        }"""

    def target(self, *options):
        return translate(WOAD, [(self.SOURCE, options)], reflects=True)[0].targets["main"]

    def slots(self, *options):
        return [
            (item["name"] or item["role"], item["kind"], item["slot"]["group"], item["slot"]["binding"])
            for item in self.target(*options)["resources"]
        ]

    def test_entry_point(self):
        target = self.target()
        self.assertEqual((target["target_name"], target["workgroup_size"]), ("main_1", [2, 3, 1]))
        self.assertEqual(target["internal_values"], [{"kind": "buffer_size", "resource": "items", "offset": 0}])
        self.assertEqual([item["size"] for item in target["resources"] if item["role"] == "workgroup"], [48])
        self.assertEqual(target["requirements"], ["MSL 2.3"])

    def test_tables(self):
        own = [("first", "buffer", 0, 29), ("workgroup", "threadgroup", 0, 0), ("internal", "buffer", 0, 30)]
        in_order = [("scale", "buffer", 0, 0), ("image", "texture", 0, 0), ("items", "buffer", 0, 1)]
        self.assertEqual(self.slots(), in_order + own)
        moved = [("scale", "buffer", 0, 1), ("items", "buffer", 0, 0), ("image", "texture", 0, 9)]
        self.assertEqual(self.slots("--remap", "1:7=5:0", "--remap", "0:4=6:9"), moved + own)

    def test_argument_buffers(self):
        first = [("group", "buffer", 0, 0), ("scale", "id", 0, 2), ("image", "id", 0, 4)]
        self.assertEqual(self.slots(*ARGUMENT_BUFFERS)[:5], [*first, ("group", "buffer", 0, 1), ("items", "id", 1, 7)])
        self.assertEqual(self.target(*ARGUMENT_BUFFERS)["requirements"], ["MSL 2.3", "argument buffers tier 2"])

    def test_requirements(self):
        vertex = "@vertex fn main() -> @builtin(position) @invariant vec4f { print(1); return vec4f(); }"
        sources = [f"requires chromium_print; {vertex}", own_script("atomics").source, own_script("matrices").source]
        shaders = translate(WOAD, [(source, ()) for source in sources], reflects=True)
        self.assertEqual(
            [shader.targets["main"]["requirements"] for shader in shaders],
            [
                ["MSL 3.2", "preserveInvariance", "enableLogging"],
                ["MSL 2.4", "64-bit atomics"],
                ["MSL 2.3", "SIMD-scoped matrix multiply"],
            ],
        )


class PlantedMistakes(unittest.TestCase):
    def test_in_the_language(self):
        lines = [line.partition("  // ") for line in (HERE / "mistakes.metal").read_text().splitlines()[1:]]
        code = [text.rstrip() for text, _, _ in lines]
        wrong = {}
        for i, (_, _, comment) in enumerate(lines):
            if comment:
                line = code[i].replace(*comment.split(" => "), 1)
                wrong[line] = "\n".join([*code[:i], line, *code[i + 1 :]])
        right, *faults = toolchain.check(["\n".join(code), *wrong.values()])
        self.assertIsNone(right)
        self.assertGreater(len(wrong), 100)
        self.assertEqual([line for line, fault in zip(wrong, faults, strict=True) if not fault], [])

    def test_in_a_run(self):
        mistakes = [
            ("wrapping", "uint(high) + 1u", "high + 1", "undefined behaviour"),
            ("wrapping", "woad_abs(low)", "metal::abs(low)", "undefined behaviour"),
            ("constants", "metal::min(i, 1u)", "i + 1u", "undefined behaviour"),
            ("layout", "*(device packed_float3*)&", "", "expected cdcdcdcd"),
            ("layout", "packed_float3 position", "float3 position", "outside its memory"),
            ("layout", "buffer_sizes[0]", "4096u", "outside its memory"),
            ("subgroups", "metal::min(lanes, 32u)", "32u", "expected"),
            ("subgroups", "total = 0u;", "total;", "expected"),
            ("subgroups", "total += 7u;", "return;", "a barrier"),
            ("matrices", "= zero_matrices()", "= {}", "expected"),
        ]
        faults = run([own_script(name) for name, *_ in mistakes], edits=[(old, new) for _, old, new, _ in mistakes])
        for (_, old, _, wanted), fault in zip(mistakes, faults, strict=True):
            self.assertIn(wanted, fault or "no fault", old)
