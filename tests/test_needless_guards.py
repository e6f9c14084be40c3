"""Guards that cannot fire are left out, and their near twins keep them. WOAD names the program.

tests/guards searches for a guard that is wrongly left out. These cases hold on to what the analysis can prove.
"""

import os
import re
import subprocess
import unittest

MODULE = """
struct Sizes { n: u32, s: i32, step: u32, pair: vec2u }
@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(1) var<storage, read_write> fixed: array<u32, 16>;
@group(0) @binding(2) var<storage, read_write> open: array<u32>;
@group(0) @binding(3) var<storage> other: array<u32>;
@group(0) @binding(4) var<storage, read_write> out: i32;
override width = 4u;
fn set_at(i: u32) { fixed[i] = 1; }
@compute @workgroup_size(width, 4)
fn main(@builtin(local_invocation_index) index: u32, @builtin(local_invocation_id) id: vec3u) {
  let n = sizes.n;
  let s = sizes.s;
  BODY
}"""

# What is looked for in the IR, and pairs of code that has none of it and code that has.
INDEX = r"= min \S+, (15u|%\d+)\n(.*\n)*.*access @(fixed|open)"
INDICES = [
    ("fixed[n & 15] = 1;", "fixed[n & 16] = 1;"),
    ("fixed[n % 16] = 1;", "fixed[s % 16] = 1;"),
    ("fixed[(s % 16 + 16) % 16] = 1;", "fixed[abs(s) % 16] = 1;"),
    ("fixed[n >> 28] = 1;", "fixed[n >> 27] = 1;"),
    ("fixed[clamp(s, 0, 15)] = 1;", "fixed[min(s, 15)] = 1;"),
    ("fixed[index] = 1;", "fixed[index + 1] = 1;"),
    ("fixed[id.y * width + id.x + id.z] = 1;", "fixed[id.y * 5 + id.x] = 1;"),
    ("if n < 16 { fixed[n] = 1; }", "if n <= 16 { fixed[n] = 1; }"),
    ("if s >= 0 && s < 16 { fixed[s] = 1; }", "if s >= 0 || s < 16 { fixed[s] = 1; }"),
    ("if n > 15 { return; } fixed[n] = 1;", "if n > 15 { out = 1; } fixed[n] = 1;"),
    ("if n < 16 && other[0] > 0 { fixed[n] = 1; }", "if n < 16 && other[0] > 0 { } else { fixed[n] = 1; }"),
    ("if all(sizes.pair < vec2(16)) { let p = sizes.pair; fixed[p.y] = 1; }",
     "if any(sizes.pair < vec2(16)) { let p = sizes.pair; fixed[p.y] = 1; }"),
    ("var i = n; if i > 15 { i = 15; } fixed[i] = 1;", "var i = n; if i > 16 { i = 15; } fixed[i] = 1;"),
    ("if index >= n { fixed[index - n] = 1; }", "if index + 1 >= n { fixed[index - n] = 1; }"),
    ("for (var i = 0; i < 16; i++) { fixed[15 - i] = 1; }", "for (var i = 0; i < 16; i++) { fixed[i - 1] = 1; }"),
    ("for (var i = 15; i >= 0; i--) { fixed[i] = 1; }", "for (var i = s; i >= 0; i--) { fixed[i] = 1; }"),
    ("for (var d = 8u; d > 0; d >>= 1) { if index < d { fixed[index + d] = 1; } }",
     "for (var d = 16u; d > 0; d >>= 1) { if index < d { fixed[index + d] = 1; } }"),
    ("set_at(index); set_at(3);", "set_at(index); set_at(16);"),
    ("open[0] = 1;", "open[1] = 1;"),
    ("if n < arrayLength(&open) { open[n] = 1; }", "if n < arrayLength(&other) { open[n] = 1; }"),
    ("if n >= arrayLength(&open) { return; } open[n / 2] = 1;",
     "if n >= arrayLength(&open) { return; } open[n + 1] = 1;"),
    ("for (var i = 0; i < i32(arrayLength(&open)); i++) { open[i] = 1; }",
     "for (var i = s; i < i32(arrayLength(&open)); i++) { open[i] = 1; }"),
    ("open[n % arrayLength(&open)] = 1;", "open[s % i32(arrayLength(&open))] = 1;"),
]  # fmt: skip

OPERAND = r"= (max|select|&) "
OPERANDS = [
    ("fixed[0] = 7 / (n | 1);", "fixed[0] = 7 / (n + 1);"),
    ("fixed[0] = n % width;", "fixed[0] = n % index;"),
    ("if n != 0 { fixed[0] = 7 / n; }", "if n != 1 { fixed[0] = 7 / n; }"),
    ("if s > 0 { out /= s; }", "if s != 0 { out /= s; }"),
    ("if s != 0 { out = 7 / s; }", "if s >= 0 { out = 7 / s; }"),
    ("out <<= index;", "out <<= index * 3;"),
]

COUNT = r"[!=]= %\d+, 4294967295u"
LOOPS = [
    ("for (var i = 0u; i < n; i++) { out++; }", "for (var i = 0u; i < n; i++) { i = fixed[0]; }"),
    ("for (var i = -s; i <= s; i++) { out++; }", "for (var i = -s; i <= out; i++) { out++; }"),
    ("for (var i = index; i < n; i += 64) { out++; }", "for (var i = index; i < n; i += 3) { out++; }"),
    ("for (var i = n; i < 99; i += width) { out++; }", "for (var i = n; i < 99; i += sizes.step) { out++; }"),
    ("for (var i = 0u; i < n; i++) { if out > 9 { break; } }",
     "for (var i = 0u; i <= n; i++) { if out > 9 { break; } }"),
    ("for (var i = 1u; i < 256; i *= 2) { out++; }", "for (var i = 0u; i < 256; i *= 2) { out++; }"),
    ("for (var i = n; i > 0; i /= 10) { out++; }", "for (var i = s; i != 0; i >>= 1) { out++; }"),
    ("var i = n; while i > 0 { i--; out++; }", "var i = n; while i > 0 { if out > 9 { continue; } i--; }"),
    ("var i = 0; loop { if i < s {} else { break; } out++; continuing { i = i + 1; } }",
     "var i = 0; loop { if out > 9 { continue; } if i >= s { break; } continuing { i = i + 1; } }"),
    ("var i = 0; loop { out++; continuing { i++; break if i >= s; } }",
     "var i = 0; loop { out++; continuing { i += 2; break if i >= s; } }"),
]  # fmt: skip


class NeedlessGuards(unittest.TestCase):
    def check(self, guard, pairs):
        for pair in pairs:
            for body, needs_guard in zip(pair, (False, True), strict=True):
                with self.subTest(body):
                    command = [os.environ["WOAD"], "compile", "-", "--format", "ir", "--strip"]
                    done = subprocess.run(command, input=MODULE.replace("BODY", body), capture_output=True, text=True)
                    self.assertEqual(done.returncode, 0, done.stderr)
                    self.assertEqual(bool(re.search(guard, done.stdout)), needs_guard, done.stdout)

    def test_indices(self):
        self.check(INDEX, INDICES)

    def test_divisors_and_shifts(self):
        self.check(OPERAND, OPERANDS)

    def test_loops(self):
        self.check(COUNT, LOOPS)
