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
UNGUARDED = ["--disable-robustness", "--disable-workgroup-init"]


def prepare(folder: Path, woad: Path | None) -> Path:
    """Puts time-kernel in the folder. Returns the compiler, which is built too unless one is given."""
    targets = ["time-kernel"] if woad else ["time-kernel", "woad-tool"]
    for command in (
        ["cmake", "--preset", "release", "-DWOAD_BUILD_BENCHMARK=ON", "--log-level=WARNING"],
        ["cmake", "--build", "--preset", "release", "--target", *targets],
    ):
        subprocess.run(command, cwd=ROOT, check=True)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(BUILD / "time-kernel", folder)
    return (woad or BUILD / "woad").absolute()


def build_naga() -> None:
    naga = ["--manifest-path=bench/naga/Cargo.toml", f"--target-dir={NAGA_BUILD}", "--bin=naga-compile"]
    subprocess.run(["cargo", "build", "--release", "--locked", *naga], cwd=ROOT, check=True)


def compilers(woad: Path) -> dict[str, list[str | Path]]:
    naga = NAGA_BUILD / "release/naga-compile"
    return {
        "woad": [woad, "compile"],
        "unguarded": [woad, "compile", *UNGUARDED],
        "naga": [naga],
        "naga-unbounded": [naga, "--no-loop-bounding"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--woad", type=Path, help="a compiler to use instead of building this one")
    args = parser.parse_args()

    woad = prepare(args.folder, args.woad)
    build_naga()
    for kernel in sorted(HERE.glob("kernels/*.wgsl")):
        for variant, command in compilers(woad).items():
            subprocess.run([*command, kernel, "-o", args.folder / f"{kernel.stem}.{variant}.spv"], check=True)


if __name__ == "__main__":
    main()
