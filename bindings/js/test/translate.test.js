// MSL, HLSL and GLSL, in the package woad-full.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { shaders } from "../../support/project.js";
import { deepest, loadFull, native, typeCheck, user } from "./installed.js";

const woad = await loadFull();
const targets = ["msl", "hlsl", "glsl"];
const { file, source } = shaders.find(({ file }) => file === "tests/api/targets.wgsl");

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

test("a wrong argument throws", () => {
  assert.throws(() => woad.translate(source, "metal"), /target must be one of "msl"/);
  assert.throws(() => woad.translate(source, "hlsl", { strip: true }), /has no field "strip"/);
  assert.throws(() => woad.check(source).value.translate("glsl", { glslVersion: 460 }), /glslVersion must be/);
  assert.throws(() => woad.compile(source, { argumentBuffers: true }), TypeError);
});

test("its types suit real translations, and keep the targets' options apart", () => {
  const made = targets.map((target) => JSON.stringify(woad.translate(source, target, { entryPoint: "main" }).value));
  const text = `import { load, type Translation } from "woad-full";
    export const all: Translation[] = [${made}];
    const module = (await load()).check("").value;
    module?.translate("msl", { argumentBuffers: true }).value?.code.length;
    // @ts-expect-error
    module?.translate("glsl", { argumentBuffers: true });`;
  writeFileSync(join(user, "translations.ts"), text);
  typeCheck("translations.ts");
});
