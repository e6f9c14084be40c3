"""What ten times the input costs, for each shape."""

import re
import subprocess
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cpu import meter, programs, report
from cpu.meter import Job, Request, Timer
from cpu.shapes import SHAPES, Shape

GROWTH = 10
TARGET = report.Target(most=13)
JOBS = (Job.CHECK, Job.COMPILE, Job.REFLECT, Job.FORMAT, Job.MINIFY, Job.LIFT)
MOST_DISAGREEMENT = 1.05
LEFT_OUT = f"{'-':>8}  "

# By default glibc keeps a small heap between runs and gives a large one back, so that only the larger shader would pay
# for page faults. With these, neither does.
KEEP_HEAP = {"MALLOC_TRIM_THRESHOLD_": str(1 << 31), "MALLOC_MMAP_MAX_": "0"}


@dataclass(frozen=True)
class Pair:
    shape: Shape
    small: Path
    large: Path

    def requests(self, job: Job) -> tuple[Request, Request]:
        ending = ".spv" if job == Job.LIFT else ".wgsl"
        return Request(job, self.small.with_suffix(ending)), Request(job, self.large.with_suffix(ending))

    def growth(self, cost: Callable[[Request], float], job: Job) -> float:
        """Scaled to exactly ten times the bytes."""
        small, large = (cost(request) / request.path.stat().st_size for request in self.requests(job))
        return GROWTH * large / small


@dataclass(frozen=True)
class Cell:
    growth: float
    is_noisy: bool = False

    def __str__(self) -> str:
        marks = ("" if TARGET.holds(self.growth) else "!") + ("?" if self.is_noisy else "")
        return f"{self.growth:8.1f}{marks:2}"


def write_pair(shape: Shape, folder: Path) -> Pair:
    def write(items: int) -> Path:
        path = folder / f"{shape.name.replace(' ', '-')}-{items}.wgsl"
        path.write_text(shape.generate(items), encoding="utf-8")
        subprocess.run([programs.woad_command(), "compile", path, "-o", path.with_suffix(".spv")], check=True)
        return path

    return Pair(shape, write(shape.items), write(shape.items * GROWTH))


def cases_of(pairs: Sequence[Pair]) -> list[tuple[Pair, Job]]:
    return [(pair, job) for pair in pairs for job in JOBS if job != pair.shape.left_out]


def best_is_confirmed(times: Sequence[float]) -> bool:
    return sum(time <= min(times) * MOST_DISAGREEMENT for time in times) > 1


def time_cells(pairs: Sequence[Pair], rounds: int) -> dict[tuple[Pair, Job], Cell]:
    """Each size's best time. A round passes over all shapes, so that a spell of noise spoils few samples of one."""
    times: defaultdict[Request, list[float]] = defaultdict(list)

    def is_noisy(pair: Pair, job: Job) -> bool:
        return not all(best_is_confirmed(times[request]) for request in pair.requests(job))

    cases = cases_of(pairs)
    # On a busy machine, the wall clock finds an unbroken run of the small shader far sooner than one of the large.
    with Timer(programs.woad_timer(), "processor-time", KEEP_HEAP) as timer:
        for number in range(rounds * rounds):
            # The further rounds depend on noise alone, and never on whether the target is met.
            for pair, job in (case for case in cases if number < rounds or is_noisy(*case)):
                for request in pair.requests(job):
                    times[request].append(timer.time(request).nanoseconds)
    return {
        (pair, job): Cell(pair.growth(lambda request: min(times[request]), job), is_noisy(pair, job))
        for pair, job in cases
    }


def counted_cells(pairs: Sequence[Pair], count: Callable[[Path, Request], int]) -> dict[tuple[Pair, Job], Cell]:
    def cost(request: Request) -> int:
        return count(programs.woad_timer(), request)

    return {(pair, job): Cell(pair.growth(cost, job)) for pair, job in cases_of(pairs)}


def run(scratch: Path, rounds: int, pattern: str, counts_instructions: bool) -> None:
    pairs = [write_pair(shape, scratch) for shape in SHAPES if re.search(pattern, shape.name)]
    if not pairs:
        raise meter.Failure(f"no shape matches {pattern}")
    costs = {"time": time_cells(pairs, rounds), "memory": counted_cells(pairs, meter.peak_bytes)}
    if counts_instructions:
        costs["instructions"] = counted_cells(pairs, meter.instructions)

    report.heading(f"Scaling: the cost of {GROWTH} times the bytes")
    print(f"{'':46}" + "".join(f"{name:^{10 * len(JOBS)}}" for name in costs).rstrip())
    print(f"{'shape':40}{'items':>6}" + "  ".join(f"{job:>8}" for _ in costs for job in JOBS))
    for pair in pairs:
        row = "".join(str(cells.get((pair, job), LEFT_OUT)) for cells in costs.values() for job in JOBS)
        print(f"{pair.shape.name:40}{pair.shape.items:6}{row}".rstrip())
    print(f"! is over the target. ? is noisy: no second round came within {MOST_DISAGREEMENT - 1:.0%} of the best.")
    print("- is left out: each of many entry points must list, or search, many bindings.")
    for name, cells in costs.items():
        for job in JOBS:
            growths = {pair.shape.name: cells[pair, job].growth for pair in pairs if (pair, job) in cells}
            if not growths:
                continue
            worst = max(growths, key=growths.__getitem__)
            over = sum(not TARGET.holds(growth) for growth in growths.values())
            note = f"{worst}; {over} of {len(growths)} shapes are over"
            report.figure(f"{name} to {job}, worst shape", growths[worst], TARGET, note)
