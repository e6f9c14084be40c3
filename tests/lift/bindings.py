#!/usr/bin/env python3
"""Checks that each binding in lifting.py's binaries keeps its set, its number and its kind in woad's reflection."""

import base64
import json
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import spirv_facts as spirv
import suite

BUFFER_BLOCK, TYPE_SAMPLED_IMAGE, UNIFORM_CONSTANT, SUBPASS_DATA = 3, 27, 0, 6
KINDS = ("uniform-buffer", "storage-buffer", "storage-texture", "texture", "sampler")
USES = (spirv.LOAD, spirv.STORE, *spirv.ACCESS_CHAINS)
Place = tuple[int, int, str]


def kinds(module: spirv.Module, storage: int, pointee: int) -> list[str]:
    op, operands = module.types.get(pointee, (0, []))
    if storage != UNIFORM_CONSTANT:
        is_uniform = storage == spirv.UNIFORM and BUFFER_BLOCK not in module.decorations[pointee]
        return ["uniform-buffer" if is_uniform else "storage-buffer"]
    if op == TYPE_SAMPLED_IMAGE:
        return ["texture", "sampler"]
    if op == spirv.TYPE_IMAGE:
        return ["storage-texture" if operands[5] == 2 and operands[1] != SUBPASS_DATA else "texture"]
    return ["sampler"]


def declared(module: spirv.Module) -> dict[int, set[Place]]:
    """For each variable that has a binding."""
    found = {}
    for variable, (storage, pointee) in module.variables.items():
        marks = module.decorations[variable]
        if spirv.BINDING in marks:
            [group], [binding] = marks.get(spirv.DESCRIPTOR_SET, [0]), marks[spirv.BINDING]
            found[variable] = {(group, binding, kind) for kind in kinds(module, storage, pointee)}
    return found


def check(woad: str, case: suite.Case) -> str | None:
    binary = base64.b64decode(case["spirv"])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "in.spv")
        path.write_bytes(binary)
        done = suite.run([woad, "reflect", str(path)])
    # lifting.py judges refusals. Variables that alias cannot all stay, and woad has said which moved.
    if done.returncode != 0 or "has moved to binding" in done.stderr:
        return None
    found = set()
    for item in json.loads(done.stdout)["bindings"]:
        slot = item.get("split_from", item)
        kind = next(kind for kind in KINDS if item["kind"].endswith(kind))
        found.add((slot["group"], slot["binding"], kind))
    module = spirv.Module(binary)
    variables = declared(module)
    pointers = {args[0 if op == spirv.STORE else 2] for op, args in module.instructions if op in USES}
    used = {place for variable, places in variables.items() if variable in pointers for place in places}
    strays = found - {place for places in variables.values() for place in places}
    return f"lacks {used - found}, and has {strays}" if used - found or strays else None


def main() -> int:
    args = suite.options(__doc__, "lifting.jsonl.xz").parse_args()
    cases = suite.load(args)
    with ThreadPoolExecutor(args.jobs) as pool:
        faults = list(pool.map(lambda case: check(args.woad, case), cases))
    rows = [(case["id"], case["id"].split("/")[0], fault) for case, fault in zip(cases, faults, strict=True)]
    return int(suite.report(args, rows))


if __name__ == "__main__":
    sys.exit(main())
