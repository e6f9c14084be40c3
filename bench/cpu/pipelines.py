"""What another pipeline from a checked module costs, when the module has far more in it than the pipeline reaches."""

from pathlib import Path

from cpu import programs, report
from cpu.meter import Failure, Job, Request, Timer
from cpu.shapes import BUFFERS, ZERO, each

ITEMS = 20
GROWTH = 100
TARGET = report.Target(most=1.2)  # The same cost, with room for noise.

# Each item has one of every kind of declaration, and two entry points that reach only its own.
ITEM = """struct S# { a: array<u32, #>, b: vec4f }
const c# = vec2(#u, 3);
override o#: u32 = #;
override derived# = o# * 2;
@group(1) @binding(#) var<storage> buffer#: S#;
var<private> g#: u32;
fn f#(i: u32) -> u32 { g# += buffer#.a[i]; return g# * c#[i & 1]; }
@compute @workgroup_size(64) fn plain#(@builtin(local_invocation_index) i: u32) { out[i] = f#(i); }
@compute @workgroup_size(o#) fn tuned#(@builtin(local_invocation_index) i: u32) { out[i] = f#(i) + derived#; }"""


def requests(scratch: Path, items: int) -> dict[str, Request]:
    """For the item in the middle, which a search from either end is slow to find."""
    path = scratch / f"module-{items}.wgsl"
    path.write_text(BUFFERS + each(items, ITEM))
    middle = ZERO + items // 2
    return {
        "without overrides": Request(Job.PIPELINE, path, f"plain{middle}"),
        "with overrides": Request(Job.PIPELINE, path, f"tuned{middle}", (f"o{middle}",)),
    }


def run(scratch: Path, rounds: int) -> None:
    small, large = requests(scratch, ITEMS), requests(scratch, ITEMS * GROWTH)
    with Timer(programs.woad_timer()) as timer:
        report.heading(f"Another pipeline: its time in a module {GROWTH} times as large")
        for name in small:
            turns = [(timer.time(small[name]), timer.time(large[name])) for _ in range(rounds * 3)]
            before, after = map(min, zip(*turns, strict=True))
            if before.size != after.size:
                raise Failure(f"the pipeline {name} grows from {before.size} to {after.size} words")
            note = f"{report.microseconds(after.nanoseconds)} against {report.microseconds(before.nanoseconds)}"
            report.figure(name, after.nanoseconds / before.nanoseconds, TARGET, note)
