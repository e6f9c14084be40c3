// WESL, in the package woad-full.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../support/project.js";
import { loadFull, native, trivial } from "./installed.js";

const woad = await loadFull();
const sizeOf = ({ value, messages }) => value?.reflect().value.entry_points[0].workgroup_size[0] ?? messages;
const sized = (size) => `@compute @workgroup_size(${size}) fn main() {}`;

test("it links and compiles as the command does", () => {
  const folder = "bindings/playground/examples/imports";
  const read = (name) =>
    existsSync(join(root, folder, name)) ? readFileSync(join(root, folder, name), "utf8") : undefined;
  const project = woad.project(read);
  const outputs = new Set();
  for (const [flags, options] of [
    ["--feature ANIMATED,DETAILED=false", { features: { ANIMATED: true, DETAILED: false } }],
    ["--other-features true", { otherFeatures: true }],
    ["--other-features false", { otherFeatures: false }],
  ]) {
    const command = (...rest) => native("compile", `${folder}/main.wesl`, ...flags.split(" "), ...rest).stdout;
    const { value, files } = project.check("main.wesl", options);
    assert.deepEqual([files[0], files.toSorted()], ["main.wesl", ["color.wesl", "main.wesl", "noise.wesl"]]);
    assert.equal(value.wgsl({ minify: true }).value.code, command("-f", "wgsl", "--minify"));
    assert.equal(value.translate("hlsl").value.code, command("-f", "hlsl"));
    assert.equal(project.link("main.wesl", options).value, command("-f", "wgsl", "--link-only"));
    outputs.add(value.compile().value.join());
  }
  assert.equal(outputs.size, 3);
  assert.match(project.link("main.wesl").messages, /ANIMATED/);
});

test("packages, `.wgsl` files, `super` and constants", () => {
  const project = woad.project({
    "fx/my-main.wesl": sized("super::near::n + lights::n + lights::point::n + constants::A + constants::B"),
    "fx/near.wgsl": "const n = 1;",
    "@lights/package.wesl": "const n = 2;",
    "@lights/point.wesl": "const n = package::n * 2;",
    "@lights/point.wgsl": "not read",
    "@lights/own.wesl": sized("package::point::n + lights::n"),
  });
  assert.equal(sizeOf(project.check("fx/my-main.wesl", { constants: { A: 8, B: "4u * 4" } })), 31);
  assert.equal(sizeOf(project.check("@lights/own.wesl")), 6);
  assert.match(project.check("absent.wesl").messages, /there is no `absent.wesl` or `absent.wgsl`/);
});

test("the options of visibility and of checking", () => {
  const project = woad.project({ "a.wesl": `enable f16; ${sized("b::n")}`, "@b/package.wesl": "const n = 2;" });
  assert.ok(project.check("a.wesl").ok);
  assert.ok(!project.link("a.wesl", { strictVisibility: true }).ok);
  assert.ok(project.check("a.wesl", { enables: [], color: true }).messages.includes("\x1b["));
});

test("each position counts in its own file", () => {
  const texts = {
    "main.wesl": "/*😀😀😀*/ fn f() { package::util::take(1, 2); package::util::g(); }",
    "util.wesl": "\uFEFF/*é*/\r\n/*€*/ fn take(a: i32) {} fn g() { let 𐐀 = 1; 𐐀 = 2; }",
  };
  const { diagnostics, files } = woad.project(texts).check("main.wesl");
  assert.deepEqual(files, ["main.wesl", "util.wesl"]);
  const textAt = ({ file, span }) => `${file}: ${texts[file].slice(span.start.offset, span.end.offset)}`;
  const places = diagnostics.flatMap((item) => [item, ...item.notes, ...item.fixes]).filter(({ span }) => span);
  const found = new Set(places.map(textAt));
  for (const place of ["util.wesl: take", "util.wesl: 𐐀", "util.wesl: let"]) assert.ok(found.has(place), [...found]);
  assert.match(textAt(diagnostics.find(({ file }) => file === "main.wesl")), /: (package::util::take|take|2)/);
});

test("a function is asked once for each name, and only for what is used", async () => {
  const own = await loadFull();
  const asked = [];
  const project = own.project((name) => {
    asked.push(name);
    // It may use woad itself.
    if (name === "main.wesl") return own.format(`import package::unused::a; ${sized("package::b::n")}`).value;
    return name === "b.wgsl" ? `const n = ${asked.length};` : undefined;
  });
  const first = project.check("main.wesl");
  // This loses all that the instance holds.
  const fault = new Error("no disk");
  const failing = own.project(() => assert.ifError(fault));
  assert.throws(() => failing.link("main.wesl"), { actual: fault });
  assert.deepEqual([sizeOf(first), sizeOf(project.check("main.wesl"))], [3, 3]);
  assert.deepEqual(asked, ["main.wesl", "b.wesl", "b.wgsl"]);
});

test("memory stops growing, and a project outlives its place in it", async (t) => {
  const { mock } = t.mock.method(WebAssembly, "Instance");
  const own = await loadFull();
  const { memory } = mock.calls[0].result.exports;
  const texts = { "main.wesl": sized("package::b::n"), "b.wesl": `const n = 5; //${"x".repeat(50_000)}` };
  const first = own.project(texts);
  const work = () => {
    for (let i = 0; i < 150; ++i) {
      const project = own.project(texts);
      own.format(texts["b.wesl"]);
      project.link("main.wesl");
      project.check("main.wesl").value.wgsl({ minify: true });
    }
    return memory.buffer.byteLength;
  };
  assert.equal(sizeOf(first.check("main.wesl")), 5);
  const size = work();
  work();
  // A leak would take 15 MB.
  assert.ok(work() - size < 1_000_000);
  texts["b.wesl"] = "";
  assert.equal(sizeOf(first.check("main.wesl")), 5);
  assert.equal(mock.callCount(), 1);
});

test("wrong arguments throw a TypeError that names them", () => {
  const project = woad.project({ "a.wesl": trivial });
  for (const [call, message] of [
    [() => woad.project(new Map()), /^files must be a plain object or a function, but is of type Map/],
    [() => woad.project({ "./a.wesl": "" }), /^a key of files must be a name such as/],
    [() => woad.project({ "a.wesl": Buffer.from("") }), /^files.a.wesl must be a string/],
    [
      () => woad.project(async () => "").link("a.wesl"),
      /^the text of "a.wesl" must be a string, but is of type Promise/,
    ],
    [() => project.check("a"), /^root must be a name that ends in ".wesl"/],
    [() => project.check("../a.wesl"), /^root must be a name such as/],
    [() => project.check("a.wesl", { file: "b" }), /^options has no field "file"/],
    [() => project.link("a.wesl", { features: ["A"] }), /^options.features must be a plain object/],
    [() => project.link("a.wesl", { constants: { N: Number.NaN } }), /^options.constants.N must be a string, a finite/],
  ]) {
    assert.throws(call, { name: "TypeError", message });
  }
});
