"""What a second thread gains the `woad` command on many files."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from cpu import processes, programs, report
from cpu.corpus import Shader
from cpu.meter import Failure

TARGET = report.Target(least=1.8)


def compiles_as_it_is(shader: Shader) -> bool:
    command: processes.Command = [programs.woad_command(), "compile", shader.path, "--format", "spirv"]
    return subprocess.run(command, capture_output=True).returncode == 0


def run(shaders: Sequence[Shader], scratch: Path, rounds: int) -> None:
    paths = [shader.path for shader in shaders if compiles_as_it_is(shader)]
    if not paths:
        raise Failure("there is no shader that woad compiles without override values")
    commands: dict[str, processes.Command] = {
        "compile": ["compile", "--format", "spirv", "--out-dir", scratch / "out"],
        "check": ["check"],
    }
    report.heading(f"Many files: the {len(paths)} that compile without override values, in one process")
    for name, arguments in commands.items():
        with_threads = [[programs.woad_command(), *arguments, "-j", threads, *paths] for threads in ("1", "2")]
        one, two = map(min, processes.in_turns(with_threads, rounds * 7))
        note = f"{two / 1e6:.1f} ms against {one / 1e6:.1f} ms"
        report.figure(f"{name}: speed of -j 2 over -j 1", one / two, TARGET, note)
