// The package woad-targets.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root, setting, shaders } from "../../support/project.js";
import { deepest, installed, woad as smaller, user } from "./installed.js";

const { load } = await import(pathToFileURL(join(user, "reexport-targets.js")));
const woad = await load();
const targets = ["msl", "hlsl", "glsl"];
const { file, source } = shaders.find(({ file }) => file === "tests/api/targets.wgsl");

const native = (...args) => spawnSync(setting("WOAD"), args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 });

function run(command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: user, encoding: "utf8" });
  assert.equal(status, 0, (stdout + stderr).slice(0, 4000));
  return stdout;
}

test("it does what the smaller package does", () => {
  assert.equal(JSON.parse(readFileSync(join(user, "node_modules/woad-targets/package.json"))).version, woad.version);
  assert.deepEqual(woad.compile(source), smaller.compile(source));
  assert.deepEqual(woad.check(source).value.reflect(), smaller.reflect(source));
});

test("the code of the project's shaders is the command's", () => {
  for (const target of targets) {
    let compiled = 0;
    for (const { file, source } of shaders.filter(({ file }) => !file.includes("errors"))) {
      const entryPoint = woad.reflect(source).value?.entry_points[0]?.name;
      if (!entryPoint) continue;
      const { ok, value } = woad.translate(source, target, { entryPoint });
      assert.equal(value?.code ?? "", native("compile", file, "-f", target, "--entry", entryPoint).stdout, file);
      compiled += ok;
    }
    assert.ok(compiled > 20, target);
  }
});

const remaps = [{ from: { group: 1, binding: 2 }, to: { group: 5, binding: 6 } }];
const requests = {
  "msl main": {},
  "msl paint --argument-buffers": { argumentBuffers: true },
  "msl paint --sample-mask 0": { sampleMask: 0 },
  "msl paint --sample-mask 0x80000001": { sampleMask: 0x80000001 },
  "msl place --disable-point-size": { pointSize: false },
  "hlsl paint --remap 1:2=5:6": { remaps },
  "hlsl place --fragment-inputs 2": { fragmentInputs: [2] },
  "hlsl place --fragment-inputs none": { fragmentInputs: [] },
  "glsl paint": {},
  "glsl place --glsl-version 460": { glslVersion: "460" },
  "glsl main --glsl-version vulkan": { glslVersion: "vulkan" },
};

for (const [line, options] of Object.entries(requests)) {
  test(line, () => {
    const [target, entryPoint, ...flags] = line.split(" ");
    const given = [file, "--entry", entryPoint, ...flags];
    assert.deepEqual(woad.check(source).value.translate(target, { entryPoint, ...options }).value, {
      code: native("compile", ...given, "--format", target).stdout,
      entry_points: JSON.parse(native("reflect", ...given, "--target", target).stdout).entry_points.map(
        (e) => e.target,
      ),
    });
  });
}

test("the deepest shaders do not overflow the stack", () => {
  for (const target of targets) {
    for (const deep of deepest) {
      const { ok, diagnostics } = woad.translate(deep, target);
      // The targets' compilers nest less deeply than woad.
      if (!ok) assert.match(diagnostics[0].code, /^(past-limit|unsupported-by-target)$/, target);
    }
  }
});

test("a wrong argument throws", async () => {
  assert.throws(() => woad.translate(source, "metal"), /target must be one of "msl"/);
  assert.throws(() => woad.translate(source, "hlsl", { strip: true }), /has no field "strip"/);
  assert.throws(() => woad.check(source).value.translate("glsl", { glslVersion: 460 }), /glslVersion must be/);
  assert.throws(() => woad.compile(source, { argumentBuffers: true }), TypeError);
  await assert.rejects(load(join(installed, "dist/woad.wasm")), /not that of woad-targets/);
});

test("its README's example runs", () => {
  const [, code] = readFileSync(join(user, "node_modules/woad-targets/README.md"), "utf8").match(/```js\n(.*?)```/s);
  assert.match(run(process.execPath, "--input-type=module", "-e", code), /binding speeds buffer/);
});

test("its types suit real translations, and keep the targets' options apart", () => {
  const made = targets.map((target) => JSON.stringify(woad.translate(source, target, { entryPoint: "main" }).value));
  const text = `import { load, type Translation } from "woad-targets";
    export const all: Translation[] = [${made}];
    const module = (await load()).check("").value;
    module?.translate("msl", { argumentBuffers: true }).value?.code.length;
    // @ts-expect-error
    module?.translate("glsl", { argumentBuffers: true });`;
  writeFileSync(join(user, "translations.ts"), text);
  const flags = "--noEmit --strict --exactOptionalPropertyTypes --module nodenext --target es2022".split(" ");
  run(join(root, "bindings/node_modules/.bin/tsc"), ...flags, "translations.ts");
});
