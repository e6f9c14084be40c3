#!/usr/bin/env python3
"""Runs the shaders under files/, each of which holds its command and what that should print.

    // woad compile --format ir     the first line: the arguments, without the file
    //    ^ error: ...              a diagnostic, under its column of the line above
    //! error: ...                  a diagnostic without a position
    //= ...                         a line of the output

With --update, the expectations are rewritten instead. Read the difference before you commit it.
"""

import argparse
import difflib
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

FILES = Path(__file__).resolve().parent / "files"
EXPECTATION = re.compile(r"//( *[\^<] (error|warning|note): |! |=( |$))")
DIAGNOSTIC = re.compile(r"-(?::(\d+):(\d+))?: ((?:error|warning|note): .*)")


def with_expectations(woad, text):
    lines = [line for line in text.splitlines() if not EXPECTATION.match(line)]
    command = shlex.split(lines[0].removeprefix("// woad "))
    done = subprocess.run([woad, *command, "-"], input="\n".join(lines), capture_output=True, encoding="utf-8")
    below = defaultdict(list)
    for match in filter(None, map(DIAGNOSTIC.fullmatch, done.stderr.splitlines())):
        line, column, message = match.groups()
        # `<` stands for the two columns that the `//` covers.
        marker = "!" if line is None else "<" if int(column) < 3 else "^".rjust(int(column) - 2)
        below[int(line or len(lines))].append(f"//{marker} {message}")
    if done.returncode != any(" error: " in line for group in below.values() for line in group):
        return f"exit status {done.returncode}\n{done.stderr}", False
    result = [item for number, line in enumerate(lines, 1) for item in (line, *below[number])]
    output = [line for line in done.stdout.splitlines() if not line.startswith(";")]
    if "ir" not in command and "checked-ir" not in command:
        output = [line.strip() for line in output]
    return "".join(line.rstrip() + "\n" for line in result + [f"//= {line}" for line in output]), True


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("woad", help="the program to test")
    parser.add_argument("--update", action="store_true")
    args = parser.parse_args()
    paths = sorted(FILES.rglob("*.wgsl"))
    failed = 0
    for path in paths:
        expected = path.read_text(encoding="utf-8")
        actual, is_sound = with_expectations(args.woad, expected)
        if args.update and is_sound:
            path.write_text(actual, encoding="utf-8")
        elif actual != expected:
            failed += 1
            sys.stdout.writelines(difflib.unified_diff(expected.splitlines(True), actual.splitlines(True), str(path)))
    print(f"{len(paths) - failed} passed, {failed} failed")
    return 1 if failed or not paths else 0


if __name__ == "__main__":
    sys.exit(main())
