#!/usr/bin/env python3
"""Times woad beside naga on a folder of shaders, in process and on one thread. docs/performance.md has the method.

Each compiler has a small program that reads a line for each shader: its path, then the overrides that have no
default, between tabs. It answers with a line "CHECK_NS COMPILE_NS WORDS", or an empty one if it refuses the shader.
"""

import argparse
import re
import statistics
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/release"
NAGA = ROOT / "bench/naga"
NAGA_BUILD = ROOT / "build/naga"


@dataclass(frozen=True)
class Timing:
    check: int
    compile: int
    words: int


@dataclass(frozen=True)
class Row:
    path: Path
    woad: Timing
    naga: Timing

    @property
    def speedup(self) -> float:
        return self.naga.compile / self.woad.compile


class Timer:
    """One compiler's program."""

    def __init__(self, program: Path) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def time(self, request: str) -> Timing | None:
        assert self.process.stdin and self.process.stdout
        print(request, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            sys.exit(f"{self.process.args!s} died on {request}")
        return Timing(*map(int, answer.split())) if answer.strip() else None


def build() -> None:
    for command in (
        ["cmake", "--preset", "release", "-DWOAD_BUILD_BENCHMARK=ON", "--log-level=WARNING"],
        ["cmake", "--build", "--preset", "release", "--target", "time-woad"],
        ["cargo", "build", "--release", "--locked", f"--manifest-path={NAGA}/Cargo.toml", f"--target-dir={NAGA_BUILD}"],
    ):
        subprocess.run(command, cwd=ROOT, check=True, stdout=sys.stderr)


def naga_version() -> str:
    packages = tomllib.loads((NAGA / "Cargo.lock").read_text())["package"]
    return str(next(package["version"] for package in packages if package["name"] == "naga"))


def request_for(path: Path) -> str:
    code = re.sub(r"//.*|/\*[\s\S]*?\*/", " ", path.read_text(encoding="utf-8", errors="replace"))
    return "\t".join([str(path), *re.findall(r"\boverride\s+(\w+)\s*:[^=;]*;", code)])


def measure(paths: list[Path], rounds: int) -> list[list[Timing | None]]:
    """For woad and for naga, each shader's best timing. They take turns on each shader, so noise hits both."""
    timers = [Timer(BUILD / "time-woad"), Timer(NAGA_BUILD / "release/time-naga")]
    best: list[list[Timing | None]] = [[None] * len(paths) for _ in timers]
    requests = [request_for(path) for path in paths]
    for _ in range(rounds):
        for index, request in enumerate(requests):
            for timer, timings in zip(timers, best, strict=True):
                if new := timer.time(request):
                    old = timings[index] or new
                    timings[index] = Timing(min(old.check, new.check), min(old.compile, new.compile), new.words)
    return best


def report(rows: list[Row]) -> None:
    size = sum(row.path.stat().st_size for row in rows)
    print(f"{'':12} {'MB/s':>8} {'median shader':>16}")
    for name, timings in (("woad", [r.woad for r in rows]), (f"naga {naga_version()}", [r.naga for r in rows])):
        times = [timing.compile for timing in timings]
        print(f"{name:12} {size * 1000 / sum(times):8.1f} {statistics.median(times) / 1000:13.1f} µs")
    mean = statistics.geometric_mean
    slowest = min(rows, key=lambda row: row.speedup)
    print(f"compile: {mean(row.speedup for row in rows):.2f}x naga (geometric mean)")
    print(f"check:   {mean(row.naga.check / row.woad.check for row in rows):.2f}x naga")
    print(f"words:   {mean(row.woad.words / row.naga.words for row in rows):.2f} of naga's")
    print(f"least:   {slowest.speedup:.2f}x naga, on {slowest.path.name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="searched for .wgsl files, at any depth")
    parser.add_argument("--rounds", type=int, default=3, help="passes over the folder (default: 3)")
    parser.add_argument("--each", action="store_true", help="also print a line for each shader")
    args = parser.parse_args()
    paths = sorted(path.resolve() for path in args.folder.rglob("*.wgsl"))
    if not paths:
        parser.error(f"there are no .wgsl files in {args.folder}")

    build()
    woad, naga = measure(paths, args.rounds)
    rows = [Row(path, ours, theirs) for path, ours, theirs in zip(paths, woad, naga, strict=True) if ours and theirs]
    print(f"{len(paths)} shaders; woad refuses {woad.count(None)}, naga {naga.count(None)}; {len(rows)} are compared")
    if not rows:
        sys.exit(1)
    for row in rows if args.each else []:
        print(f"{row.woad.compile / 1000:10.1f} µs {row.speedup:7.2f}x  {row.path.name}")
    report(rows)


if __name__ == "__main__":
    main()
