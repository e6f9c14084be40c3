#!/usr/bin/env node
// Times the package on a folder of shaders, beside wgsl_reflect.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
// @ts-expect-error: only its main file has types, and that is CommonJS in a package of modules.
import { WgslReflect } from "wgsl_reflect/wgsl_reflect.module.js";
import { load } from "woad";

/** @typedef {{ name: string, source: string }} Shader */
/** @typedef {(shader: Shader) => () => boolean} Task It prepares the call to time, which says if it succeeded. */

const usage = "usage: run.js FOLDER [--rounds N] [--json]";

/** @param {string} folder @returns {Shader[]} */
function readShaders(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".wgsl"));
  if (names.length === 0) throw new Error(`${folder} holds no .wgsl file`);
  return names.sort().map((name) => ({ name, source: readFileSync(join(folder, name), "utf8") }));
}

/** @param {string} source */
function reflectWithPeer(source) {
  try {
    return Boolean(new WgslReflect(source));
  } catch {
    return false;
  }
}

/** @param {import("woad").Woad} woad @returns {Record<string, Task>} */
function tasksOf(woad) {
  return {
    wgsl_reflect:
      ({ source }) =>
      () =>
        reflectWithPeer(source),
    "woad reflect":
      ({ source }) =>
      () =>
        woad.reflect(source).ok,
    "woad check":
      ({ source }) =>
      () =>
        woad.check(source).ok,
    "woad compile": ({ source }) => {
      const unset = woad.reflect(source).value?.overrides.filter((item) => !item.has_default) ?? [];
      const overrides = Object.fromEntries(unset.map(({ name }) => [name, 1]));
      return () => woad.compile(source, { overrides }).ok;
    },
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
  const tasks = Object.keys(times).map((name) => {
    const taken = takenBy(name);
    const each = taken.map((i) => times[name][i]);
    const bytes = sum(taken.map((i) => Buffer.byteLength(shaders[i].source)));
    const refused = shaders.length - taken.length;
    return { name, refused, mean_us: geometricMean(each), worst_us: Math.max(...each), mb_per_s: bytes / sum(each) };
  });
  const ratios = takenBy("wgsl_reflect", "woad reflect")
    .map((i) => ({ name: shaders[i].name, ratio: times.wgsl_reflect[i] / times["woad reflect"][i] }))
    .sort((a, b) => a.ratio - b.ratio);
  if (ratios.length === 0) throw new Error("there is no shader that both woad and wgsl_reflect take");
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
  console.log("| task | refused | mean, µs | slowest, µs | MB/s |\n|---|--:|--:|--:|--:|");
  for (const { name, refused, mean_us, worst_us, mb_per_s } of tasks) {
    console.log(`| ${name} | ${refused} | ${mean_us.toFixed(0)} | ${worst_us.toFixed(0)} | ${mb_per_s.toFixed(1)} |`);
  }
  console.log(`\nOn the ${speedup.shaders} that both take, woad reflects ${speedup.mean.toFixed(2)} times as fast.`);
  console.log(
    `It is slower on ${speedup.slower}. Its worst is ${speedup.worst.ratio.toFixed(2)}, on ${speedup.worst.name}.`,
  );
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { rounds: { type: "string", default: "7" }, json: { type: "boolean" } },
  });
  const rounds = Number(values.rounds);
  if (positionals.length !== 1 || !Number.isInteger(rounds) || rounds < 1) throw new Error(usage);
  // wgsl_reflect prints what it cannot evaluate, which would be timed too.
  console.error = () => {};
  const shaders = readShaders(positionals[0]);
  const summary = summarize(shaders, measure(tasksOf(await load()), shaders, rounds));
  if (values.json) console.log(JSON.stringify(summary));
  else print(summary);
}

main().catch((error) => {
  process.stderr.write(`run.js: ${error.message}\n`);
  process.exitCode = 1;
});
