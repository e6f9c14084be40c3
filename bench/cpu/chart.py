"""Draws each shader's time to compile against its size, for woad and naga."""

# matplotlib is needed only here, and need not be installed for the type check.
# mypy: disable-error-code="import-not-found"

import io
import re
from collections.abc import Sequence
from pathlib import Path

from cpu import programs
from cpu.corpus import Row
from cpu.meter import Job

# The background is left clear, and each of these stands out from both white and near black.
INK, WOAD, NAGA = "#7d8590", "#2f81f7", "#db6d28"
SIZES = {1e2: "100 B", 1e3: "1 kB", 1e4: "10 kB", 1e5: "100 kB"}
TIMES = {1e3: "1 µs", 1e4: "10 µs", 1e5: "100 µs", 1e6: "1 ms", 1e7: "10 ms", 1e8: "100 ms"}


def shrink(svg: str) -> str:
    """Drops indentation, and the digits that are finer than a pixel."""
    return re.sub(r"\s+", " ", re.sub(r"(\d\.\d)\d{3,}", r"\1", svg)) + "\n"


def draw(rows: Sequence[Row], path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(
        {"svg.fonttype": "none", "svg.hashsalt": "", "font.sans-serif": ["Helvetica", "Arial", "DejaVu Sans"]}
    ):
        figure = Figure(figsize=(7.2, 4), layout="constrained")
        axes = figure.add_subplot(xscale="log", yscale="log")
        axes.set_xticks(list(SIZES), list(SIZES.values()))
        axes.set_yticks(list(TIMES), list(TIMES.values()))
        for name, color, timings in (
            (f"naga {programs.naga_version()}", NAGA, [row.naga for row in rows]),
            ("woad", WOAD, [row.woad for row in rows]),
        ):
            # One path of round-ended strokes with no length takes a fifth of the bytes that markers do.
            gap = float("nan")
            sizes = [x for row in rows for x in (row.shader.size, row.shader.size * 1.001, gap)]
            times = [y for timing in timings for y in (*[timing[Job.COMPILE].nanoseconds] * 2, gap)]
            [dots] = axes.plot(sizes, times, color=color, label=name, linewidth=3, solid_capstyle="round", alpha=0.8)
            dots.get_path().should_simplify = False
        axes.set_title(f"Time from WGSL to SPIR-V, for each of {len(rows)} shaders", color=INK, loc="left")
        axes.set_xlabel("size of the source", color=INK)
        axes.minorticks_off()
        axes.tick_params(colors=INK, length=0)
        axes.grid(color=INK, alpha=0.25)
        axes.set_frame_on(False)
        axes.legend(frameon=False, labelcolor="linecolor", handlelength=0, loc="upper left", fontsize="large")
        svg = io.StringIO()
        figure.savefig(
            svg, format="svg", transparent=True, metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
        )
    path.write_text(shrink(svg.getvalue()), encoding="utf-8")
