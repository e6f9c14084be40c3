#!/usr/bin/env python3
"""Has glslang check the GLSL of each entry point in an outside suite, and counts by kind what a version cannot express.

SPIR-V from GLSL for Vulkan must also be valid.
"""

import importlib
import json
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from glslang import Glslang, Refused

BATCH = 100
UNKNOWN_TO_GLSLANG = "GL_EXT_clip_cull_distance"  # draw_test.cpp runs it on Mesa.

suite: Any = importlib.import_module("suite")
glslang = Glslang()


class Verdict(NamedTuple):
    name: str
    version: str
    fault: str | None = None
    left_out: str | None = None  # Why.


def check(verdict: Verdict, text: Path, stage: str, errors: list[dict[str, Any]]) -> Verdict:
    if errors and all(error["code"] == "unsupported-by-target" for error in errors):
        return verdict._replace(left_out=errors[0]["message"])
    if errors or not text.exists():
        return verdict._replace(fault=errors[0]["message"] if errors else "woad gave neither code nor an error")
    code = text.read_bytes()
    if UNKNOWN_TO_GLSLANG.encode() in code:
        return verdict._replace(left_out=f"glslang does not know {UNKNOWN_TO_GLSLANG}")
    try:
        if words := glslang.compile(code, stage, verdict.version == "vulkan"):
            text.with_suffix(".spv").write_bytes(words)
    except Refused as error:
        return verdict._replace(fault=repr(str(error)[:300]))
    return verdict


def validator_fault(path: Path) -> str | None:
    done = suite.run(["spirv-val", "--target-env", "vulkan1.1", str(path)])
    return f"spirv-val: {done.stderr[:300]!r}" if done.returncode else None


def run_batch(woad: str, version: str, entry: str, cases: list[dict[str, Any]]) -> list[Verdict]:
    """The cases have this entry point and the same overrides, so one process compiles them all."""
    with tempfile.TemporaryDirectory() as folder:
        sources = [suite.write_source(case, Path(folder, f"{i}.wgsl")) for i, case in enumerate(cases)]
        options = ["--format", "glsl", "--glsl-version", version, "--entry", entry, "--diagnostics", "json"]
        overrides = suite.override_arguments(cases[0].get("overrides", {}))
        done = suite.run([woad, "compile", *sources, "--out-dir", folder, *options, *overrides])
        errors = [found for found in map(json.loads, done.stdout.splitlines()) if found["severity"] == "error"]
        verdicts = []
        for case, source in zip(cases, sources, strict=True):
            stage = next(fact.split()[1] for fact in case["facts"][entry] if fact.startswith("stage "))
            own = [error for error in errors if error["file"] == source]
            verdict = Verdict(f"{case['id']} {entry} {version}", version)
            verdicts.append(check(verdict, Path(source).with_suffix(".glsl"), stage, own))
        modules = [Path(source).with_suffix(".spv") for source in sources]
        if not any(map(Path.exists, modules)) or not validator_fault(Path(folder)):
            return verdicts
        return [
            v._replace(fault=validator_fault(m)) if m.exists() else v for v, m in zip(verdicts, modules, strict=True)
        ]


def batches(cases: list[dict[str, Any]]) -> list[tuple[str, list[dict[str, Any]]]]:
    groups = defaultdict(list)
    for case in cases:
        for entry in case["facts"]:
            groups[entry, json.dumps(case.get("overrides", {}))].append(case)
    return [(entry, group[i : i + BATCH]) for (entry, _), group in groups.items() for i in range(0, len(group), BATCH)]


def main() -> int:
    parser = suite.options(__doc__, "programs.jsonl.xz")
    parser.add_argument("--versions", nargs="+", default=["310es", "460", "vulkan"])
    parser.add_argument("--extras", action="store_true", help="the cases of the features outside the specification")
    args = parser.parse_args()
    cases = suite.load(args, lambda case: ("needs" in case) == args.extras)
    jobs = [(version, *batch) for batch in batches(cases) for version in args.versions]
    with ThreadPoolExecutor(args.jobs) as pool:
        verdicts = [verdict for batch in pool.map(lambda job: run_batch(args.woad, *job), jobs) for verdict in batch]
    for (version, why), count in sorted(Counter((v.version, v.left_out) for v in verdicts if v.left_out).items()):
        print(f"{count:>7} in {version}: {why}")
    return int(suite.report(args, [(v.name, v.version, v.fault) for v in verdicts if not v.left_out]))


if __name__ == "__main__":
    sys.exit(main())
