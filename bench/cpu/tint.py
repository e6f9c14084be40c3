"""Words and speed beside Tint, from a table of its figures and naga's on the same shaders.

The table has tabs between its columns, of which these are read: id, bytes, entry_points, tint_words, tint_us,
tint_check_us, naga_us and naga_check_us. Its times are from another machine, so only their ratios are used.
"""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

from cpu import report
from cpu.corpus import Row
from cpu.meter import Failure, Job

WORDS_TARGET = report.Target(most=0.8)
SPEEDS = ((Job.COMPILE, "us", report.Target(least=15)), (Job.CHECK, "check_us", None))

Peer = dict[str, str]


def match(table: Path, rows: Sequence[Row]) -> list[tuple[Peer, Row]]:
    """A shader's file is named for its row's number and the end of its id, and must have the row's size."""
    by_name = {row.shader.path.stem: row for row in rows}
    with table.open(encoding="utf-8", newline="") as lines:
        peers = list(csv.DictReader(lines, delimiter="\t"))
    matches = []
    for number, peer in enumerate(peers):
        name = "{:05}-{}".format(number, re.sub(r"\W+", "-", peer["id"])[-80:])
        if name not in by_name or by_name[name].shader.size != int(peer["bytes"]):
            raise Failure(f"{table} lists {name}.wgsl, of {peer['bytes']} bytes, and the folder has no such file")
        matches.append((peer, by_name[name]))
    return matches


def run(table: Path, rows: Sequence[Row]) -> None:
    # Tint writes a module for each entry point, so other rows do not compare.
    single = [(peer, row) for peer, row in match(table, rows) if peer["entry_points"] == "1"]
    if refused := [row.shader.path.name for _, row in single if not row.woad]:
        raise Failure(f"woad refuses {', '.join(refused)}")
    with_naga = [(peer, row) for peer, row in single if row.naga and peer["naga_us"]]

    report.heading("Beside Tint, on shaders with one entry point")
    for pairs, which in ((single, "all"), (with_naga, "those that naga compiles")):
        words = geometric_mean(row.woad[Job.COMPILE].size / int(peer["tint_words"]) for peer, row in pairs)
        report.figure("words over Tint's, geometric mean", words, WORDS_TARGET, f"{which}: {len(pairs)}")
    for job, column, target in SPEEDS:
        speedup = geometric_mean(
            row.speedup(job) * float(peer[f"tint_{column}"]) / float(peer[f"naga_{column}"]) for peer, row in with_naga
        )
        note = "woad over naga here, times naga over Tint in the table"
        report.figure(f"{job}: times Tint's speed, geometric mean", speedup, target, note)
