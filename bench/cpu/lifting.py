"""SPIR-V to WGSL beside naga. woad's time includes checking the WGSL; naga's includes validating its module."""

import base64
import json
import lzma
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

from cpu import corpus, programs, report, speed
from cpu.corpus import Shader
from cpu.meter import Failure, Job

TARGET = report.Target(least=2)


def unpack(cases: Path, folder: Path) -> Iterator[Path]:
    """Each line of the file has an `id`, which starts with the binary's producer, and its `spirv` in base 64."""
    with lzma.open(cases, "rt", encoding="utf-8") as lines:
        for number, case in enumerate(map(json.loads, lines)):
            path = folder / Path(case["id"].split("/")[0]).name / f"{number}-{Path(case['id']).stem}.spv"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(base64.b64decode(case["spirv"]))
            yield path


def run(binaries: Path, scratch: Path, rounds: int) -> None:
    paths = sorted(binaries.rglob("*.spv")) if binaries.is_dir() else list(unpack(binaries, scratch / "spirv"))
    if not paths:
        raise Failure(f"there are no binaries in {binaries}")
    all_rows = corpus.measure([Shader(path.resolve(), path.stat().st_size, ()) for path in paths], rounds, [Job.LIFT])
    rows = corpus.comparable(all_rows)
    report.heading(f"SPIR-V to WGSL beside naga {programs.naga_version()}, in process")
    speed.print_refusals(all_rows)
    speed.print_throughput(rows, Job.LIFT)
    speed.print_speedups(rows, Job.LIFT, TARGET, None)
    by_folder = defaultdict(list)
    for row in rows:
        by_folder[row.shader.path.parent.name].append(row.speedup(Job.LIFT))
    for name, speedups in sorted(by_folder.items()):
        report.figure(f"the mean of the {len(speedups)} in {name}", geometric_mean(speedups))
    speed.print_first_runs(rows, Job.LIFT, rounds * 3, TARGET, None)
    size = geometric_mean(row.woad[Job.LIFT].size / row.naga[Job.LIFT].size for row in rows)
    report.figure("bytes over naga's, geometric mean", size)
