"""What run_kernels.py and run_products.py share: their arguments, and the form of their reports."""

import argparse
import sys
from pathlib import Path

from runner import Outcome


def argument_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=100, help="timed runs of each variant (default: 100)")
    parser.add_argument("--small", action="store_true", help="only check the results, at sizes that suit lavapipe")
    return parser


def parse_arguments(parser: argparse.ArgumentParser, first_step: str) -> argparse.Namespace:
    args = parser.parse_args()
    if not (args.folder / "time-kernel").exists():
        parser.error(f"run {first_step} on {args.folder} first")
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    args.folder, args.rounds = args.folder.absolute(), 1 if args.small else args.rounds
    return args


def print_row(label: str, cells: list[str]) -> None:
    print(f"{label:24}" + "".join(f"{cell:>13}" for cell in cells))


def report_faults(outcomes: dict[str, Outcome]) -> None:
    if faults := [f"{name}: {outcome.fault}" for name, outcome in outcomes.items() if outcome.fault]:
        sys.exit("\n".join(faults))
    print(f"all {len(outcomes)} results are right")
