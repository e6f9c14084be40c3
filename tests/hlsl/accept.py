#!/usr/bin/env python3
"""Has DXC compile and validate woad's HLSL for each entry point of a suite.

It takes the arguments of programs.py, whose folder must be in PYTHONPATH. `--data` may also name the execution suite.
"""

import json
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import suite
from compilers import Dxc, Refused, dxc_arguments

DOUBLES, INT64 = 0x1, 0x8000
# Valid WGSL that is past a limit of Direct3D, by DXC's message.
LIMITS = {
    "Shared Memory storage is": "more than 32 KiB of workgroup memory",
    "Thread Group Z size .* outside valid range": "a workgroup deeper than 64",
    "WaveSize arguments must be between 4 and 128": "a subgroup size that is not from 4 to 128",
}


class LeftOut(str):
    """The kind of a case that HLSL cannot express, in the place of a fault."""


def dxc_fault(dxc, code, *options):
    assert dxc_arguments(code), "no entry point"
    for arguments in dxc_arguments(code):
        try:
            dxil = dxc.compile(code, [*arguments, *options])
        except Refused as refusal:
            if "Resource handle should returned by createHandle" in str(refusal) and not options:
                return dxc_fault(dxc, code, "-O2") or LeftOut("DXC's optimiser makes invalid DXIL, but not with -O2")
            kind = next((kind for pattern, kind in LIMITS.items() if re.search(pattern, str(refusal))), None)
            return LeftOut(kind) if kind else f"{arguments[1]}: {str(refusal)[max(str(refusal).find('error'), 0) :]!r}"
        if dxil.features() & (DOUBLES if "uint64_t" in code else DOUBLES | INT64):
            return f"{arguments[1]}: a literal has made it need 64-bit types"
        if dxil.warnings:
            return f"{arguments[1]}: {dxil.warnings!r}"
    return None


def shader_fault(args, dxc, shader, folder):
    output = Path(folder, "shader.hlsl")
    options = suite.override_arguments(shader.get("overrides", {}))
    options += ["--entry", shader["entry"]] if "entry" in shader else []
    source = suite.write_source(shader, output.with_suffix(".wgsl"))
    done = suite.run([args.woad, "compile", source, "-o", str(output), "--diagnostics", "json", *options])
    if done.returncode == 0:
        return dxc_fault(dxc, output.read_text())
    errors = [item for item in map(json.loads, done.stdout.splitlines()) if item["severity"] == "error"]
    if errors and all(error["code"] == "unsupported-by-target" for error in errors):
        return LeftOut(re.sub(r"`\w+` and `\w+`|[bstu]\d+ of space \d+", "...", errors[0]["message"]))
    return f"exit status {done.returncode}: {done.stdout[:300]!r} {done.stderr[:300]!r}"


def run_batch(args, cases):
    dxc = Dxc()
    with tempfile.TemporaryDirectory() as folder:
        faults = []
        for case in cases:
            found = (shader_fault(args, dxc, case | shader, folder) for shader in case.get("shaders", [{}]))
            faults.append((case["id"], "accepted by DXC", next(filter(None, found), None)))
    dxc.close()
    return faults


def main():
    args = suite.options(__doc__, "programs.jsonl.xz").parse_args()
    cases = suite.load(args)
    with ThreadPoolExecutor(args.jobs) as pool:
        batches = pool.map(lambda first: run_batch(args, cases[first :: args.jobs]), range(args.jobs))
        rows = [row for batch in batches for row in batch]
    for kind, count in Counter(fault for *_, fault in rows if isinstance(fault, LeftOut)).items():
        print(f"{count} left out: {kind}")
    return suite.report(args, [row for row in rows if not isinstance(row[2], LeftOut)])


if __name__ == "__main__":
    sys.exit(main())
