"""A folder of shaders, and what each costs woad and naga."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cpu import programs
from cpu.meter import Failure, Job, Request, Timer, Timing

Timings = dict[Job, Timing]


@dataclass(frozen=True)
class Shader:
    path: Path
    size: int
    overrides: tuple[str, ...]  # Those without a default.

    def request(self, job: Job) -> Request:
        return Request(job, self.path, overrides=self.overrides)


@dataclass(frozen=True)
class Row:
    """A compiler's timings are empty if it does not compile the shader."""

    shader: Shader
    woad: Timings
    naga: Timings

    def speedup(self, job: Job = Job.COMPILE) -> float:
        return self.naga[job].nanoseconds / self.woad[job].nanoseconds


def load(path: Path) -> Shader:
    code = re.sub(r"//.*|/\*[\s\S]*?\*/", " ", path.read_text(encoding="utf-8", errors="replace"))
    return Shader(path.resolve(), path.stat().st_size, tuple(re.findall(r"\boverride\s+(\w+)\s*:[^=;]*;", code)))


def find(folder: Path) -> list[Shader]:
    shaders = [load(path) for path in sorted(folder.rglob("*.wgsl"))]
    if not shaders:
        raise Failure(f"there are no .wgsl files in {folder}")
    return shaders


def measure(shaders: Sequence[Shader], rounds: int, jobs: Sequence[Job] = (Job.COMPILE, Job.CHECK)) -> list[Row]:
    """The best of the rounds. The compilers take turns on each shader, so that noise hits both."""
    rows = [Row(shader, {}, {}) for shader in shaders]
    with Timer(programs.woad_timer()) as woad, Timer(programs.naga_timer()) as naga:
        for row in rows * rounds:
            for timer, best in ((woad, row.woad), (naga, row.naga)):
                for job in jobs:
                    if not (timing := timer.try_time(row.shader.request(job))):
                        break
                    best[job] = min(timing, best.get(job, timing))
    return rows


def comparable(rows: Sequence[Row]) -> list[Row]:
    both = [row for row in rows if row.woad and row.naga]
    if not both:
        raise Failure("there is no shader that both woad and naga compile")
    return both
