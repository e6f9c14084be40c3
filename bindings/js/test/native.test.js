// The package gives what the native command gives.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { root, setting, shaders } from "../../support/project.js";
import { fixture, woad } from "./installed.js";

const native = (...args) => spawnSync(setting("WOAD"), args, { cwd: root, maxBuffer: 1 << 28 });
const bytesOf = (words) => Buffer.from(words?.buffer ?? []);

test("the version", () => assert.equal(String(native("--version").stdout), `woad ${woad.version}\n`));

test("SPIR-V and reflection of the project's shaders", () => {
  let compiled = 0;
  for (const { file, source } of shaders) {
    const result = woad.compile(source);
    assert.ok(bytesOf(result.value).equals(native("compile", file, "--format", "spirv").stdout), file);
    assert.deepEqual(
      woad.reflect(source).value ?? null,
      JSON.parse(String(native("reflect", file).stdout) || null),
      file,
    );
    compiled += result.ok;
  }
  assert.ok(compiled > 40);
});

test("diagnostics of the project's shaders, as text and as data", () => {
  const withoutSpan = ({ kind, message, replacement, certain }) => ({ kind, message, replacement, certain });
  const common = (item, line) => {
    const { severity, code, message, file, notes, fixes } = item;
    return { severity, code, message, file, line, parts: [...notes, ...fixes].map(withoutSpan) };
  };
  let count = 0;
  // The command adds help that names its own options.
  const isAlike = ({ file, source }) => file.includes("errors") && !source.includes("help: `--");
  for (const { file, source } of shaders.filter(isAlike)) {
    const { diagnostics, messages } = woad.check(source, { file });
    assert.equal(messages, String(native("check", file).stderr), file);
    const lines = String(native("check", file, "--diagnostics", "json").stdout)
      .split("\n")
      .slice(0, -1);
    assert.deepEqual(
      diagnostics.map((item) => common(item, item.span?.start.line ?? 0)),
      lines.map((line) => JSON.parse(line)).map((item) => common(item, item.line)),
    );
    count += diagnostics.length;
  }
  assert.ok(count > 100);
});

test("host structs", () => {
  const file = "bindings/js/test/resources.wgsl";
  const source = fixture("resources.wgsl");
  const module = woad.check(source).value;
  for (const language of ["c", "rust", "typescript"]) {
    const expected = String(native("reflect", file, "--format", language).stdout);
    assert.match(expected, /Camera/);
    assert.equal(woad.hostStructs(source, language).value, expected);
    assert.equal(module.hostStructs(language).value, expected);
  }
});

test("IR", () => {
  const { file, source } = shaders.find(({ file }) => file === "examples/blur.wgsl");
  assert.equal(woad.check(source).value.ir().value, String(native("compile", file, "--format", "ir").stdout));
});

const slot = (group, binding) => ({ group, binding });
const options = {
  "--entry shade": { entryPoint: "shade" },
  "--override größe=0.1,7=true": { overrides: { größe: 0.1, 7: true } },
  "--remap 0:0=3:4 --remap 0:1=5:4000000000": {
    remaps: [
      { from: slot(0, 0), to: slot(3, 4) },
      { from: slot(0, 1), to: slot(5, 4e9) },
    ],
  },
  "--external-texture 0:2=1:5,6:7": {
    externalTextures: [{ from: slot(0, 2), plane1: slot(1, 5), parameters: slot(6, 7) }],
  },
  "--depth-range-offset 0": { depthRangeOffset: 0 },
  "--depth-range-offset 16": { depthRangeOffset: 16 },
  "--disable-robustness": { robustness: false },
  "--disable-workgroup-init": { workgroupInit: false },
  "--spirv-version 1.4": { spirvVersion: "1.4" },
  "--spirv-version 1.6": { spirvVersion: "1.6" },
  "--strip": { strip: true },
  "--disable-point-size": { pointSize: false },
  "--vulkan-memory-model": { vulkanMemoryModel: true },
  "--native-demotion": { nativeDemotion: true },
  "--native-workgroup-init": { nativeWorkgroupInit: true },
  "--native-buffer-robustness": { nativeBufferRobustness: true },
  "--native-image-robustness": { nativeImageRobustness: true },
  "--spec-constants": { specConstants: true },
  "-g": { debugInfo: true },
};

for (const [flags, given] of Object.entries(options)) {
  test(flags, () => {
    const file = "bindings/js/test/options.wgsl";
    const module = woad.check(fixture("options.wgsl"), { file }).value;
    const expected = native("compile", file, "--format", "spirv", ...flags.split(" "));
    assert.equal(expected.status, 0, String(expected.stderr));
    assert.ok(bytesOf(module.compile(given).value).equals(expected.stdout));
    assert.ok(!bytesOf(module.compile().value).equals(expected.stdout));
  });
}
