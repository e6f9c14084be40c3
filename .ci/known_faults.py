#!/usr/bin/env python3
"""Writes the shaders whose first line gives their output as a case file for the execution suite."""

import argparse
import json
import lzma
import re
import struct
from pathlib import Path


def case_for(name: str, source: str, values: list[int]) -> dict[str, object]:
    size = 4 * len(values)
    binding = {"group": 0, "binding": 0, "kind": "storage", "buffer": 0, "offset": 0, "size": size}
    return {
        "id": name,
        "source": source,
        "shaders": [{"stage": "compute", "entry": "main"}],
        "buffers": [{"size": size, "fill": 0xCD}],
        "steps": [{"compute": 0, "bindings": [binding], "dispatch": [1, 1, 1]}],
        "expect": [{"buffer": 0, "offset": 0, "bytes": struct.pack(f"<{len(values)}I", *values).hex()}],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    with lzma.open(args.output, "wt", encoding="utf-8") as cases:
        for path in sorted(args.folder.glob("*.wgsl")):
            source = path.read_text(encoding="utf-8")
            if match := re.match(r"// After one dispatch, out holds (\[.*\])", source):
                print(json.dumps(case_for(path.stem, source, json.loads(match[1]))), file=cases)


if __name__ == "__main__":
    main()
