"""Times and checks the variants of one kernel, through time-kernel.

That program reads a line of JSON, the job, and then the bytes of each binding that has no `fill`. It runs the modules
whose indices are in `schedule`, and writes a line of JSON with the device's name and each run's nanoseconds. Then it
runs each module once more, and writes the bytes of the last binding.
"""

import contextlib
import json
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from workload import Array, Workload


@dataclass(frozen=True)
class Outcome:
    device: str
    milliseconds: Array  # One for each round.
    fault: str | None

    @property
    def median(self) -> float:
        return float(np.median(self.milliseconds))

    @property
    def spread(self) -> float:
        """The range between the quartiles, over the median."""
        low, high = np.percentile(self.milliseconds, [25, 75])
        return float(high - low) / self.median


def warm_up_rounds(rounds: int) -> int:
    return rounds // 4


def describe(workload: Workload, modules: list[Path], schedule: Array) -> bytes:
    bindings = [
        {"uniform": True, "size": len(workload.uniform)},
        *({"uniform": False, "size": array.nbytes} for array in workload.inputs),
        *({"uniform": False, "size": out.size, "fill": out.fill} for out in (*workload.scratch, workload.result)),
    ]
    job = {
        "modules": [str(module) for module in modules],
        "bindings": bindings,
        "dispatches": [asdict(dispatch) for dispatch in workload.dispatches],
        "matrices": asdict(workload.matrices) if workload.matrices else None,
        "schedule": schedule.ravel().tolist(),
    }
    return json.dumps(job).encode() + b"\n"


def measure(program: Path, workload: Workload, modules: list[Path], rounds: int) -> list[Outcome]:
    """Each round runs every module once, in a new order, so that drift and neighbours affect all alike."""
    warm_up = warm_up_rounds(rounds)
    schedule = np.random.default_rng(0).permuted(np.tile(range(len(modules)), (warm_up + rounds, 1)), axis=1)
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        with contextlib.suppress(BrokenPipeError), process.stdin:
            process.stdin.write(describe(workload, modules, schedule) + workload.uniform)
            process.stdin.writelines(array.data for array in workload.inputs)
        line, faults = process.stdout.readline(), []
        while len(data := process.stdout.read(workload.result.size)) == workload.result.size:
            result = np.frombuffer(data, workload.result.dtype).reshape(workload.result.shape)
            faults.append(workload.reference.fault(result))
    if process.returncode:
        sys.exit(f"{program} ended with status {process.returncode} on {modules[0].name} and its variants")

    answer = json.loads(line)
    milliseconds = np.reshape(answer["nanoseconds"], schedule.shape) / 1e6
    return [
        Outcome(answer["device"], milliseconds[schedule == index][warm_up:], fault)
        for index, fault in zip(range(len(modules)), faults, strict=True)
    ]


def measure_variants(
    program: Path, workload: Workload, kernel: Path, usual: list[str], rounds: int
) -> dict[str, Outcome]:
    """Measures each KERNEL.VARIANT.spv: the usual variants, which must be there, and then any others."""
    found = {path.stem.removeprefix(f"{kernel.name}.") for path in kernel.parent.glob(f"{kernel.name}.*.spv")}
    variants = usual + sorted(found.difference(usual))
    modules = [Path(f"{kernel}.{variant}.spv") for variant in variants]
    return dict(zip(variants, measure(program, workload, modules, rounds), strict=True))
