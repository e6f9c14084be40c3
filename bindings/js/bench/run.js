#!/usr/bin/env node
// Times the packages on a folder of WGSL shaders, beside wgsl_reflect, or on that of a WESL package, beside wesl.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { _linkSync } from "wesl";
// @ts-expect-error: only its main file has types, and that is CommonJS in a package of modules.
import { WgslReflect } from "wgsl_reflect/wgsl_reflect.module.js";
import { load } from "woad";
import { load as loadFull } from "woad-full";

/** @typedef {{ name: string, source: string }} Shader */
/** @typedef {(shader: Shader) => () => boolean} Task It prepares the call to time, which says if it succeeded. */

const usage = "usage: run.js FOLDER [--wesl] [--rounds N] [--json]";
const entryPoint = /@(vertex|fragment|compute)\b/;

/** @param {string} folder @param {string} extension @returns {Shader[]} */
function readShaders(folder, extension) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(extension));
  return names.sort().map((name) => ({ name, source: readFileSync(join(folder, name), "utf8") }));
}

/** The peers throw for a shader that they refuse. @param {(shader: Shader) => unknown} call @returns {Task} */
function peer(call) {
  return (shader) => () => {
    try {
      return Boolean(call(shader));
    } catch {
      return false;
    }
  };
}

/** @param {(shader: Shader) => { ok: boolean }} call @returns {Task} */
const ours = (call) => (shader) => () => call(shader).ok;

/** The first is the peer, and the second does the same job. @returns {Promise<Record<string, Task>>} */
async function tasksForWgsl() {
  const woad = await load();
  const full = await loadFull();
  /** @param {string} source */
  const overridesFor = (source) => {
    const unset = woad.reflect(source).value?.overrides.filter((item) => !item.has_default) ?? [];
    return Object.fromEntries(unset.map(({ name }) => [name, 1]));
  };
  return {
    wgsl_reflect: peer(({ source }) => new WgslReflect(source)),
    "woad reflect": ours(({ source }) => woad.reflect(source)),
    "woad check": ours(({ source }) => woad.check(source)),
    "woad compile": ({ source }) => {
      const overrides = overridesFor(source);
      return () => woad.compile(source, { overrides }).ok;
    },
    "woad-full format": ours(({ source }) => full.format(source)),
    "woad-full minify": ours(({ source }) => full.minify(source)),
    "woad-full SPIR-V to WGSL": ({ source }) => {
      const binary = woad.compile(source, { overrides: overridesFor(source) }).value ?? new Uint32Array();
      return () => full.lift(binary).value?.wgsl().ok ?? false;
    },
  };
}

/** The same for WESL. Each call starts from the texts. @param {Shader[]} modules */
async function tasksForWesl(modules) {
  const full = await loadFull();
  const files = Object.fromEntries(modules.map(({ name, source }) => [name, source]));
  const options = { otherFeatures: false };
  return {
    wesl: peer(({ name }) => _linkSync({ weslSrc: files, rootModuleName: name })),
    "woad-full link": ours(({ name }) => full.project(files).link(name, options)),
    "woad-full link and check": ours(({ name }) => full.project(files).check(name, options)),
  };
}

/**
 * Each shader's least time in microseconds, or NaN if it is refused. A round takes each shader once, so that none
 * stays in the processor's caches, and the first round only warms up the JIT compilers.
 * @param {Record<string, Task>} tasks @param {Shader[]} shaders @param {number} rounds
 */
function measure(tasks, shaders, rounds) {
  const series = Object.entries(tasks).map(([name, task]) => ({
    name,
    runs: shaders.map((shader) => ({ call: task(shader), times: /** @type {number[]} */ ([]) })),
  }));
  for (let round = 0; round <= rounds; ++round) {
    for (const { call, times } of series.flatMap(({ runs }) => runs)) {
      const start = performance.now();
      const ok = call();
      if (round > 0) times.push(ok ? (performance.now() - start) * 1000 : Number.NaN);
    }
  }
  return Object.fromEntries(series.map(({ name, runs }) => [name, runs.map(({ times }) => Math.min(...times))]));
}

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);
/** @param {number[]} values */
const geometricMean = (values) => Math.exp(sum(values.map(Math.log)) / values.length);

/** @param {Shader[]} shaders @param {Record<string, number[]>} times */
function summarize(shaders, times) {
  /** @param {string[]} names */
  const takenBy = (...names) => [...shaders.keys()].filter((i) => names.every((name) => times[name][i] >= 0));
  const [theirs, own] = Object.keys(times);
  const tasks = Object.keys(times).map((name) => {
    const taken = takenBy(name);
    const each = taken.map((i) => times[name][i]);
    const refused = shaders.length - taken.length;
    return { name, refused, mean_us: geometricMean(each), worst_us: Math.max(...each) };
  });
  const ratios = takenBy(theirs, own)
    .map((i) => ({ name: shaders[i].name, ratio: times[theirs][i] / times[own][i] }))
    .sort((a, b) => a.ratio - b.ratio);
  if (ratios.length === 0) throw new Error(`there is no shader that both woad and ${theirs} take`);
  const speedup = {
    shaders: ratios.length,
    mean: geometricMean(ratios.map(({ ratio }) => ratio)),
    slower: ratios.filter(({ ratio }) => ratio < 1).length,
    worst: ratios[0],
  };
  return { shaders: shaders.length, node: process.version, tasks, speedup };
}

/** @param {ReturnType<typeof summarize>} summary */
function print({ shaders, node, tasks, speedup }) {
  console.log(`${shaders} shaders, from source text, in Node ${node}. Means are geometric.\n`);
  console.log("| task | refused | mean, µs | slowest, µs |\n|---|--:|--:|--:|");
  for (const { name, refused, mean_us, worst_us } of tasks) {
    console.log(`| ${name} | ${refused} | ${mean_us.toFixed(0)} | ${worst_us.toFixed(0)} |`);
  }
  const [theirs, own] = tasks.map(({ name }) => name);
  console.log(
    `\nOn the ${speedup.shaders} that both take, ${own} is ${speedup.mean.toFixed(2)} times as fast as ${theirs}.`,
  );
  console.log(
    `It is slower on ${speedup.slower}. Its worst is ${speedup.worst.ratio.toFixed(2)}, on ${speedup.worst.name}.`,
  );
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { rounds: { type: "string", default: "7" }, json: { type: "boolean" }, wesl: { type: "boolean" } },
  });
  const rounds = Number(values.rounds);
  if (positionals.length !== 1 || !Number.isInteger(rounds) || rounds < 1) throw new Error(usage);
  // wgsl_reflect prints what it cannot evaluate, which would be timed too.
  console.error = () => {};
  const [folder] = positionals;
  const plain = readShaders(folder, ".wgsl");
  const modules = values.wesl ? [...readShaders(folder, ".wesl"), ...plain] : [];
  const isRoot = (/** @type {Shader} */ { name, source }) => name.endsWith(".wesl") && entryPoint.test(source);
  const shaders = values.wesl ? modules.filter(isRoot) : plain;
  if (shaders.length === 0) throw new Error(`${folder} holds no ${values.wesl ? ".wesl root" : ".wgsl file"}`);
  const tasks = await (values.wesl ? tasksForWesl(modules) : tasksForWgsl());
  const summary = summarize(shaders, measure(tasks, shaders, rounds));
  if (values.json) console.log(JSON.stringify(summary));
  else print(summary);
}

main().catch((error) => {
  process.stderr.write(`run.js: ${error.message}\n`);
  process.exitCode = 1;
});
