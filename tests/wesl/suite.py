"""Runs WESL's shared test cases at the link stage. Usage: suite.py WOAD FOLDER"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from equivalence import is_equivalent

Case = dict[str, Any]


def link(woad: str, sources: dict[str, str], root: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in sources.items():
            (Path(folder) / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(folder) / name).write_text(text, encoding="utf-8")
        command = [woad, "compile", root, "--root", ".", "--input-format", "wesl", "--link-only"]
        return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=60)


def fault_of_output(woad: str, case: Case) -> str | None:
    done = link(woad, case["weslSrc"], "main.wgsl")
    expected = case["underscoreWgsl" if "underscoreWgsl" in case else "expectedWgsl"]
    if done.returncode == 0 and is_equivalent(expected, done.stdout):
        return None
    return f"{case['name']}\nexpected: {expected}\ngot: {done.stdout}{done.stderr}"


def fault_of_syntax(woad: str, case: Case) -> str | None:
    """No import is used, so only its syntax can be wrong. The root lies deep enough for each `super`."""
    done = link(woad, {"a/b/main.wesl": case["src"]}, "a/b/main.wesl")
    return None if done.returncode == int(case.get("fails", False)) else f"{case['src']}\n{done.stderr or 'accepted'}"


def check_the_comparison() -> None:
    expected = "fn main() { package_f(); let g = package_g; } fn package_f() {} const package_g = 1;"
    assert is_equivalent(expected, "const g = 1; fn f() {} fn main() { f(); let h = g; }")
    for wrong in (
        "const g = 1; fn f() {} fn other() { f(); let h = g; }",
        "const g = 1; fn f() {} fn main() { g(); let h = f; }",
        "const g = 2; fn f() {} fn main() { f(); let h = g; }",
        "const f = 1; fn f() {} fn main() { f(); let h = f; }",
        "const g = 1; fn f() {} fn main() { f(); let h = g; } fn more() {}",
        "const g = 1; fn main() { f(); let h = g; }",
    ):
        assert not is_equivalent(expected, wrong), wrong
    assert not is_equivalent(
        "fn f(a: u32) { _ = package_a; } const package_a = 1;", "fn f(a: u32) { _ = a; } const a = 1;"
    )


def main(woad: str, folder: str) -> int:
    check_the_comparison()
    kinds: dict[str, Callable[[str, Case], str | None]] = {
        "importCases.json": fault_of_output,
        "conditionalTranslationCases.json": fault_of_output,
        "importSyntaxCases.json": fault_of_syntax,
    }
    status = 0
    for name, fault_of in kinds.items():
        cases = json.loads((Path(folder) / name).read_text(encoding="utf-8"))
        faults = [fault for case in cases if (fault := fault_of(woad, case))]
        print(
            *(f"FAILED: {fault}\n" for fault in faults), f"{name}: {len(cases) - len(faults)} of {len(cases)}", sep=""
        )
        status |= bool(faults)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
