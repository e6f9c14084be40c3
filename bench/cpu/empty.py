"""The fixed cost of compiling: an empty shader beside naga, in process and as a whole process."""

import subprocess
from pathlib import Path
from statistics import median

from cpu import corpus, processes, programs, report
from cpu.meter import Job

SOURCE = "@compute @workgroup_size(1) fn main() {}\n"


def write_shader(scratch: Path) -> Path:
    path = scratch / "empty.wgsl"
    path.write_text(SOURCE)
    return path


def print_ratio(name: str, ours: float, theirs: float, target: report.Target | None) -> None:
    report.figure(name, ours / theirs, target, f"{report.microseconds(ours)} against {report.microseconds(theirs)}")


def run_in_process(scratch: Path, rounds: int) -> None:
    [row] = corpus.comparable(corpus.measure([corpus.load(write_shader(scratch))], rounds * 20))
    report.heading("An empty shader, in process")
    for job, target in ((Job.COMPILE, report.Target(most=0.5)), (Job.CHECK, None)):
        print_ratio(f"{job}: time over naga's", row.woad[job].nanoseconds, row.naga[job].nanoseconds, target)


def run_as_process(scratch: Path, rounds: int, naga: Path) -> None:
    shader, output = write_shader(scratch), scratch / "empty.spv"
    commands: list[processes.Command] = [
        [programs.woad_command(), "compile", shader, "-o", output],
        [naga, shader, output],
    ]
    ours, theirs = (median(times) for times in processes.in_turns(commands, rounds * 100))
    version = subprocess.run([naga, "--version"], check=True, capture_output=True, text=True).stdout.strip()
    report.heading(f"An empty shader, as a whole process beside naga-cli {version}")
    print_ratio("median time over naga-cli's", ours, theirs, report.Target(most=1))
