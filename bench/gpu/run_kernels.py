#!/usr/bin/env python3
"""Times what the guards cost on a GPU, and checks each kernel's results. It needs only numpy and a Vulkan driver.

compile_kernels.py fills the folder. Any further KERNEL.VARIANT.spv in it is run and checked too. A wrong result
fails the run; a missed target does not.
"""

import argparse
import statistics
import sys
from pathlib import Path

import numpy as np
from runner import Outcome, measure
from workloads import WORKLOADS

USUAL_VARIANTS = ["woad", "unguarded", "naga", "naga-unbounded"]
MOST_OF_NAGA = 1.0
MOST_OF_UNGUARDED = 1.03

# The outcome of each variant, for each kernel.
Results = dict[str, dict[str, Outcome]]


def run_kernel(folder: Path, kernel: str, small: bool, rounds: int) -> dict[str, Outcome]:
    found = {path.stem.removeprefix(f"{kernel}.") for path in folder.glob(f"{kernel}.*.spv")}
    variants = USUAL_VARIANTS + sorted(found.difference(USUAL_VARIANTS))
    modules = [folder / f"{kernel}.{variant}.spv" for variant in variants]
    workload = WORKLOADS[kernel](np.random.default_rng(1), small)
    return dict(zip(variants, measure(folder / "time-kernel", workload, modules, rounds), strict=True))


def median(outcome: Outcome) -> float:
    return float(np.median(outcome.milliseconds))


def spread(outcome: Outcome) -> float:
    low, high = np.percentile(outcome.milliseconds, [25, 75])
    return float(high - low) / median(outcome)


def print_row(label: str, cells: list[str]) -> None:
    print(f"{label:24}" + "".join(f"{cell:>13}" for cell in cells))


def print_times(results: Results) -> None:
    rows = list(results.values())
    print_row("median ms", list(results))
    for variant in dict.fromkeys(variant for row in rows for variant in row):
        print_row(variant, [f"{median(row[variant]):.3f}" if variant in row else "" for row in rows])
    print_row("widest quartile range", [f"{max(map(spread, row.values())):.2%}" for row in rows])


def print_ratios(results: Results) -> None:
    ratios = {
        other: [median(row["woad"]) / median(row[other]) for row in results.values()] for other in USUAL_VARIANTS[1:]
    }
    for other, values in ratios.items():
        print_row(f"woad / {other}", [f"{ratio:.3f}" for ratio in values])
    print()
    for label, ratio, most in (
        ("woad / naga, on the worst kernel", max(ratios["naga"]), MOST_OF_NAGA),
        ("woad / unguarded, geometric mean", statistics.geometric_mean(ratios["unguarded"]), MOST_OF_UNGUARDED),
    ):
        print(f"{label}: {ratio:.3f} (target: at most {most:.2f}, {'met' if ratio <= most else 'missed'})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kernel", action="append", choices=list(WORKLOADS), help="only this one; may be repeated")
    parser.add_argument("--rounds", type=int, default=100, help="timed runs of each variant (default: 100)")
    parser.add_argument("--small", action="store_true", help="only check the results, at sizes that suit lavapipe")
    args = parser.parse_args()
    if not (args.folder / "time-kernel").exists():
        parser.error(f"run compile_kernels.py on {args.folder} first")
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")

    folder, rounds = args.folder.absolute(), 1 if args.small else args.rounds
    results = {kernel: run_kernel(folder, kernel, args.small, rounds) for kernel in args.kernel or WORKLOADS}
    outcomes = {f"{kernel}.{variant}": row[variant] for kernel, row in results.items() for variant in row}
    print(next(iter(outcomes.values())).device)
    if not args.small:
        print_times(results)
        print()
        print_ratios(results)
    if faults := [f"{name}: {outcome.fault}" for name, outcome in outcomes.items() if outcome.fault]:
        sys.exit("\n".join(faults))
    print(f"all {len(outcomes)} results are right")


if __name__ == "__main__":
    main()
