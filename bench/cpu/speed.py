"""Speed and size of output beside naga, on a folder of shaders."""

from collections.abc import Sequence
from statistics import geometric_mean, median

from cpu import corpus, programs, report
from cpu.corpus import Row, Shader
from cpu.meter import Job, Timer

MEAN_TARGET = report.Target(least=4)
WORST_TARGET = report.Target(least=2)


def print_refusals(rows: Sequence[Row]) -> None:
    refused = f"woad refuses {sum(not row.woad for row in rows)}, naga {sum(not row.naga for row in rows)}"
    print(f"{len(rows)} shaders; {refused}; {len(corpus.comparable(rows))} are compared")


def print_throughput(rows: Sequence[Row], job: Job) -> None:
    size = sum(row.shader.size for row in rows)
    for name, timings in (("woad", [row.woad for row in rows]), ("naga", [row.naga for row in rows])):
        times = [timing[job].nanoseconds for timing in timings]
        note = f"the median shader takes {report.microseconds(median(times))}"
        report.figure(f"MB/s of {name}", size * 1000 / sum(times), note=note)


def print_speedups(rows: Sequence[Row], job: Job, mean: report.Target, each: report.Target | None) -> None:
    speedups = {row.shader.path: row.speedup(job) for row in rows}
    worst = min(speedups, key=speedups.__getitem__)
    slow = sum(not WORST_TARGET.holds(speedup) for speedup in speedups.values())
    report.figure(f"{job}: times naga's speed, geometric mean", geometric_mean(speedups.values()), mean)
    report.figure(f"{job}: on the worst shader", speedups[worst], each, worst.name)
    report.figure(f"{job}: shaders under {WORST_TARGET.least:g} times", slow, each and report.Target(most=0))


def print_first_runs(
    rows: Sequence[Row], job: Job, rounds: int, mean: report.Target, each: report.Target | None
) -> None:
    """A processor learns the branches of a shader that is repeated, which an engine's never are."""
    requests = [row.shader.request(job) for row in rows]
    with Timer(programs.woad_timer(), "first-run") as woad, Timer(programs.naga_timer(), "first-run") as naga:
        passes = [[timer.time(item).nanoseconds for item in requests] for timer in (woad, naga) * rounds]
    ours, theirs = (list(map(min, zip(*passes[first::2], strict=True))) for first in (0, 1))
    speedups = [slow / fast for fast, slow in zip(ours, theirs, strict=True)]
    note = f"the median shader takes {report.microseconds(median(ours))} against {report.microseconds(median(theirs))}"
    report.figure(f"{job}, each shader once in turn", geometric_mean(speedups), mean, note)
    report.figure("the same, on the worst shader", min(speedups), each)


def run(all_rows: Sequence[Row], rounds: int, prints_each: bool, job: Job = Job.COMPILE) -> None:
    rows = corpus.comparable(all_rows)
    language, unit = ("SPIR-V", "words") if job == Job.COMPILE else (job.name, "bytes")
    report.heading(f"{language} beside naga {programs.naga_version()}, in process")
    print_refusals(all_rows)
    for row in rows if prints_each else []:
        time = report.microseconds(row.woad[job].nanoseconds)
        print(f"{time:>14} {row.speedup(job):7.2f}x  {row.shader.path.name}")
    print_throughput(rows, job)
    for measured in rows[0].woad:
        print_speedups(rows, measured, MEAN_TARGET, WORST_TARGET)
    print_first_runs(rows, job, rounds * 3, MEAN_TARGET, WORST_TARGET)
    size = geometric_mean(row.woad[job].size / row.naga[job].size for row in rows)
    report.figure(f"{unit} over naga's, geometric mean", size)


def run_text(shaders: Sequence[Shader], rounds: int, prints_each: bool, job: Job) -> None:
    run(corpus.measure(shaders, rounds, [job]), rounds, prints_each, job)
