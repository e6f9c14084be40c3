"""What docs/wgsl-output.md promises of the options. The environment variable WOAD names the program."""

import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

SHADER = """\
// The licence.
const_assert 1 < 2;

// How far.
@id(3) override reach: f32; // In metres.
override twice = reach * 2;

/* Only for `paint`,

   and nothing else. */
override tint = 0.5;
const limit = 4;
const_assert limit > 0;

// A section.

struct Größe { inner: array<Part, 2> }
struct Part { weight: f32 }
@group(0) @binding(1 + 1) var<storage, read_write> größe: Größe;
@group(0) @binding(0) var video: texture_external;

@compute @workgroup_size(1) fn first() { größe.inner[1].weight = twice; _ = video; } // Runs.

@fragment fn paint() -> @location(0) f32 { return tint * limit; } // Paints.
"""
FIRST = """\
// The licence.
const_assert 1 < 2;

// How far.
const reach = 0.1f; // In metres.
override twice = reach * 2;

// A section.

struct Größe { inner: array<Part, 2> }
struct Part { weight: f32 }
@group(0) @binding(3) var<storage, read_write> größe: Größe;
@group(0) @binding(0) var video: texture_external;

@compute @workgroup_size(1) fn first() { größe.inner[1].weight = twice; _ = video; } // Runs.

"""
# With `n` a constant, each of these would be abstract, and so divide in another way or have more digits.
TYPED_BY_AN_OVERRIDE = """\
override n: u32;
const table = array(array(16777217.0, 1), array(2, 3));
@group(0) @binding(0) var<storage, read_write> out: array<f32>;
fn shifted() -> i32 { return(1)<<u32(1<<n); }
@compute @workgroup_size(1) fn main() {
  out[0] = select(16777217.0, 1.0, n > 9) - 16777216;
  out[1] = table[n - 1][0] - 16777216;
  out[2] = vec2(1, 16777217.0)[n] - 16777216;
  out[3] = f32((0x20000000 << n) * 4 + shifted());
  out[4] = ldexp(16777217.0, i32(n)) - 33554432;
}
"""


def woad(line: str, source: str | bytes = SHADER, status: int = 0) -> bytes:
    given = source.encode() if isinstance(source, str) else source
    done = subprocess.run([os.environ["WOAD"], *shlex.split(line), "-"], input=given, capture_output=True, timeout=60)
    if done.returncode != status:
        raise AssertionError(f"exit status {done.returncode}: {done.stderr.decode()}")
    return done.stderr if status else done.stdout


def wgsl(options: str, source: str = SHADER, status: int = 0) -> str:
    return woad(f"compile -f wgsl {options}", source, status).decode()


class Plain(unittest.TestCase):
    def test_the_text_stays(self) -> None:
        self.assertEqual(wgsl("", "\ufeff" + SHADER), SHADER)

    def test_one_pipeline_keeps_its_comments_and_line_ends(self) -> None:
        for end in ("\n", "\r\n"):
            result = wgsl("--entry first --override 3=0.1 --remap 0:2=0:3", SHADER.replace("\n", end))
            self.assertEqual(result, FIRST.replace("\n", end))

    def test_a_fixed_override_gives_the_same_code(self) -> None:
        words = woad("compile -f spirv --strip --override n=1", TYPED_BY_AN_OVERRIDE)
        self.assertEqual(woad("compile -f spirv --strip", wgsl("--override n=1", TYPED_BY_AN_OVERRIDE)), words)

    def test_extreme_values(self) -> None:
        source = "override i: i32; override u: u32; override f: f32; override b: bool;"
        self.assertEqual(
            wgsl("--override i=-2147483648 --override u=4294967295 --override f=3.4028235e38 --override b=1", source),
            "const i = -2147483647i - 1; const u = 4294967295u; const f = 3.4028234e+38f; const b = true;",
        )

    def test_an_error_counts_only_where_an_entry_point_reaches_it(self) -> None:
        source = "override n = 1;\nfn f() -> i32 { return 1 / n; }\n@fragment fn a() { _ = n; }\n"
        self.assertIn("fn f", wgsl("--override n=2", source))
        self.assertEqual(wgsl("--override n=0", source), "const n = 0i;\n@fragment fn a() { _ = n; }\n")
        self.assertRegex(wgsl("--override n=0", source + "@fragment fn b() { f(); }", 1), ":2:.*by zero")

    def test_an_external_texture_stays_one_binding(self) -> None:
        self.assertIn("@group(0) @binding(4) var<storage", wgsl("--remap 0:2=0:4"))
        self.assertIn("both go to group 0, binding 0", wgsl("--remap 0:2=0:0", status=1))

    def test_unknown_names(self) -> None:
        self.assertIn("did you mean `first`?", wgsl("--entry frist", status=1))
        self.assertIn("did you mean `limit`?", wgsl("--minify --keep limt", status=1))


class Names(unittest.TestCase):
    def test_public_names_stay(self) -> None:
        result = wgsl("--minify")
        for name in ("reach", "twice", "tint", "größe", "video", "first", "paint"):
            self.assertIn(name, result)
        self.assertNotRegex(result, "Größe|Part|inner|weight|limit")

    def test_layouts_may_keep_their_names(self) -> None:
        self.assertEqual(woad("reflect", wgsl("--minify --keep-layouts")).count(b"weight"), 1)

    def test_a_kept_declaration_stays_though_nothing_reaches_it(self) -> None:
        result = wgsl("--minify --entry paint --keep Part --keep limit")
        self.assertIn("const limit=4;struct Part{weight:f32}", result)

    def test_the_map_leads_to_the_same_pipeline(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            result = wgsl(f"--minify --rename-public --keep paint --name-map {shlex.quote(folder)}/map.json")
            names = json.loads(Path(folder, "map.json").read_bytes())
        self.assertEqual(
            {kind: list(items) for kind, items in names.items()},
            {"entry_point": ["first"], "override": ["reach", "twice", "tint"], "binding": ["größe", "video"]},
        )
        line = f"compile --entry {names['entry_point']['first']} --override {names['override']['twice']}=77"
        self.assertIn(b" 77", woad(f"{line} --override 3=1 -f spvasm", result))
        self.assertIn(f"var {names['binding']['video']}:texture_external", result)
