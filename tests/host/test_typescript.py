"""Host structs as TypeScript. It needs `npm ci` in this folder."""

import json
import math
import struct
import unittest
from pathlib import Path

from shapes import TAIL
from suite import Suite, half_bits, spell

TSC = [
    Path(__file__).parent / "node_modules/.bin/tsc",
    *["--strict", "--noUnusedLocals", "--noUnusedParameters", "--target", "es2020", "--lib", "es2020"],
    *["--module", "commonjs"],
]

PRELUDE = """
declare const console: { log(text: string): void };
interface Codec<T> { read(view: DataView, at: number): T; write(view: DataView, at: number, value: T): void }
function fill<T>(codec: Codec<T>, size: number, change: (value: T) => void): void {
  const view = new DataView(new ArrayBuffer(size + 12), 4);
  const value = codec.read(view, 8);
  change(value);
  codec.write(view, 8, value);
  if (JSON.stringify(codec.read(view, 8)) !== JSON.stringify(value)) throw new Error("it reads another value");
  console.log(Array.from(new Uint8Array(view.buffer, 12), (byte) => byte.toString(16).padStart(2, "0")).join(""));
}
"""


class TypeScriptTest(Suite, unittest.TestCase):
    suffix = ".ts"
    struct_pattern = r"export interface (\w+) \{"

    def check(self, files):
        self.execute(*TSC, "--noUncheckedIndexedAccess", *files)
        for file in files:
            self.execute("node", file.replace(".ts", ".js"))

    def fill(self, file, variables):
        lines = [f'import * as s from "./{file.removesuffix(".ts")}";', PRELUDE]
        for variable in variables:
            name = f"s.{variable.host_type}"
            lines.append(f"fill({name}, {name}.{f'sizeFor({TAIL})' if variable.tail() else 'size'}, (v) => {{")
            for path, _, value in variable.values():
                lines.append(f"v{spell(path, cell=lambda cell: f'[{cell.column * cell.rows + cell.row}]')} = {value};")
            lines.append("});")
        self.execute(*TSC, self.write("fill.ts", "\n".join(lines)))
        return self.execute("node", "fill.js")

    def evaluate(self, source, script):
        """The script has the struct `S` and a `view`, and returns what JSON can hold."""
        self.check([self.generate(source)])
        start = 'const { S } = require("./structs.js"), view = new DataView(new ArrayBuffer(256));'
        main = self.write("main.js", f"{start} console.log(JSON.stringify((() => {{ {script} }})()));")
        return json.loads(self.execute("node", main))

    def test_layout(self):
        layout = self.evaluate("struct S { size: f32, offsets: vec3f }", "return [S.size, S.align, S.offsets];")
        self.assertEqual(layout, [32, 16, {"size": 0, "offsets": 16}])

    def test_lengths(self):
        script = """
            const good = { v: [1, 2], m: new Float32Array([1, 2, 3, 0, 4, 5, 6, 0]), a: [7], tail: [] };
            const changes = [{ v: [1] }, { v: [1, 2, 3] }, { m: [1] }, { a: [1, 2, 3] }, { tail: Array(53).fill(0) }];
            S.write(view, 0, good);
            return [S.read(view, 0), ...changes.map((change) => {
              try { S.write(view, 0, { ...good, ...change }); } catch (error) { return error.message; }
            })];"""
        value, *errors = self.evaluate("struct S { v: vec2f, a: array<u32, 2>, m: mat2x3f, tail: array<u32> }", script)
        self.assertEqual(value, {"v": [1, 2], "a": [7, 0], "m": [1, 2, 3, 4, 5, 6], "tail": [0] * 52})
        expected = ["2 elements, but got 1", "2 elements, but got 3", "6 numbers, but got 1"]
        expected += ["at most 2 elements, but got 3", "at most 52 elements, but got 53"]
        self.assertEqual(errors, ["expected " + text for text in expected])

    def test_every_f16_and_every_tie(self):
        halves = struct.unpack("31744e", struct.pack("31744H", *range(31744)))
        ties = [(low + high) / 2 for low, high in zip(halves, halves[1:], strict=False)]
        values = [*halves, *ties, *(math.nextafter(tie, end) for tie in ties for end in (0, math.inf)), 65519.99]
        cases = [(sign * value, half_bits(sign * value)) for value in values for sign in (1, -1)]
        cases += [(65520, 0x7C00), (1e300, 0x7C00), (-math.inf, 0xFC00), (math.nan, 0x7E00)]
        script = f"""return {json.dumps([value for value, _ in cases])}.map((h) => {{
            S.write(view, 0, {{ h }});
            const read = S.read(view, 0).h;
            return [view.getUint16(0, true), Object.is(read, -0) ? "-0" : String(read)];
        }});"""
        results = self.evaluate("enable f16; struct S { h: f16 }", script)
        wrong = [
            (value, result)
            for (value, bits), result in zip(cases, results, strict=True)
            if (result[0], half_bits(float(result[1]))) != (bits, bits)
        ]
        self.assertEqual(wrong[:5], [])
