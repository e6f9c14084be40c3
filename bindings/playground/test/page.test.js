// The built page, in Chromium. It leaves screenshots in build/screenshots.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { load } from "woad-full";
import { launch, serve } from "../../support/browser.js";
import { root } from "../../support/project.js";

const site = await serve(join(root, "build/playground"));
const browser = await launch();
after(() => browser.close());
const woad = await load();

const linkTo = (source) => `${site}#code=${deflateSync(source).toString("base64url")}`;
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const shoot = (page, name) => page.screenshot({ path: join(root, "build/screenshots", `${name}.png`) });

/** The test fails if the page throws, or asks for anything but its own files. */
async function open(t, address = site, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(address);
  await page.locator("#verdict", { hasNotText: "Loading" }).or(page.locator("#notice:not(:empty)")).first().waitFor();
  return page;
}

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return { name: file.suggestedFilename(), content: readFileSync(await file.path()) };
}

test("each output, and each example", async (t) => {
  const page = await open(t);
  await shoot(page, "light");
  const texts = {
    WGSL: "fn project",
    MSL: "metal_stdlib",
    HLSL: "SV_Position",
    GLSL: "#version 310 es",
    IR: "project",
    Reflection: '"entry_points"',
    C: "#include",
    Rust: "repr(C",
    TypeScript: "export",
    "SPIR-V": "OpEntryPoint Vertex",
  };
  for (const [name, text] of Object.entries(texts)) {
    await page.getByRole("button", { name, exact: true }).click();
    await shows(page, "#viewer", text);
  }
  const verdicts = {
    Particles: "No problems",
    Uniformity: "1 error",
    Blur: "No problems",
    "Imports and features": "No problems",
    "Mistakes and their fixes": "3 errors",
  };
  for (const [name, verdict] of Object.entries(verdicts)) {
    await page.selectOption("#examples", name);
    assert.equal(await page.textContent("#verdict"), verdict);
  }
});

test("the entry point and overrides reach the download and the link", async (t) => {
  const source = `// é😀
    override n: u32; override gain = 0.1;
    @compute @workgroup_size(n) fn one() {} @fragment fn two() { _ = gain; }`;
  const page = await open(t, linkTo(source), { permissions: ["clipboard-read", "clipboard-write"] });
  await shows(page, "#problems", "missing-override");
  assert.ok(await page.isDisabled("#download"));
  assert.equal(await page.getAttribute("[name=gain]", "placeholder"), "0.1");
  await page.selectOption("#entry-point", "one");
  await page.locator("[name=gain]").waitFor({ state: "detached" });
  await page.fill("[name=n]", "many");
  await shows(page, "#problems", "bad-override-value");
  await page.fill("[name=n]", "12u");
  await shows(page, "#viewer", "LocalSize 12 1 1");
  const words = woad.compile(source, { entryPoint: "one", overrides: { n: 12 } }).value;
  const expected = { name: "shader.spv", content: Buffer.from(words.buffer) };
  assert.deepEqual(await download(page), expected);

  await page.click("#share");
  await shows(page, "#share", "Copied");
  const shared = await open(t, await page.evaluate(() => navigator.clipboard.readText()));
  await shows(shared, "#editor", "// é😀");
  assert.deepEqual(await download(shared), expected);
});

test("so do the checkboxes", async (t) => {
  const source = `enable chromium_experimental_subgroup_matrix;
    override n: u32;
    @compute @workgroup_size(n) fn main() { var tile = subgroup_matrix_left<f32, 8, 8>(); }`;
  const page = await open(t, linkTo(source));
  await shows(page, "#problems", "missing-override");
  await page.check("#spec-constants");
  await page.check("#debug-info");
  await shows(page, "#viewer", "OpCapability CooperativeMatrixKHR");
  await shows(page, "#viewer .tok-string", "override n: u32;");
  await shoot(page, "checkboxes");
  await page.waitForURL(/debug-info/);
  const shared = await open(t, page.url());
  assert.ok(await shared.isChecked("#spec-constants"));
  const words = woad.compile(source, { specConstants: true, debugInfo: true }).value;
  assert.deepEqual((await download(shared)).content, Buffer.from(words.buffer));
});

