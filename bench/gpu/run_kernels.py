#!/usr/bin/env python3
"""Times what the guards cost on a GPU, and checks each kernel's results. It needs only numpy and a Vulkan driver.

compile_kernels.py fills the folder. Any further KERNEL.VARIANT.spv in it is run and checked too. A wrong result
fails the run; a missed target does not.
"""

import statistics
from pathlib import Path

import numpy as np
from command import argument_parser, parse_arguments, print_row, report_faults
from runner import Outcome, measure_variants
from workloads import WORKLOADS

USUAL_VARIANTS = ["woad", "unguarded", "naga", "naga-unbounded"]
MOST_OF_NAGA = 1.0
MOST_OF_UNGUARDED = 1.03

# The outcome of each variant, for each kernel.
Results = dict[str, dict[str, Outcome]]


def run_kernel(folder: Path, kernel: str, small: bool, rounds: int) -> dict[str, Outcome]:
    workload = WORKLOADS[kernel](np.random.default_rng(1), small)
    return measure_variants(folder / "time-kernel", workload, folder / kernel, USUAL_VARIANTS, rounds)


def print_times(results: Results) -> None:
    rows = list(results.values())
    print_row("median ms", list(results))
    for variant in dict.fromkeys(variant for row in rows for variant in row):
        print_row(variant, [f"{row[variant].median:.3f}" if variant in row else "" for row in rows])
    print_row("widest quartile range", [f"{max(each.spread for each in row.values()):.2%}" for row in rows])


def print_ratios(results: Results) -> None:
    ratios = {
        other: [row["woad"].median / row[other].median for row in results.values()] for other in USUAL_VARIANTS[1:]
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
    parser = argument_parser(__doc__)
    parser.add_argument("--kernel", action="append", choices=list(WORKLOADS), help="only this one; may be repeated")
    args = parse_arguments(parser, "compile_kernels.py")

    results = {kernel: run_kernel(args.folder, kernel, args.small, args.rounds) for kernel in args.kernel or WORKLOADS}
    outcomes = {f"{kernel}.{variant}": row[variant] for kernel, row in results.items() for variant in row}
    print(next(iter(outcomes.values())).device)
    if not args.small:
        print_times(results)
        print()
        print_ratios(results)
    report_faults(outcomes)


if __name__ == "__main__":
    main()
