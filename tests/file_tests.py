#!/usr/bin/env python3
"""Runs the shaders under files/, each of which holds its command and what that should print.

    // woad compile --format ir     the first line: the arguments, without the file
    //    ^^^ error: ... [code]     a diagnostic, under its span in the line above
    //! error: ... [code]           a diagnostic without a position
    //| note -2 `x`: ...            its notes and fixes, with the text that they mark, and how many lines away it is
    //= ...                         a line of the output

A `.wesl` test is the root `main.wesl` up to a line `//# a/b.wesl`, which starts another file.
A `fix` must also work: with a diagnostic's fixes applied, there are fewer errors.
With --update, the expectations are rewritten instead. Read the difference before you commit it.
"""

import argparse
import difflib
import itertools
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

FILES = Path(__file__).resolve().parent / "files"
EXPECTATION = re.compile(r"//( *(<|\^+) (error|warning|info): |[!|] |=( |$))")


class Misbehaved(Exception):
    pass


def write_project(folder, lines):
    """Each file's lines keep their numbers."""
    starts = [0, *(number for number, line in enumerate(lines) if line.startswith("//# "))]
    for start, end in itertools.pairwise([*starts, len(lines)]):
        path = Path(folder, lines[start][4:] if start != 0 else "main.wesl")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n" * (start + 1) + "\n".join(lines[start + 1 : end]) + "\n", encoding="utf-8")


def run(woad, command, lines):
    """The diagnostics, and the lines of the output."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "out.spvasm")
        options = ["--diagnostics", "json", *(["-o", output] if command[0] == "compile" else [])]
        if command[-1] == "main.wesl":
            write_project(folder, lines)
        done = subprocess.run(
            [woad, *command, *options], input="\n".join(lines).encode(), capture_output=True, cwd=folder
        )
        found = [json.loads(line) for line in done.stdout.splitlines()]
        if done.stderr or done.returncode != (count_errors(found) > 0):
            raise Misbehaved(f"exit status {done.returncode}\n{done.stderr.decode()}")
        return found, output.read_text(encoding="utf-8").splitlines() if output.exists() else []


def count_errors(diagnostics):
    return sum(item["severity"] == "error" for item in diagnostics)


def columns(lines, item):
    """The part of its first line that a span covers."""
    is_one_line = item["end_line"] == item["line"]
    return slice(item["column"] - 1, item["end_column"] - 1 if is_one_line else len(lines[item["line"] - 1]))


def describe(lines, diagnostic):
    def place(item):
        if item["line"] == 0:
            return ""
        return f" {item['line'] - diagnostic['line']:+} `{lines[item['line'] - 1][columns(lines, item)]}`"

    marker = "!"
    if diagnostic["line"] != 0:
        span = columns(lines, diagnostic)
        # `<` stands for a span that starts in the two columns that the `//` covers.
        marker = "<" if span.start < 2 else " " * (span.start - 2) + "^" * max(span.stop - span.start, 1)
    yield f"//{marker} {diagnostic['severity']}: {diagnostic['message']} [{diagnostic['code']}]"
    for note in diagnostic["notes"]:
        yield from f"//| {note['kind']}{place(note)}: {note['message']}".replace("\n", "\n//|   ").split("\n")
    for fix in diagnostic["fixes"]:
        replacement = fix["replacement"].replace("\n", "\\n")
        yield f"//| {'fix' if fix['certain'] else 'guess'}{place(fix)} -> `{replacement}`: {fix['message']}"


def try_fixes(woad, command, lines, diagnostics):
    for diagnostic in diagnostics:
        fixed = list(lines)
        for fix in reversed([fix for fix in diagnostic["fixes"] if fix["certain"]]):
            line, span = fixed[fix["line"] - 1], columns(lines, fix)
            fixed[fix["line"] - 1] = line[: span.start] + fix["replacement"] + line[span.stop :]
        if fixed != lines and count_errors(run(woad, command, fixed)[0]) >= count_errors(diagnostics):
            raise Misbehaved(f"the fix does not help: {diagnostic}")


def with_expectations(woad, text, is_wesl):
    lines = [line for line in text.splitlines() if not EXPECTATION.match(line)]
    command = shlex.split(lines[0].removeprefix("// woad ")) + ["main.wesl" if is_wesl else "-"]
    diagnostics, output = run(woad, command, lines)
    try_fixes(woad, command, lines, diagnostics)
    below = defaultdict(list)
    for diagnostic in diagnostics:
        below[diagnostic["line"] or len(lines)] += describe(lines, diagnostic)
    result = [item for number, line in enumerate(lines, 1) for item in (line, *below[number])]
    output = [line for line in output if not line.startswith(";")]
    if not {"ir", "checked-ir", "wgsl"} & set(command):
        output = [line.strip() for line in output]
    return "".join(line.rstrip() + "\n" for line in result + [f"//= {line}" for line in output])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("woad", type=Path, help="the program to test")
    parser.add_argument("--update", action="store_true")
    args = parser.parse_args()
    paths = sorted(FILES.rglob("*.w[ge]sl"))
    failed = 0
    for path in paths:
        expected = path.read_text(encoding="utf-8")
        try:
            actual = with_expectations(args.woad.resolve(), expected, path.suffix == ".wesl")
        except Misbehaved as fault:
            failed += 1
            print(f"{path}: {fault}")
            continue
        if args.update:
            path.write_text(actual, encoding="utf-8")
        elif actual != expected:
            failed += 1
            sys.stdout.writelines(difflib.unified_diff(expected.splitlines(True), actual.splitlines(True), str(path)))
    print(f"{len(paths) - failed} passed, {failed} failed")
    return 1 if failed or not paths else 0


if __name__ == "__main__":
    sys.exit(main())
