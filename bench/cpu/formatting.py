"""Formatting in process, beside the prettifier of wgsl-plus from npm, and as one command on a whole folder."""

import json
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from cpu import processes, programs, report
from cpu.corpus import Shader
from cpu.meter import Failure, Job, Timer

PEER = "wgsl-plus@1.0.1"
EDITOR_TARGET = report.Target(most=10)

# Prints each file's best time in nanoseconds, or null if the peer throws. The first round warms Node up.
TIME_PEER = """
const { paths, rounds } = JSON.parse(fs.readFileSync(0, "utf8"));
const prettify = require("wgsl-plus/dist/tools/prettify.js").default;
const sources = paths.map((path) => fs.readFileSync(path, "utf8"));
const best = sources.map(() => Infinity);
for (let round = 0; round <= rounds; round++) {
  sources.forEach((source, index) => {
    const start = process.hrtime.bigint();
    try {
      prettify(source);
      best[index] = Math.min(best[index], Number(process.hrtime.bigint() - start));
    } catch {}
  });
}
console.log(JSON.stringify(best));
"""


def time_peer(shaders: Sequence[Shader], rounds: int) -> list[float | None]:
    folder = programs.ROOT / "build/wgsl-plus"
    folder.mkdir(parents=True, exist_ok=True)
    request = json.dumps({"paths": [str(shader.path) for shader in shaders], "rounds": rounds})
    for command in (["npm", "install", "--prefix=.", "--ignore-scripts", PEER], ["node", "--eval", TIME_PEER]):
        done = subprocess.run(command, cwd=folder, input=request, capture_output=True, encoding="utf-8")
        if done.returncode != 0:
            raise Failure(f"{command[0]} failed on {PEER}\n{done.stderr}")
    return list(json.loads(done.stdout))


def time_woad(shaders: Sequence[Shader], rounds: int) -> dict[Shader, float]:
    """Without those that have syntax errors."""
    best: dict[Shader, float] = {}
    with Timer(programs.woad_timer()) as timer:
        for shader in [*shaders] * rounds:
            if timing := timer.try_time(shader.request(Job.FORMAT)):
                best[shader] = min(timing.nanoseconds, best.get(shader, timing.nanoseconds))
    if not best:
        raise Failure("there is no shader that woad formats")
    return best


def time_command(shaders: Sequence[Shader], folder: Path, rounds: int) -> float:
    folder.mkdir(exist_ok=True)
    for number, shader in enumerate(shaders):
        shutil.copyfile(shader.path, folder / f"{number}.wgsl")
    processes.nanoseconds([programs.woad_command(), "fmt", folder])
    return min(processes.in_turns([[programs.woad_command(), "fmt", "--check", folder]], rounds * 3)[0])


def run(shaders: Sequence[Shader], scratch: Path, rounds: int) -> None:
    ours = time_woad(shaders, rounds)
    report.heading(f"Formatting: {len(ours)} shaders")
    report.figure("MB a second, on one thread", sum(shader.size for shader in ours) * 1000 / sum(ours.values()))
    largest = max(ours, key=lambda shader: shader.size)
    report.figure("ms for the largest", ours[largest] / 1e6, EDITOR_TARGET, f"{largest.size:,} bytes")
    report.figure("ms for `woad fmt --check` on all", time_command([*ours], scratch / "formatted", rounds) / 1e6)
    both = [(mine, theirs) for mine, theirs in zip(ours.values(), time_peer([*ours], rounds), strict=True) if theirs]
    if not both:
        raise Failure(f"{PEER} formats none of the shaders")
    woad, peer = (sum(times) for times in zip(*both, strict=True))
    note = f"{woad / 1e6:.1f} ms against {peer / 1e6:.0f} ms, on the {len(both)} that it takes"
    report.figure(f"speed over {PEER}", peer / woad, note=note)
