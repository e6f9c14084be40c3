#!/usr/bin/env python3
"""Each word in glslang's library that WGSL allows as a name must work as one, be it a keyword, macro or builtin."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from glslang import Glslang, Refused

BATCH = 500
OWN_WORDS = {"u32", "entry", "sum", "private", "storage", "read_write"}
# The declaration of a name in each role, and a `u32` expression that uses it.
ROLES = {
    "variable": ("var<private> {0}: u32;", "{0}"),
    "function": ("fn {0}() -> u32 {{ return sum; }}", "{0}()"),
    "struct": ("struct {0} {{ sum: u32 }} var<private> of_{1}: {0};", "of_{1}.sum"),
    "member": ("struct In{1} {{ {0}: u32 }} var<private> of_{1}: In{1};", "of_{1}.{0}"),
}


def run(woad: str, arguments: list[str], source: str) -> list[dict[str, object]]:
    done = subprocess.run([woad, *arguments, "--diagnostics", "json", "-"], input=source.encode(), capture_output=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def allowed(woad: str, words: list[str]) -> list[str]:
    if not run(woad, ["check"], "".join(f"const {word} = 0;\n" for word in words)):
        return words
    half = len(words) // 2
    return allowed(woad, words[:half]) + allowed(woad, words[half:]) if half else []


def shader(names: list[str], declaration: str, use: str) -> str:
    declarations = "\n".join(declaration.format(name, i) for i, name in enumerate(names))
    uses = "\n".join(f"sum += {use.format(name, i)};" for i, name in enumerate(names))
    return f"""{declarations}
        @group(0) @binding(0) var<storage, read_write> sum: u32;
        @compute @workgroup_size(1) fn entry() {{ {uses} }}"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--woad", default="woad")
    woad = parser.parse_args().woad
    glslang = Glslang()
    found = re.findall(rb"(?<![\w.])(?!_Z)[A-Za-z_]\w{1,60}(?=[\0( ])", glslang.path.read_bytes())
    words = sorted({word.decode() for word in found} - OWN_WORDS)
    names = failures = 0
    with tempfile.NamedTemporaryFile(suffix=".glsl") as output:
        for start in range(0, len(words), BATCH):
            batch = allowed(woad, words[start : start + BATCH])
            names += len(batch)
            for role, forms in ROLES.items():
                for version in ["310es", "460", "vulkan"]:
                    arguments = ["compile", "--glsl-version", version, "-o", output.name]
                    try:
                        if errors := run(woad, arguments, shader(batch, *forms)):
                            raise Refused(errors[0]["message"])
                        glslang.compile(Path(output.name).read_bytes(), "compute", version == "vulkan")
                    except Refused as error:
                        failures += 1
                        print(f"FAIL from {batch[0]} on, as a {role}, in {version}: {str(error)[:200]!r}")
    print(f"{names} names, {failures} failures")
    return 1 if failures or not names else 0


if __name__ == "__main__":
    sys.exit(main())
