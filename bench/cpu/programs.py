"""Builds the programs that are measured, each when a part first asks for it."""

import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASE = ROOT / "build/release"
NAGA = ROOT / "bench/naga"
WESL = ROOT / "bench/wesl"


def _run(*command: str) -> None:
    subprocess.run(command, cwd=ROOT, check=True, stdout=sys.stderr)


@cache
def _build_release() -> None:
    _run("cmake", "--preset", "release", "-DWOAD_BUILD_BENCHMARK=ON", "--log-level=WARNING")
    _run("cmake", "--build", "--preset", "release")


def _release(name: str) -> Path:
    _build_release()
    return RELEASE / name


def woad_command() -> Path:
    return _release("woad")


def woad_timer() -> Path:
    return _release("time-woad")


def heap_peak_library() -> Path:
    return _release("libheap-peak.so")


@cache
def naga_timer() -> Path:
    _run("cargo", "build", "--release", "--locked", f"--manifest-path={NAGA}/Cargo.toml", "--target-dir=build/naga")
    return ROOT / "build/naga/release/time-naga"


@cache
def wesl_timer() -> Path:
    """The crate asks for a newer Rust than it needs."""
    manifest = f"--manifest-path={WESL}/Cargo.toml"
    _run("cargo", "build", "--release", "--locked", "--ignore-rust-version", manifest, "--target-dir=build/wesl")
    return ROOT / "build/wesl/release/time-wesl"


def naga_command() -> Path:
    """The newest naga-cli at the time of the first call, which takes minutes."""
    program = ROOT / "build/naga-cli/bin/naga"
    if not program.exists():
        _run("cargo", "install", "--locked", "--root=build/naga-cli", "naga-cli")
    return program


def naga_version() -> str:
    return locked_version(NAGA, "naga")


def locked_version(folder: Path, crate: str) -> str:
    packages = tomllib.loads((folder / "Cargo.lock").read_text())["package"]
    return str(next(package["version"] for package in packages if package["name"] == crate))
