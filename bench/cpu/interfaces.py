"""What the C and JavaScript interfaces cost, on a folder of shaders."""

import subprocess
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean, median

from cpu import programs, report
from cpu.corpus import Shader
from cpu.meter import Failure, Job, Timer

NPM_BUILD = programs.ROOT / "bindings/js/dist"
JOBS = {
    Job.CHECK: "check",
    Job.COMPILE: "compile",
    Job.REFLECT: "reflect",
    Job.JSON: "reflect as JSON",
    Job.FORMAT: "format",
    Job.MINIFY: "minify",
}


def measure(timer: Timer, shader: Shader, job: Job, rounds: int) -> tuple[float, float]:
    """The best times of C and of C++, which take turns so that noise hits both."""
    request = shader.request(job)
    turns = [(timer.time(replace(request, through_c=True)), timer.time(request)) for _ in range(rounds)]
    c, cpp = map(min, zip(*turns, strict=True))
    if c.size != cpp.size:
        raise Failure(f"the {job} job on {shader.path.name} gives a size of {c.size} in C and {cpp.size} in C++")
    return c.nanoseconds, cpp.nanoseconds


def run(all_shaders: Sequence[Shader], rounds: int) -> None:
    with Timer(programs.woad_timer()) as timer:
        shaders = [shader for shader in all_shaders if timer.try_time(shader.request(Job.COMPILE))]
        if not shaders:
            raise Failure("there is no shader that woad compiles")
        report.heading("The C interface beside C++, from source: the geometric mean of its time over C++'s")
        print(f"{len(all_shaders)} shaders; woad refuses {len(all_shaders) - len(shaders)}")
        for job, name in JOBS.items():
            times = [measure(timer, shader, job, rounds) for shader in shaders]
            c, cpp = (report.microseconds(median(column)) for column in zip(*times, strict=True))
            ratio = geometric_mean(ours / theirs for ours, theirs in times)
            report.figure(name, ratio, note=f"the median shader takes {c} against {cpp}")


def run_javascript(folder: Path, wesl: Path | None, rounds: int) -> None:
    report.heading("The npm packages, in Node")
    for arguments in [[str(folder)], *([[str(wesl / "vello"), "--wesl"]] if wesl else [])]:
        command = [str(programs.ROOT / "bindings/js/bench/run.js"), *arguments, "--rounds", str(rounds)]
        print(flush=True)
        if subprocess.run(command).returncode != 0:
            raise Failure("bindings/js/bench/run.js failed")
