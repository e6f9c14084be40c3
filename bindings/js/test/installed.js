// The packages, as bindings/test has installed them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, setting } from "../../support/project.js";

export const user = setting("WOAD_USER");
export const installed = join(user, "node_modules/woad");
export const { load, bindGroupLayoutEntries } = await import(pathToFileURL(join(user, "reexport.js")));
export const { load: loadFull } = await import(pathToFileURL(join(user, "reexport-full.js")));
export const woad = await load();

/** The `woad` command, in the checkout. Its output is text. */
export const native = (...args) =>
  spawnSync(setting("WOAD"), args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 });

/** Runs a command in the user's folder, and gives its output. */
export function run(command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: user, encoding: "utf8" });
  assert.equal(status, 0, (stdout + stderr).slice(0, 4000));
  return stdout;
}

export function typeCheck(...args) {
  const flags = "--noEmit --strict --exactOptionalPropertyTypes --module nodenext --target es2022".split(" ");
  run(join(root, "bindings/node_modules/.bin/tsc"), ...flags, ...args);
}

/** Runs the blocks of JavaScript in a package's README as one program. */
export function runReadme(name) {
  const blocks = readFileSync(join(user, "node_modules", name, "README.md"), "utf8").matchAll(/```js\n(.*?)```/gs);
  writeFileSync(join(user, `readme-${name}.js`), Array.from(blocks, ([, code]) => code).join(""));
  return run(process.execPath, `readme-${name}.js`);
}

export const codes = (result) => result.diagnostics.map(({ code }) => code);
export const fixture = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
export const trivial = "@compute @workgroup_size(1) fn main() {}";

function inDeepestBlock(statement) {
  return `@group(0) @binding(0) var<storage, read_write> out: u32;
    @compute @workgroup_size(1) fn main() {
      var x = out; ${"for (; x < 9; x++) { ".repeat(254)} ${statement} ${" }".repeat(254)}
    }`;
}

/** At the limits of docs/limits.md on nesting. */
export const deepest = [
  inDeepestBlock(`out = ${"min(x, ".repeat(510)}x${")".repeat(510)};`),
  inDeepestBlock(`out = ${"u32(x > 0 && x < 1 + x * ".repeat(100)}x${")".repeat(100)};`),
  inDeepestBlock(`var v: vec2u; out = ${"v[".repeat(510)}x${"]".repeat(510)};`),
  `${trivial.slice(0, -1)} var x = 0; if x == 0 {} ${"else if x == 1 { x++; } ".repeat(998)} }`,
  `${trivial} const n = ${"array<u32, ".repeat(170)}1${">(1)[0]".repeat(170)};`,
  `@group(0) @binding(0) var<storage, read_write> a: A250; alias A0 = u32; ${trivial.slice(0, -1)} a = a; }
   ${Array.from({ length: 250 }, (_, n) => `alias A${n + 1} = array<A${n}, 1>;`).join("")}`,
];
