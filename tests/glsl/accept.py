#!/usr/bin/env python3
"""Has glslang check the GLSL of each entry point in an outside suite, and counts by kind what a version cannot express.

SPIR-V from GLSL for Vulkan must also be valid.
"""

import importlib
import json
import sys
import tempfile
from argparse import Namespace
from collections import Counter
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
    unsupported: str | None = None
    spirv: Path | None = None


def judge(args: Namespace, case: dict[str, Any], source: Path, entry: str, version: str) -> Verdict:
    verdict = Verdict(f"{case['id']} {entry} {version}", version)
    text = source.with_suffix(".glsl")
    options = ["--entry", entry, "--glsl-version", version, *suite.override_arguments(case.get("overrides", {}))]
    done = suite.run([args.woad, "compile", str(source), "-o", str(text), "--diagnostics", "json", *options])
    if done.returncode:
        errors = [found for found in map(json.loads, done.stdout.splitlines()) if found["severity"] == "error"]
        if errors and all(error["code"] == "unsupported-by-target" for error in errors):
            return verdict._replace(unsupported=errors[0]["message"])
        return verdict._replace(fault=f"exit status {done.returncode}: {done.stdout[:200]}{done.stderr[:200]}")
    if UNKNOWN_TO_GLSLANG in text.read_text():
        return verdict._replace(unsupported=f"glslang does not know {UNKNOWN_TO_GLSLANG}")
    stage = next(fact.split()[1] for fact in case["facts"][entry] if fact.startswith("stage "))
    try:
        words = glslang.compile(text.read_bytes(), stage, version == "vulkan")
    except Refused as error:
        return verdict._replace(fault=repr(str(error)[:300]))
    if not words:
        return verdict
    spirv = source.with_suffix(f".{list(case['facts']).index(entry)}.spv")
    spirv.write_bytes(words)
    return verdict._replace(spirv=spirv)


def validator_fault(path: Path) -> str | None:
    done = suite.run(["spirv-val", "--target-env", "vulkan1.1", str(path)])
    return f"spirv-val: {done.stderr[:300]!r}" if done.returncode else None


def run_batch(args: Namespace, cases: list[dict[str, Any]]) -> list[Verdict]:
    verdicts = []
    with tempfile.TemporaryDirectory() as folder:
        for number, case in enumerate(cases):
            source = Path(suite.write_source(case, Path(folder, f"{number}.wgsl")))
            verdicts += [judge(args, case, source, entry, v) for entry in case["facts"] for v in args.versions]
        if not any(verdict.spirv for verdict in verdicts) or not validator_fault(Path(folder)):
            return verdicts
        return [v._replace(fault=validator_fault(v.spirv)) if v.spirv else v for v in verdicts]


def main() -> int:
    parser = suite.options(__doc__, "programs.jsonl.xz")
    parser.add_argument("--versions", nargs="+", default=["310es", "460", "vulkan"])
    parser.add_argument("--extras", action="store_true", help="the cases of the features outside the specification")
    args = parser.parse_args()
    cases = suite.load(args, lambda case: ("needs" in case) == args.extras)
    batches = [cases[i : i + BATCH] for i in range(0, len(cases), BATCH)]
    with ThreadPoolExecutor(args.jobs) as pool:
        verdicts = [verdict for batch in pool.map(lambda batch: run_batch(args, batch), batches) for verdict in batch]
    for (version, kind), count in sorted(Counter((v.version, v.unsupported) for v in verdicts if v.unsupported).items()):
        print(f"{count:>7} in {version}: {kind}")
    return int(suite.report(args, [(v.name, v.version, v.fault) for v in verdicts if not v.unsupported]))


if __name__ == "__main__":
    sys.exit(main())
