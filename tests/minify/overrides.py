#!/usr/bin/env python3
"""Fixes the overrides of the pipelines in validation.jsonl. The verdict and the SPIR-V must stay the same."""

import importlib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from suites import ask_tint

suite: Any = importlib.import_module("suite")


def judge(woad: str, case: dict[str, Any]) -> tuple[bytes | None, str | None]:
    """The module with its overrides fixed, and the fault."""

    def compile(source: bytes, *options: str) -> bytes | None:
        command = [woad, "compile", "-", "--entry", case["pipeline"]["entry"], *options]
        done = subprocess.run(command, input=source, capture_output=True)
        return None if done.returncode else done.stdout

    source = case["source"].encode()
    overrides = suite.override_arguments(case["pipeline"]["overrides"])
    fixed = compile(source, "-f", "wgsl", *overrides)
    words = fixed and compile(fixed, "-f", "spirv", "--strip")
    if (words is not None) != case["pipeline"]["valid"]:
        return fixed, "the verdict has changed"
    if words and words != compile(source, "-f", "spirv", "--strip", *overrides):
        return fixed, "the SPIR-V has changed"
    return fixed, None


def main() -> int:
    args = suite.options(__doc__, "validation.jsonl.xz").parse_args()
    cases = suite.load(args, lambda case: case["valid"] and case.get("pipeline", {}).get("overrides"))
    with ThreadPoolExecutor(args.jobs) as pool:
        results = list(pool.map(lambda case: judge(args.woad, case), cases))
    errors = ask_tint([(fixed or b"").decode() for fixed, _ in results])
    faults = [fault or (error and f"Tint: {error}") for (_, fault), error in zip(results, errors, strict=True)]
    return int(
        suite.report(args, [(case["id"], "overrides", fault) for case, fault in zip(cases, faults, strict=True)])
    )


if __name__ == "__main__":
    sys.exit(main())
