import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../../support/browser.js";
import { bindGroupLayoutEntries, codes, fixture, installed, load, trivial, woad } from "./installed.js";

test("one module makes many pipelines, which later calls leave alone", () => {
  const module = woad.check("override n: u32; @compute @workgroup_size(n) fn main() {}").value;
  const words = module.compile({ overrides: { n: 8 } }).value;
  const copy = words.slice();
  assert.notDeepEqual(module.compile({ overrides: { n: 9 } }).value, copy);
  assert.deepEqual(words, copy);
  assert.deepEqual(module.reflect({ overrides: { n: 5 } }).value.entry_points[0].workgroup_size, [5, 1, 1]);
  assert.equal(module.reflect().value.entry_points[0].workgroup_size, null);
  assert.deepEqual(codes(module.checkPipeline()), ["missing-override"]);
  assert.ok(module.checkPipeline({ overrides: { n: 1 } }).ok);
  assert.deepEqual(codes(module.compile({ overrides: { n: Number.NaN } })), ["bad-override-value"]);
});

test("debug information cannot be stripped", () => {
  assert.deepEqual(codes(woad.compile(trivial, { debugInfo: true, strip: true })), ["bad-option"]);
});

test("a one-call form gives the module's diagnostics, then the pipeline's", () => {
  const result = woad.compile(`diagnostic(off, nonsense); ${trivial}`, { entryPoint: "mian", file: "ü.wgsl" });
  assert.deepEqual([result.ok, result.value], [false, undefined]);
  assert.deepEqual(
    result.diagnostics.map(({ severity }) => severity),
    ["warning", "error"],
  );
  assert.equal(result.diagnostics[1].span, null);
  assert.match(result.messages, /^ü\.wgsl:1:17: warning: .*^ü\.wgsl: error: .*mian/ms);
});

test("the options of checking", () => {
  assert.ok(woad.check("enable f16;", { enables: new Set(["subgroups", "f16"]) }).ok);
  assert.deepEqual(codes(woad.check("enable f16;", { enables: [] })), ["unavailable-feature"]);
  const requires = "requires pointer_composite_access;";
  assert.ok(woad.check(requires, { languageFeatures: ["pointer_composite_access"], enables: [] }).ok);
  assert.deepEqual(codes(woad.check(requires, { languageFeatures: [] })), ["unavailable-feature"]);
  assert.ok(woad.check("fn", { color: true }).messages.includes("\x1b["));
  assert.ok(woad.check("").ok);
});

test("positions count UTF-16 code units", () => {
  for (const before of ["", "\uFEFF", "/*é€😀*/", "/*\ud800 \udfff*/", "\uFEFF//😀\r\n/*😀*/", "//\r\u2028\n "]) {
    const source = `${before}fn f() { let 𐐀 = 1; 𐐀 = 2; }`;
    const [{ span, fixes }] = woad.check(source).diagnostics;
    const offset = source.lastIndexOf("𐐀");
    const lines = source.slice(0, offset).split(/\r\n|[\r\n\u2028]/);
    const column = lines.at(-1).length + 1;
    assert.deepEqual(span, {
      start: { offset, line: lines.length, column },
      end: { offset: offset + 2, line: lines.length, column: column + 2 },
    });
    const [{ span: edit, replacement }] = fixes;
    assert.ok(woad.check(source.slice(0, edit.start.offset) + replacement + source.slice(edit.end.offset)).ok);
  }
});

test("a lone surrogate or a zero outside a comment is an error at its place", () => {
  for (const character of ["\ud800", "\0"]) {
    const { span } = woad.check(`const a = 1; ${character}`).diagnostics[0];
    assert.deepEqual([span.start.offset, span.end.offset], [13, 14]);
  }
});

test("wrong arguments throw a TypeError that names them", () => {
  const module = woad.check(trivial).value;
  const from = { group: 0, binding: 0 };
  for (const [call, message] of [
    [() => woad.check(Buffer.from(trivial)), /^source must be a string, but is of type Uint8Array/],
    [() => woad.check(trivial, { entryPoint: "main" }), /^options has no field "entryPoint"; it takes file, /],
    [() => woad.check(trivial, { enables: "f16" }), /^options.enables must be an array or a set, but is "f16"/],
    [() => woad.compile(trivial, "main"), /^options must be a plain object/],
    [() => woad.compile(trivial, null), /^options must be a plain object, but is null/],
    [() => module.compile({ entry_point: "main" }), /no field "entry_point"; it takes entryPoint, /],
    [() => module.compile({ entryPoint: "main\0x" }), /^options.entryPoint must be a string without U\+0000/],
    [() => module.compile({ robustness: 0 }), /^options.robustness must be true or false, but is 0/],
    [() => module.compile({ overrides: new Map() }), /^options.overrides must be a plain object, but is of type Map/],
    [() => module.compile({ overrides: { n: "1" } }), /^options.overrides.n must be a number or a boolean/],
    [() => module.compile({ spirvVersion: 1.3 }), /^options.spirvVersion must be one of "1.3", /],
    [() => module.compile({ remaps: [{ from }] }), /^options.remaps\[0\].to must be a plain object, but is undefined/],
    [() => module.compile({ depthRangeOffset: -4 }), /^options.depthRangeOffset must be an integer from 0/],
    [() => module.hostStructs("toString"), /^language must be one of "c", "rust", "typescript"/],
    [() => bindGroupLayoutEntries(module.reflect(), 0), /^reflection must be the `value`/],
    [() => bindGroupLayoutEntries(module.reflect().value), /^group must be an integer/],
  ]) {
    assert.throws(call, { name: "TypeError", message });
  }
});

