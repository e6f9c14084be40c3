"""Minified sizes and speed, beside the minifiers on npm. Only a result that Tint takes is counted."""

import gzip
import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cpu import processes, programs, report
from cpu.corpus import Shader
from cpu.meter import Failure, Job, Request, Timer

PEERS = ["wgsl-plus@1.0.1", "shaderkit@0.7.0"]
TINT = programs.ROOT / "tests/tint"
TARGET = report.Target(most=1)

# Prints, for each way to minify, each file's result and best time in nanoseconds. The first round warms Node up.
RUN_PEERS = """
import { minify as kit } from "shaderkit";
import minify from "wgsl-plus/dist/tools/minify.js";
import obfuscate from "wgsl-plus/dist/tools/obfuscation/obfuscate.js";
import fs from "node:fs";
const { paths, rounds } = JSON.parse(fs.readFileSync(0, "utf8"));
const sources = paths.map((path) => fs.readFileSync(path, "utf8"));
const ways = {
  "wgsl-plus, minify": (source) => minify.default(source),
  "wgsl-plus, obfuscate and minify": (source) => minify.default(obfuscate.default(source)),
  "shaderkit": (source) => kit(source),
  "shaderkit, mangle": (source) => kit(source, { mangle: true }),
  "shaderkit, mangleExternals": (source) => kit(source, { mangle: true, mangleExternals: true }),
};
const results = {};
for (const [name, way] of Object.entries(ways)) {
  const best = (results[name] = sources.map(() => null));
  for (let round = 0; round <= rounds; round++) {
    sources.forEach((source, index) => {
      const start = process.hrtime.bigint();
      try {
        const code = way(source);
        best[index] = [code, Math.min(best[index]?.[1] ?? Infinity, Number(process.hrtime.bigint() - start))];
      } catch {}
    });
  }
}
console.log(JSON.stringify(results));
"""


@dataclass(frozen=True)
class Result:
    code: bytes
    nanoseconds: float


Results = dict[Shader, Result]


def output_of(command: processes.Command, folder: Path, given: str = "") -> str:
    done = subprocess.run(command, cwd=folder, input=given, capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        raise Failure(f"{command[0]} failed\n{done.stderr}")
    return done.stdout


def run_peers(shaders: Sequence[Shader], rounds: int) -> dict[str, Results]:
    folder = programs.ROOT / "build/minifiers"
    folder.mkdir(parents=True, exist_ok=True)
    output_of(["npm", "install", "--prefix=.", "--ignore-scripts", *PEERS], folder)
    request = json.dumps({"paths": [str(shader.path) for shader in shaders], "rounds": rounds})
    answer = json.loads(output_of(["node", "--input-type=module", "--eval", RUN_PEERS], folder, request))
    return {
        name: {shader: Result(row[0].encode(), row[1]) for shader, row in zip(shaders, rows, strict=True) if row}
        for name, rows in answer.items()
    }


def time_woad(shaders: Sequence[Shader], rounds: int) -> dict[Shader, float]:
    """From source to text. Without those that have errors."""
    best: dict[Shader, float] = {}
    with Timer(programs.woad_timer()) as timer:
        for shader in [*shaders] * rounds:
            if timing := timer.try_time(Request(Job.MINIFY, shader.path)):
                best[shader] = min(timing.nanoseconds, best.get(shader, timing.nanoseconds))
    if not best:
        raise Failure("there is no shader that woad minifies")
    return best


def run_woad(times: dict[Shader, float], *options: str) -> Results:
    command: processes.Command = [programs.woad_command(), "compile", "--format", "wgsl", "--minify", *options]
    return {
        shader: Result(output_of([*command, shader.path], programs.ROOT).encode(), time)
        for shader, time in times.items()
    }


def valid(results: Results, folder: Path) -> Results:
    if not (TINT / "node_modules").exists():
        output_of(["npm", "ci"], TINT)
    folder.mkdir(exist_ok=True)
    for number, result in enumerate(results.values()):
        (folder / str(number)).write_bytes(result.code)
    verdicts = folder / "verdicts"
    verdicts.write_bytes(b"")
    output_of(["node", TINT / "verdicts.mjs", verdicts, *map(str, range(len(results)))], folder)
    errors = [json.loads(line)["error"] for line in verdicts.read_bytes().splitlines()]
    return {shader: result for (shader, result), error in zip(results.items(), errors, strict=True) if not error}


def sizes(codes: Sequence[bytes]) -> tuple[int, int]:
    """Plain, and with each file gzipped."""
    return sum(map(len, codes)), sum(len(gzip.compress(code)) for code in codes)


def compare(name: str, ours: Results, theirs: Results) -> None:
    both = [shader for shader in theirs if shader in ours]
    report.figure(f"{name}: valid", len(theirs))
    if not both:
        return
    mine, other = (sizes([results[shader].code for shader in both]) for results in (ours, theirs))
    for what, size, their_size in zip(("plain", "gzipped"), mine, other, strict=True):
        report.figure(f"  woad's size over it, {what}", size / their_size, TARGET, f"{size:,} against {their_size:,}")
    smaller = sum(sizes([ours[shader].code])[1] < sizes([theirs[shader].code])[1] for shader in both)
    report.figure("  shaders for which woad's is smaller, gzipped", smaller)
    time, their_time = (sum(results[shader].nanoseconds for shader in both) for results in (ours, theirs))
    report.figure(
        "  woad's speed over it", their_time / time, note=f"{time / 1e6:.0f} ms against {their_time / 1e6:.0f}"
    )


def run(shaders: Sequence[Shader], scratch: Path, rounds: int) -> None:
    times = time_woad(shaders, rounds)
    folder = scratch / "minified"
    ours = valid(run_woad(times), folder)
    renamed = valid(run_woad(times, "--rename-public"), folder)
    source = sizes([shader.path.read_bytes() for shader in times])
    report.heading(f"Minifying: {len(times)} shaders, of {source[0]:,} bytes, or {source[1]:,} gzipped")
    report.figure("MB a second, with checking, on one thread", source[0] * 1000 / sum(times.values()))
    for name, results in {"woad": ours, "woad --rename-public": renamed}.items():
        plain, gzipped = sizes([result.code for result in results.values()])
        report.figure(f"{name}: valid", len(results), note=f"{plain:,} bytes, or {gzipped:,} gzipped")
    # Only one of them renames bindings. The others meet woad as it keeps all public names, though some rename more.
    for name, results in run_peers([*times], rounds).items():
        compare(name, renamed if "Externals" in name else ours, valid(results, folder))
