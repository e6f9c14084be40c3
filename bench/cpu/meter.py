"""Measures one job of one compiler: its time, its peak memory or its instructions.

Each compiler has a small program that reads requests, one on a line, with tabs between the fields:

    MODE JOB PATH ENTRY_POINT OVERRIDE...

It does the job once and answers with the size of the output, or with an empty line if it refuses. If MODE is `time`
and not `once`, it then repeats the job for at least three samples and 2 ms, and adds the best time in nanoseconds.
A sample has as many runs as fill 20 µs, which hides the cost of the clock. The mode `first-run` adds the time of that
one run instead. woad's program also has `processor-time`, which leaves out the time in which other programs run.
"""

import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from pathlib import Path
from typing import Self

from cpu import programs


class Failure(Exception):
    """A figure cannot be measured."""


class Job(StrEnum):
    READ = auto()  # Nothing but loading the source: what the other jobs' memory and instructions are counted from.
    CHECK = auto()
    COMPILE = auto()  # From source to SPIR-V.
    MSL = auto()  # From source to text. The size is in bytes.
    HLSL = auto()
    GLSL = auto()  # For OpenGL ES 3.1, and of each entry point.
    LINK = auto()  # From WESL sources to WGSL text. linking.py describes its request.
    LIFT = auto()  # From SPIR-V to WGSL. The size is in bytes.
    # Only woad has these.
    RELINK = auto()  # The same from a project that has parsed the files already.
    PIPELINE = auto()  # From a checked module to SPIR-V.
    REFLECT = auto()  # From source to the reflection. The size is its number of types.
    FORMAT = auto()
    MINIFY = auto()
    JSON = auto()  # From source to the reflection as JSON.


@dataclass(frozen=True)
class Request:
    job: Job
    path: Path
    entry_point: str = ""  # Empty for all of them.
    overrides: Sequence[str] = ()  # Each is set to 1.
    through_c: bool = False  # woad's C interface. The job's name then starts with `c-`.

    def line(self, mode: str) -> str:
        job = f"c-{self.job}" if self.through_c else self.job
        return "\t".join([mode, job, str(self.path), self.entry_point, *self.overrides]) + "\n"


@dataclass(frozen=True, order=True)
class Timing:
    nanoseconds: float
    size: int


class Timer:
    """A compiler's program, kept running."""

    def __init__(self, program: Path, mode: str = "time", environment: Mapping[str, str] | None = None) -> None:
        self.mode = mode
        self.name = program.name
        self.process = subprocess.Popen(
            [program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, **(environment or {})},
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def try_time(self, request: Request) -> Timing | None:
        assert self.process.stdin and self.process.stdout
        print(request.line(self.mode), end="", file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            raise Failure(f"{self.name} died on {request.path.name}")
        if answer.isspace():
            return None
        size, nanoseconds = answer.split()
        return Timing(float(nanoseconds), int(size))

    def time(self, request: Request) -> Timing:
        if timing := self.try_time(request):
            return timing
        raise Failure(f"{self.name} refuses the {request.job} job on {request.path.name}")


def _count(command: Sequence[str | Path], pattern: str, request: Request) -> int:
    """What a tool that watches a fresh process prints, less what it prints when the source is only read."""

    def total(job: Job) -> int:
        line = replace(request, job=job).line("once")
        done = subprocess.run(command, input=line, capture_output=True, encoding="utf-8")
        found = re.search(pattern, done.stderr)
        if done.returncode != 0 or not done.stdout.strip() or not found:
            raise Failure(f"the {job} job failed on {request.path.name}\n{done.stderr}")
        return int(found[1].replace(",", ""))

    return total(request.job) - total(Job.READ)


def peak_bytes(program: Path, request: Request) -> int:
    """The most that the job holds from malloc at once, whether it touches the memory or not."""
    return _count(["env", f"LD_PRELOAD={programs.heap_peak_library()}", program], r"heap peak: (\d+)", request)


def instructions(program: Path, request: Request) -> int:
    valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={os.devnull}"]
    return _count([*valgrind, program], r"I\s+refs:\s+([\d,]+)", request)