test("load takes a path, an address, bytes or a compiled module", async () => {
  const path = join(installed, "dist/woad.wasm");
  const site = await serve(installed);
  const bytes = readFileSync(path);
  for (const wasm of [path, pathToFileURL(path), `${site}dist/woad.wasm`, bytes, new WebAssembly.Module(bytes)]) {
    assert.ok((await load(wasm)).compile(trivial).ok);
  }
  await assert.rejects(load(`${site}woad.wasm`), /cannot load .*woad\.wasm .*404/);
  await assert.rejects(load(join(installed, "package.json")), /cannot load .*package\.json/);
  await assert.rejects(load(Buffer.from("\0asm\x01\0\0\0")), /is not woad\.wasm/);
});

test("layout entries", () => {
  const reflection = woad.reflect(fixture("resources.wgsl")).value;
  assert.deepEqual(bindGroupLayoutEntries(reflection, 0), [
    { binding: 0, visibility: 3, buffer: { type: "uniform", minBindingSize: 80 } },
    { binding: 1, visibility: 1, buffer: { type: "read-only-storage", minBindingSize: 16 } },
    { binding: 2, visibility: 2, buffer: { type: "storage", minBindingSize: 4 } },
  ]);
  const resources = [
    { texture: { sampleType: "float", viewDimension: "2d-array", multisampled: false } },
    { texture: { sampleType: "depth", viewDimension: "2d", multisampled: false } },
    { texture: { sampleType: "unfilterable-float", viewDimension: "2d", multisampled: true } },
    { storageTexture: { access: "write-only", format: "rgba8unorm", viewDimension: "2d" } },
    { externalTexture: {} },
    { sampler: { type: "filtering" } },
    { sampler: { type: "non-filtering" } },
    { sampler: { type: "comparison" } },
  ];
  const expected = resources.map((resource, binding) => ({ binding, visibility: 2, ...resource }));
  assert.deepEqual(bindGroupLayoutEntries(reflection, 1), expected);
  assert.deepEqual(bindGroupLayoutEntries(reflection, 2), []);
});

test("layout entries of texel buffers and binding arrays", () => {
  const { value, messages } = woad.reflect(`requires texel_buffers, sized_binding_array;
    @group(0) @binding(0) var texels: texel_buffer<r32uint, read>;
    @group(0) @binding(1) var few: binding_array<texture_1d<u32>, 2>;
    @group(0) @binding(1) var many: binding_array<texture_1d<u32>, 5>;
    @fragment fn f() { _ = texels; _ = few[0]; } @compute @workgroup_size(1) fn g() { _ = many[0]; }`);
  assert.equal(messages, "");
  const texture = { sampleType: "uint", viewDimension: "1d", multisampled: false };
  assert.deepEqual(bindGroupLayoutEntries(value, 0), [
    { binding: 0, visibility: 2, texelBuffer: { access: "read-only", format: "r32uint" } },
    { binding: 1, visibility: 6, texture, bindingArraySize: 5 },
  ]);
});

test("two variables at one slot give one layout entry, or an error", () => {
  const entries = (first, second, use = "&b") => {
    const source = `@group(0) @binding(0) ${first}; @group(0) @binding(0) ${second};
      @group(1) @binding(0) var s: sampler;
      @fragment fn f() { _ = ${first.includes("var<") ? "&a" : "a"}; } @compute @workgroup_size(1) fn g() { _ = ${use}; }`;
    return bindGroupLayoutEntries(woad.reflect(source).value, 0);
  };
  assert.deepEqual(entries("var<uniform> a: f32", "var<uniform> b: vec4f"), [
    { binding: 0, visibility: 6, buffer: { type: "uniform", minBindingSize: 16 } },
  ]);
  const [{ texture }] = entries("var a: texture_2d<f32>", "var b: texture_2d<f32>", "textureGather(0, b, s, vec2f())");
  assert.equal(texture.sampleType, "float");
  assert.throws(() => entries("var<uniform> a: f32", "var<storage> b: f32"), /`b` shares @group\(0\) @binding\(0\)/);
});
