#!/usr/bin/env python3
"""Fills a folder with what run_kernels.py needs: time-kernel, and each variant of each kernel as KERNEL.VARIANT.spv.

This step needs CMake and Rust, and no GPU.
"""

import argparse
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = ROOT / "build/release"
NAGA_BUILD = ROOT / "build/naga"


def build(targets: list[str]) -> None:
    naga = ["--manifest-path=bench/naga/Cargo.toml", f"--target-dir={NAGA_BUILD}", "--bin=naga-compile"]
    for command in (
        ["cmake", "--preset", "release", "-DWOAD_BUILD_BENCHMARK=ON", "--log-level=WARNING"],
        ["cmake", "--build", "--preset", "release", "--target", *targets],
        ["cargo", "build", "--release", "--locked", *naga],
    ):
        subprocess.run(command, cwd=ROOT, check=True)


def compilers(woad: Path) -> dict[str, list[str | Path]]:
    naga = NAGA_BUILD / "release/naga-compile"
    return {
        "woad": [woad, "compile"],
        "unguarded": [woad, "compile", "--disable-robustness", "--disable-workgroup-init"],
        "naga": [naga],
        "naga-unbounded": [naga, "--no-loop-bounding"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--woad", type=Path, help="a compiler to use instead of building this one")
    args = parser.parse_args()

    build(["time-kernel"] if args.woad else ["time-kernel", "woad-tool"])
    args.folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(BUILD / "time-kernel", args.folder)
    for kernel in sorted(HERE.glob("kernels/*.wgsl")):
        for variant, command in compilers((args.woad or BUILD / "woad").absolute()).items():
            subprocess.run([*command, kernel, "-o", args.folder / f"{kernel.stem}.{variant}.spv"], check=True)


if __name__ == "__main__":
    main()
