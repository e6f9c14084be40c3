import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { runnerImport } from "vite";
import { load } from "woad";
import { root, shaders } from "../../support/project.js";

const importTypeScript = async (path) => (await runnerImport(join(root, "bindings/playground", path))).module;
const { disassemble } = await importTypeScript("src/disassemble.ts");
const grammar = (await importTypeScript("read-grammar.ts")).readGrammar();
const woad = await load();
const tool = (name) => join(root, "build/js/tools/bin", name);

/** `spirv-as` numbers ids in the order in which it meets them, so two texts of one module give the same bytes. */
function assertRoundTrip(words, { spirvVersion = "1.3" }, name) {
  const assemble = (input) =>
    execFileSync(tool("spirv-as"), ["--target-env", `spv${spirvVersion}`, "-o", "-", "-"], { input });
  const reference = execFileSync(tool("spirv-dis"), ["--raw-id", "-"], { input: words, maxBuffer: 1 << 28 });
  assert.ok(assemble(disassemble(words, grammar)).equals(assemble(reference)), name);
}

for (const options of [
  {},
  { spirvVersion: "1.6", vulkanMemoryModel: true, strip: true },
  { specConstants: true, debugInfo: true },
]) {
  test(`the project's shaders come back through spirv-as, with ${JSON.stringify(options)}`, () => {
    const compiled = shaders
      .map(({ file, source }) => [file, woad.compile(source, options).value])
      .filter(([, words]) => words);
    assert.ok(compiled.length > 40);
    for (const [file, words] of compiled) assertRoundTrip(words, options, file);
  });
}

test("so do awkward numbers and names", () => {
  const floats = ["-0f", "0.1", "0x1p-149f", "0x1p-126f", "0x1.fffffep127f", "-1e21", "16777215"];
  const halves = ["-0h", "0.1", "0x1p-24h", "-65504", "0.333"];
  const { value, messages } = woad.compile(`enable f16;
    struct Out { é: array<f32, 9>, è: array<f16, 9>, i: i32, u: u32 }
    @group(0) @binding(0) var<storage, read_write> f32_0: Out;
    var<private> é: u32;
    var<private> è: u32;
    @compute @workgroup_size(1) fn größe() {
      ${floats.map((text, i) => `f32_0.é[${i}] = ${text};`).join("")}
      ${halves.map((text, i) => `f32_0.è[${i}] = ${text};`).join("")}
      switch f32_0.i { case -2147483648, -1 { é++; } default { f32_0.i = -5; } }
      switch f32_0.u { case 4294967295 { è++; } default { f32_0.u = 4294967294 + é + è; } }
    }`);
  assert.equal(messages, "");
  assertRoundTrip(value, {});
  assert.match(disassemble(value, grammar), /%f32_0_1 = OpConstant %f32 0.1\n/);
});

test("operations on specialization constants and debug information have their names", () => {
  const source =
    "override n = 2u; var<workgroup> a: array<u32, n * 3>; @compute @workgroup_size(n) fn f() { a[0] = 1; }";
  const text = disassemble(woad.compile(source, { specConstants: true, debugInfo: true }).value, grammar);
  assert.match(text, /OpSpecConstantOp %u32 IMul %n %u32_3\n/);
  assert.match(text, /OpExtInst %void %debuginfo DebugSource /);
});
