#!/usr/bin/env python3
"""Fills a folder with what run_products.py needs: time-kernel, and each matrix product as KERNEL.VARIANT.spv.

Those in its folder `small` have lavapipe's matrices. This step needs CMake and glslang 13 or later, and no GPU.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from compile_kernels import HERE, ROOT, UNGUARDED, prepare
from matrices import LAVAPIPE, NVIDIA, PATCH, Matrices

TWINS = {
    "staged": (ROOT / "examples/matmul.wgsl", HERE / "products/staged.comp"),
    "direct": (HERE / "products/direct.wgsl", HERE / "products/direct.comp"),
}
PLAIN = HERE / "kernels/matmul.wgsl"
PLAIN_IN_F16 = {
    "struct Shape": "enable f16;\nstruct Shape",
    "a: array<f32>": "a: array<f16>",
    "b: array<f32>": "b: array<f16>",
    "array<f32, TILE>": "array<f16, TILE>",
    "-> f32": "-> f16",
    "a_tile[local.y][i] * b_tile[i][local.x]": "f32(a_tile[local.y][i]) * f32(b_tile[i][local.x])",
}


def constants(matrices: Matrices) -> list[str]:
    """As they are spelled in both languages."""
    patch = PATCH[matrices]
    return [f"SIDE = {matrices.side}u;", f"SUBGROUP_SIZE = {matrices.subgroup_size}u;", f"({patch}, {patch});"]


def edited(path: Path, edits: dict[str, str]) -> bytes:
    source = path.read_text()
    for old, new in edits.items():
        if old not in source:
            sys.exit(f"{path} no longer has `{old}`")
        source = source.replace(old, new)
    return source.encode()


def compile_all(woad: Path, folder: Path, matrices: Matrices) -> None:
    def write(name: str, command: list[str | Path], source: bytes) -> None:
        subprocess.run([*command, "-o", folder / f"{name}.spv"], input=source, check=True)

    guarded: list[str | Path] = [woad, "compile", "-"]
    glslang: list[str | Path] = ["glslang", "--quiet", "--target-env", "vulkan1.1", "--stdin", "-S", "comp"]
    sizes = dict(zip(constants(NVIDIA), constants(matrices), strict=True))
    folder.mkdir(exist_ok=True)
    for kernel, (wgsl, glsl) in TWINS.items():
        write(f"{kernel}.woad", guarded, edited(wgsl, sizes))
        write(f"{kernel}.unguarded", [*guarded, *UNGUARDED], edited(wgsl, sizes))
        write(f"{kernel}.glsl", glslang, edited(glsl, sizes))
    write("plain-f32.woad", guarded, PLAIN.read_bytes())
    write("plain-f16.woad", guarded, edited(PLAIN, PLAIN_IN_F16))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--woad", type=Path, help="a compiler to use instead of building this one")
    args = parser.parse_args()
    if not shutil.which("glslang"):
        parser.error("glslang is not on the PATH")

    woad = prepare(args.folder, args.woad)
    compile_all(woad, args.folder, NVIDIA)
    compile_all(woad, args.folder / "small", LAVAPIPE)


if __name__ == "__main__":
    main()
