#!/usr/bin/env python3
"""Minifies the valid modules of an outside suite. Each must keep its fingerprint, and its verdict from Tint."""

import importlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

VERDICTS = Path(__file__).resolve().parent.parent / "tint/verdicts.mjs"

suite: Any = importlib.import_module("suite")


def minify(compare: str, sources: list[str]) -> list[tuple[str, str]]:
    """Each result, with its fault or nothing."""
    given = "".join(source + "\0" for source in sources).encode()
    parts = subprocess.run([compare], input=given, stdout=subprocess.PIPE, check=True).stdout.decode().split("\0")
    return list(zip(parts[0:-1:2], parts[1::2], strict=True))


def ask_tint(sources: list[str]) -> list[str | None]:
    """The first error in each."""
    with tempfile.TemporaryDirectory() as folder:
        names = [str(number) for number in range(len(sources))]
        for name, source in zip(names, sources, strict=True):
            Path(folder, name).write_bytes(source.encode())
        verdicts = Path(folder, "verdicts")
        verdicts.touch()
        subprocess.run(["node", VERDICTS, verdicts, *names], cwd=folder, capture_output=True, check=True)
        return [json.loads(line)["error"] for line in verdicts.read_bytes().splitlines()]


def main() -> int:
    parser = suite.options(__doc__, "real.jsonl.xz")
    parser.add_argument("--compare", required=True, help="the program minify-compare")
    args = parser.parse_args()
    cases = suite.load(args, lambda case: case.get("valid", True))
    results = minify(args.compare, [case["source"] for case in cases])
    faults = [fault or None for _, fault in results]
    errors = ask_tint([text for text, _ in results])
    refused = [number for number, error in enumerate(errors) if error]
    already = 0
    for number, error in zip(refused, ask_tint([cases[number]["source"] for number in refused]), strict=True):
        already += error is not None
        faults[number] = faults[number] or (None if error else f"Tint: {errors[number]}")
    print(f"Tint takes {len(cases) - len(refused)} results, and refuses the sources of {already} of the others")
    rows = [(case["id"], args.data.name, fault) for case, fault in zip(cases, faults, strict=True)]
    return int(suite.report(args, rows))


if __name__ == "__main__":
    sys.exit(main())
