// The package with a user's tools.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer } from "vite";
import { launch, serve } from "../../support/browser.js";
import { root, shaders } from "../../support/project.js";
import { deepest, fixture, installed, runReadme, typeCheck, user, woad } from "./installed.js";

const browser = await launch();
after(() => browser.close());

async function compileAt(address, sources) {
  const page = await browser.newPage();
  await page.goto(address);
  const compile = async (all) => {
    const { woad } = await globalThis.ready;
    return all.map((source) => woad.compile(source).value.join());
  };
  assert.deepEqual(
    await page.evaluate(compile, sources),
    sources.map((source) => woad.compile(source).value.join()),
  );
  return page;
}

test("all its files, each gzipped, are under 350 KB", (t) => {
  const files = readdirSync(installed, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 350_000, `${size} bytes`);
});

test("it has the library's version", () => {
  assert.equal(JSON.parse(readFileSync(join(installed, "package.json"))).version, woad.version);
});

test("its README's examples run", () => assert.match(runReadme("woad"), /did you mean/));

const rarities = `enable dual_source_blending;
  var<immediate> shade: vec4f;
  struct Blended { @location(0) @blend_src(0) color: vec4f, @location(0) @blend_src(1) weight: vec4f }
  @fragment fn main() -> Blended { return Blended(shade, shade); }`;

test("its types suit a user's file, WebGPU's types, and every key of real reflections", () => {
  const sources = [
    ...shaders.map(({ source }) => source),
    fixture("resources.wgsl"),
    fixture("options.wgsl"),
    rarities,
  ];
  const literals = sources.flatMap((source) => JSON.stringify(woad.reflect(source).value, null, 1) ?? []);
  writeFileSync(join(user, "real.ts"), `export const all: import("woad").Reflection[] = [${literals}];`);
  typeCheck("real.ts");
  // These types repeat some that TypeScript has itself.
  typeCheck("--skipLibCheck", "types.ts", join(root, "bindings/node_modules/@webgpu/types/dist/index.d.ts"));
});

test("Vite bundles it without a warning, and WebGPU takes its layouts", async () => {
  const rollupOptions = { onwarn: (warning) => assert.fail(warning.message) };
  await build({ root: user, base: "./", logLevel: "warn", build: { rollupOptions } });
  const page = await compileAt(await serve(join(user, "dist")), [fixture("options.wgsl"), ...deepest]);
  const createPipeline = async (code) => {
    const { woad, bindGroupLayoutEntries } = await globalThis.ready;
    const adapter = await navigator.gpu.requestAdapter();
    const device = await adapter.requestDevice();
    const reflection = woad.reflect(code, { languageFeatures: navigator.gpu.wgslLanguageFeatures }).value;
    device.pushErrorScope("validation");
    const module = device.createShaderModule({ code });
    const bindGroupLayouts = [0, 1].map((group) =>
      device.createBindGroupLayout({ entries: bindGroupLayoutEntries(reflection, group) }),
    );
    device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts }),
      vertex: { module },
      fragment: { module, targets: [{ format: "rgba8unorm" }] },
    });
    return (await device.popErrorScope())?.message;
  };
  assert.equal(await page.evaluate(createPipeline, fixture("resources.wgsl")), undefined);
});

test("it works in Vite's development server", async (t) => {
  const server = await createServer({ root: user, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await compileAt(server.resolvedUrls.local[0], [fixture("options.wgsl")]);
});

test("it works in a page without a bundler", async () => {
  const map = '<script type="importmap">{"imports": {"woad": "./node_modules/woad/dist/index.js"}}</script>';
  writeFileSync(join(user, "plain.html"), `${map}<script type="module" src="page.js"></script>`);
  await compileAt(`${await serve(user)}plain.html`, [fixture("options.wgsl")]);
});
