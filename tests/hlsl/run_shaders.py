#!/usr/bin/env python3
"""Writes the shaders in tests/run/shaders as a case file for the execution suite. run/script.hpp has their form."""

import json
import lzma
import re
import struct
import sys
from collections import defaultdict
from pathlib import Path

from vulkan import IMMEDIATE_GROUP

SHADERS = Path(__file__).resolve().parent.parent / "run/shaders"


def hexadecimal(word):
    word, _, count = word.partition("*")
    if word in ("_", "_h"):
        value = b"\xcd" * (4 if word == "_" else 2)
    elif word[-1] in "fh" and not word.startswith("0x"):
        value = struct.pack("<f" if word[-1] == "f" else "<e", float(word[:-1]))
    else:
        value = struct.pack("<I", int(word, 0) % 2**32)
    return value.hex() * int(count or "1", 0)


def bind(case, kind, group, binding, data):
    """Gives what names the resource in a check."""
    size = len(data) // 2
    if kind == "texture":
        shape = {"format": "r32uint", "dimension": "2d", "size": [size // 4, 1, 1], "levels": 1, "samples": 1}
        resource = {"texture": len(case["textures"])}
        case["textures"].append(shape | {"usage": ["storage-texture"], "data": data})
        view = {"kind": "storage-texture", "view": "2d", "levels": [0, 1], "layers": [0, 1]}
    else:
        resource = {"buffer": len(case["buffers"])}
        case["buffers"].append({"size": size, "data": data})
        view = {"kind": kind, "offset": 0, "size": size}
    case["steps"][0]["bindings"].append({"group": group, "binding": binding} | resource | view)
    return resource


def case_for(path):
    source = path.read_text()
    shader = {"stage": "compute", "entry": re.search(r"@compute.*?fn (\w+)", source, re.S)[1], "overrides": {}}
    step = {"compute": 0, "bindings": [], "dispatch": [1, 1, 1]}
    initial, expected = defaultdict(str), defaultdict(str)
    pattern = r"// *(?:(storage|uniform|texture|override) (\w+):|(immediate:|workgroups:|->))(.*)"
    for kind, name, keyword, words in re.findall(pattern, source):
        if kind == "override":
            shader["overrides"][name] = float(words)
        elif keyword == "workgroups:":
            step["dispatch"] = [int(word) for word in words.split()]
        elif keyword == "immediate:":
            initial["uniform", IMMEDIATE_GROUP, 0] += "".join(map(hexadecimal, words.split()))
        else:
            if kind:
                last = (kind, 0, int(name))
            (initial if kind else expected)[last] += "".join(map(hexadecimal, words.split()))
    case = {"id": path.stem, "source": source, "shaders": [shader], "steps": [step]}
    case |= {"buffers": [], "textures": [], "expect": []}
    for key, data in initial.items():
        after = expected[key] or data
        resource = bind(case, *key, data or "cd" * (len(after) // 2))
        case["expect"].append(resource | {"offset": 0, "bytes": after})
    return case


if __name__ == "__main__":
    with lzma.open(sys.argv[1], "wt") as cases:
        cases.writelines(json.dumps(case_for(path)) + "\n" for path in sorted(SHADERS.glob("*.wgsl")))