test("each target has its own controls, and says what the host binds", async (t) => {
  const source = `@group(1) @binding(2) var<storage> colors: array<vec4f>;
    @vertex fn place() -> @builtin(position) vec4f { return vec4f(); }
    @fragment fn shade(@location(0) at: f32) -> @location(0) vec4f { return colors[u32(at)]; }`;
  const page = await open(t, linkTo(source));
  const file = (name, content) => ({ name, content: Buffer.from(content) });
  await page.check("#spec-constants");
  await page.click("#tab-msl");
  assert.ok(await page.isHidden("#spec-constants"));
  await page.check("#argument-buffers");
  const msl = woad.translate(source, "msl", { argumentBuffers: true }).value;
  assert.deepEqual(await download(page), file("shader.metal", msl.code));
  await page.check("#for-host");
  const { name, content } = await download(page);
  assert.deepEqual([name, JSON.parse(content)], ["shader.json", msl.entry_points]);
  await page.uncheck("#for-host");

  await page.click("#tab-glsl");
  assert.equal(await page.inputValue("#entry-point"), "place");
  await page.selectOption("#entry-point", "shade");
  await page.selectOption("#glsl-version", "vulkan");
  await page.waitForURL(/entry=shade.*glsl-version=vulkan/);
  const glsl = woad.translate(source, "glsl", { entryPoint: "shade", glslVersion: "vulkan" }).value;
  assert.deepEqual(await download(await open(t, page.url())), file("shader.glsl", glsl.code));

  await page.selectOption("#examples", "Particles");
  await page.click("#tab-hlsl");
  await shoot(page, "hlsl");
});

test("typing gives a squiggle, whose tooltip has the fix", async (t) => {
  const page = await open(t, linkTo(""));
  await page.click("#editor");
  await page.keyboard.insertText("/*😀*/ const radius = 1; const a = raduis; @fragment fn f() {}");
  await shows(page, "#verdict", "1 error");
  assert.equal(await page.textContent(".cm-lintRange-error"), "raduis");
  await page.hover(".cm-lintRange-error");
  await page.click(".cm-tooltip .fix");
  await shows(page, "#verdict", "No problems");
  await shows(page, "#editor", "a = radius;");
});

test("the fixes mend the example", async (t) => {
  const page = await open(t, site, { colorScheme: "dark" });
  await page.selectOption("#examples", "Mistakes and their fixes");
  await page.locator(".cm-lintRange-error").first().hover();
  await page.locator(".cm-tooltip").waitFor();
  await shoot(page, "dark-errors");
  for (const verdict of ["2 errors", "1 error", "No problems"]) {
    await page.locator("#problems .fix").first().click();
    await shows(page, "#verdict", verdict);
  }
  await page.selectOption("#examples", "Particles");
  await page.click("#tab-rust");
  await shoot(page, "dark");
});

const fileTab = (page, name) => page.locator("#files").getByRole("button", { name, exact: true });
const textOf = async (page) => String((await download(page)).content);

test("files and features reach the linked WGSL, the minifier and the link", async (t) => {
  const page = await open(t);
  await page.selectOption("#examples", "Imports and features");
  await page.click("#tab-wgsl");
  assert.deepEqual(await page.locator("#features code").allTextContents(), ["ANIMATED", "DETAILED"]);
  assert.doesNotMatch(await textOf(page), /seconds|decode/);
  await page.check("[name=ANIMATED]");
  await shows(page, "#viewer", "seconds");
  await shoot(page, "imports");
  await page.check("#minify");
  await fileTab(page, "noise.wesl").click();
  await shows(page, "#editor", "const octaves = 6;");
  await shoot(page, "minified");

  const project = woad.project((name) =>
    readFileSync(join(root, "bindings/playground/examples/imports", name), "utf8"),
  );
  const module = project.check("main.wesl", { features: { ANIMATED: true, DETAILED: false } }).value;
  await page.waitForURL(/minify/);
  assert.equal(await textOf(await open(t, page.url())), module.wgsl({ minify: true }).value.code);
});

