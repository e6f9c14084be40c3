#!/usr/bin/env python3
"""The outside suite execution.py, with its options, through GLSL for Vulkan and one glslang that stays loaded."""

import importlib
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from glslang import Glslang, Refused

COMPILE = "{woad} compile {source} --format glsl --glsl-version vulkan -o {output} --entry {entry} {overrides}"

execution: Any = importlib.import_module("execution")
translate = execution.compile_fault
glslang = Glslang()


def compile_fault(args: Namespace, case: dict[str, Any], shader: dict[str, Any], output: Path) -> str | None:
    text = output.with_suffix(".glsl")
    if fault := translate(args, case, shader, text):
        return str(fault)
    try:
        output.write_bytes(glslang.compile(text.read_bytes(), shader["stage"], is_vulkan=True))
    except Refused as error:
        return f"glslang: {str(error)[:300]!r}"
    return None


if __name__ == "__main__":
    execution.COMPILE = COMPILE
    execution.compile_fault = compile_fault
    sys.exit(execution.main())
