// The package woad-full: formatting, WGSL out and SPIR-V in.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, setting, shaders } from "../../support/project.js";
import {
  codes,
  deepest,
  fixture,
  installed,
  loadFull,
  native,
  run,
  runReadme,
  woad as smaller,
  trivial,
  typeCheck,
  user,
} from "./installed.js";

const woad = await loadFull();
const valid = shaders.filter(({ source }) => woad.check(source).ok);

test("it does what the smaller package does", async () => {
  const source = fixture("options.wgsl");
  assert.equal(JSON.parse(readFileSync(join(user, "node_modules/woad-full/package.json"))).version, woad.version);
  assert.deepEqual(woad.compile(source), smaller.compile(source));
  assert.deepEqual(woad.check(source).value.reflect(), smaller.reflect(source));
  await assert.rejects(loadFull(join(installed, "dist/woad.wasm")), /not that of woad-full/);
});

test("its README's examples run", () => {
  assert.match(runReadme("woad-full"), /@compute.*binding speeds buffer.*fn fall\(/s);
});

test("its types suit a user's file", () => typeCheck("types-full.ts"));

test("it formats and minifies the project's shaders as the command does", () => {
  assert.ok(valid.length > 40);
  for (const { file, source } of valid) {
    const formatted = spawnSync(setting("WOAD"), ["fmt", "-"], { input: source, encoding: "utf8" }).stdout;
    assert.equal(woad.format(source).value, formatted, file);
    assert.equal(woad.minify(source).value?.code ?? "", native("compile", file, "-f", "wgsl", "--minify").stdout, file);
  }
});

test("formatting keeps line ends and a byte order mark, and takes its language from the name", () => {
  assert.equal(woad.format("\uFEFFconst é=1;\r\nconst b=2;").value, "\uFEFFconst é = 1;\r\nconst b = 2;\r\n");
  const wesl = "/*😀*/ import  a::b;";
  assert.equal(woad.format(wesl).value, "/*😀*/ import a::b;\n");
  assert.ok(woad.format(wesl, { file: "a.wgsl", language: "wesl" }).ok);
  const [{ file, span }] = woad.format(wesl, { file: "a.wgsl" }).diagnostics;
  assert.deepEqual([file, span.start.offset], ["a.wgsl", wesl.indexOf("import")]);
});

const from = { group: 0, binding: 0 };
const requests = {
  "": {},
  "--entry shade --override gain=2": { entryPoint: "shade", overrides: { gain: 2 } },
  "--remap 0:0=3:4": { remaps: [{ from, to: { group: 3, binding: 4 } }] },
  "--minify": { minify: true },
  "--minify --rename-public": { minify: true, renamePublic: true },
  "--minify --keep-layouts": { minify: true, keepLayouts: true },
  "--minify --keep Varyings --keep tile": { minify: true, keep: new Set(["Varyings", "tile"]) },
};

test("each option of WGSL", () => {
  const { file, source } = shaders.find(({ file }) => file === "tests/api/everything.wgsl");
  const module = woad.check(source).value;
  const outputs = Object.entries(requests).map(([flags, options]) => {
    const { code } = module.wgsl(options).value;
    assert.equal(code, native("compile", file, "-f", "wgsl", ...flags.split(" ").filter(Boolean)).stdout, flags);
    return code;
  });
  assert.equal(new Set(outputs).size, outputs.length);
  assert.deepEqual(codes(module.wgsl({ renamePublic: true })), ["bad-option"]);
});

test("the new names are those of the code", () => {
  const source = `override größe: u32; @group(0) @binding(0) var<storage, read_write> total: u32;
    @compute @workgroup_size(größe) fn count() { total++; }`;
  const { code, renamed } = woad.minify(source, { renamePublic: true }).value;
  const { overrides, bindings, entry_points } = woad.reflect(code).value;
  assert.deepEqual(renamed, [
    { kind: "override", name: "größe", new_name: overrides[0].name },
    { kind: "binding", name: "total", new_name: bindings[0].name },
    { kind: "entry_point", name: "count", new_name: entry_points[0].name },
  ]);
});

test("it lifts the project's shaders as the command does", () => {
  const path = join(user, "lifted.spv");
  let lifted = 0;
  for (const { file, source } of valid) {
    const words = woad.compile(source).value;
    if (!words) continue;
    writeFileSync(path, words);
    const { ok, value, messages } = woad.lift(words, { file: path });
    const { stdout, stderr } = native("compile", path, "-f", "wgsl");
    assert.deepEqual([value?.wgsl().value.code ?? "", messages], [stdout, stderr], file);
    lifted += ok;
  }
  assert.ok(lifted > 30);
});

test("the reflection says how a combined image-sampler was split", () => {
  run(join(root, "build/js/tools/bin/spirv-as"), join(root, "tests/api/combined.spvasm"), "-o", "combined.spv");
  const reflection = woad.lift(readFileSync(join(user, "combined.spv"))).value.reflect().value;
  const split_from = { group: 1, binding: 2 };
  assert.deepEqual(
    reflection.bindings.map(({ kind, binding, split_from }) => ({ kind, binding, split_from })),
    [
      { kind: "texture", binding: 2, split_from },
      { kind: "sampler", binding: 502, split_from },
    ],
  );
  writeFileSync(
    join(user, "split.ts"),
    `export const all: import("woad-full").Reflection = ${JSON.stringify(reflection)};`,
  );
  typeCheck("split.ts");
});

test("a binary may be any view, and is copied", () => {
  const words = woad.compile(trivial).value;
  const padded = Buffer.concat([Buffer.of(1), Buffer.from(words.buffer), Buffer.of(2)]);
  const modules = [words, words.buffer, padded.subarray(1, -1)].map((binary) => woad.lift(binary).value);
  padded.fill(0);
  // This takes the place of all other modules.
  woad.check(" ".repeat(2 << 20));
  for (const module of modules) assert.match(module.wgsl().value.code, /fn main\(\)/);
});

test("a damaged binary is an error, and never stops the instance", () => {
  const words = woad.compile(fixture("resources.wgsl")).value;
  for (let size = 0; size < words.byteLength; size += 29) {
    assert.match(woad.lift(words.buffer.slice(0, size)).messages, /^shader\.spv: error: /, String(size));
  }
  for (let index = 0; index < words.length; index += 3) {
    for (const word of [0, 0xffffffff, words[index] + 1]) woad.lift(words.with(index, word));
  }
});

test("the deepest shaders do not overflow the stack", () => {
  for (const source of deepest) {
    const linked = woad.project({ "a.wesl": source }).link("a.wesl");
    for (const { messages } of [woad.format(source), woad.minify(source), linked]) assert.equal(messages, "");
    // Compiling adds levels, which may be more than WGSL allows.
    assert.match(woad.lift(woad.compile(source).value).messages, /^$|nested/);
  }
});

test("wrong arguments throw a TypeError that names them", () => {
  for (const [call, message] of [
    [() => woad.format("", { language: "glsl" }), /^options.language must be one of "wgsl", "wesl"/],
    [() => woad.format(), /^source must be a string/],
    [() => woad.minify("", { minify: false }), /^options has no field "minify"/],
    [() => woad.minify("", { keep: "a" }), /^options.keep must be an array or a set/],
    [() => woad.check("").value.wgsl({ robustness: false }), /^options has no field "robustness"/],
    [() => woad.lift("a.spv"), /^binary must be an ArrayBuffer or a typed array, but is "a.spv"/],
  ]) {
    assert.throws(call, { name: "TypeError", message });
  }
});