test("a file is added, mended from another's tab, renamed and removed", async (t) => {
  const page = await open(t, linkTo("@fragment fn f() { _ = package::fx::glow::size; }"));
  const answer = (text) => page.once("dialog", (dialog) => dialog.accept(text));
  answer("fx/glow");
  await page.click("#add-file");
  await page.keyboard.insertText("/*😀*/ const radius = 1; const size = radius + raduis;");
  await shows(page, "#problems .place", "fx/glow.wesl:1:48");
  await fileTab(page, "shader.wesl").click();
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
  await shoot(page, "error-elsewhere");
  await page.click("#problems .fix");
  await shows(page, "#verdict", "No problems");
  await shows(page, "#editor", "radius + radius;");

  for (const [name, notice] of [
    ["shader.wesl", "already"],
    ["../a", "not a name"],
  ]) {
    answer(name);
    await fileTab(page, "fx/glow.wesl").click();
    await shows(page, "#notice", notice);
  }
  answer("<b>.wesl");
  await fileTab(page, "fx/glow.wesl").click();
  await shows(page, "#problems", "there is no fx/glow.wesl");
  answer();
  await fileTab(page, "Remove <b>.wesl").click();
  assert.deepEqual(await page.locator("#files button").allTextContents(), ["shader.wesl"]);
});

test("formatting keeps the cursor, can be undone, and leaves a syntax error alone", async (t) => {
  const page = await open(t, linkTo("const  a=1;const b=2;"));
  const lines = () => page.locator("#editor .cm-line").allTextContents();
  await page.click("#editor");
  await page.keyboard.press("ArrowLeft");
  await page.click("#format");
  assert.deepEqual(await lines(), ["const a = 1;", "const b = 2;", ""]);
  await page.keyboard.press("Control+z");
  assert.deepEqual(await lines(), ["const  a=1;const b=2;"]);
  await page.click("#format");
  await page.keyboard.insertText("+  +");
  await page.click("#format");
  await shows(page, "#notice", "syntax error");
  assert.deepEqual(await lines(), ["const a = 1;", "const b = 2+  +;", ""]);
});

const upload = (page, files) =>
  page.setInputFiles(
    "#picker",
    Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })),
  );

test("a SPIR-V binary opens as WGSL, and a damaged one leaves the source alone", async (t) => {
  const page = await open(t);
  const source = readFileSync(join(root, "bindings/playground/examples/lighting.wgsl"), "utf8");
  const { buffer } = woad.compile(source, { entryPoint: "shade" }).value;
  await upload(page, { "cut.spv": buffer.slice(0, 202) });
  await shows(page, "#notice", "cut.spv: error");
  await shows(page, "#editor", "A textured mesh");
  await upload(page, { "shade.spv": buffer });
  await fileTab(page, "shade.wgsl").waitFor();
  assert.deepEqual([await page.textContent("#verdict"), await page.textContent("#notice")], ["No problems", ""]);
  await page.click("#tab-msl");
  await shoot(page, "spirv-opened");
  await page.click("#tab-wgsl");
  assert.equal(await textOf(page), woad.lift(buffer).value.wgsl().value.code);
});

test("of several opened files, the root is the one with an entry point", async (t) => {
  const page = await open(t);
  await upload(page, {
    "a.wesl": "\uFEFFconst n = 7;\r\n",
    "b.wesl": "@compute @workgroup_size(package::a::n) fn f() {}",
  });
  await shows(page, "#viewer", "LocalSize 7 1 1");
});

test("source text stays text", async (t) => {
  const page = await open(t, linkTo("fn f() { let i = 1; let b = 1; (i<b)=1; }"));
  await shows(page, "#problems code", "i<b");
});

test("a link that is cut short or too large says so, and another then opens", async (t) => {
  for (const link of [linkTo("const a = 1;").slice(0, -6), linkTo(" ".repeat(5 << 20)), `${site}#code=!`]) {
    const page = await open(t, link);
    await shows(page, "#notice", "cut short");
    await page.goto(linkTo("const b = 2;"));
    await shows(page, "#editor", "const b = 2;");
  }
});

test("it fits a narrow window", async (t) => {
  const page = await open(t, site, { viewport: { width: 375, height: 760 }, deviceScaleFactor: 2 });
  await shoot(page, "narrow");
  await page.selectOption("#examples", "Uniformity");
  await shoot(page, "narrow-errors");
  await page.selectOption("#examples", "Imports and features");
  await shoot(page, "narrow-imports");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});
