#!/usr/bin/env python3
"""Asks woad and Tint whether mutated or generated shaders are valid, and exits with 1 if they differ on any.

Needs Node, and `npm ci` in this script's folder. The modules on which they differ are saved in build/tint.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from flow import program
from mutate import mutate

HERE = Path(__file__).resolve().parent
SAVED = HERE.parent.parent / "build/tint"
BATCH = 500

# A compiler's first error in a module, or None if it is valid.
Verdict = str | None


def ask_woad(woad: Path, files: list[Path]) -> list[Verdict]:
    result = subprocess.run([woad, "check", "--diagnostics", "json", *files], stdout=subprocess.PIPE)
    if result.returncode not in (0, 1):
        if len(files) > 1:
            return [ask_woad(woad, [file])[0] for file in files]
        return ["crashed"]
    errors: dict[str, str] = {}
    for diagnostic in map(json.loads, result.stdout.splitlines()):
        if diagnostic["severity"] == "error":
            errors.setdefault(diagnostic["file"], diagnostic["message"])
    return [errors.get(str(file)) for file in files]


def ask_tint(files: list[Path]) -> list[Verdict]:
    verdicts: list[Verdict] = []
    while len(verdicts) < len(files):
        with tempfile.NamedTemporaryFile() as out:
            command: list[str | Path] = ["node", HERE / "verdicts.mjs", out.name, *files[len(verdicts) :]]
            result = subprocess.run(command, capture_output=True)
            if result.returncode > 0:
                sys.exit(f"{result.stderr.decode()}\nTint did not run: is `npm ci` done in {HERE}?")
            verdicts += [json.loads(line)["error"] for line in out]
        if len(verdicts) < len(files):
            verdicts.append("crashed")
    return verdicts


def difference(woad: Verdict, tint: Verdict) -> str | None:
    """Says how two verdicts differ, without names and numbers so that like differences are equal."""
    if "crashed" in (woad, tint):
        return "woad crashed" if woad == "crashed" else "Tint crashed"
    if (woad is None) == (tint is None):
        return None
    message = f"only woad refuses: {woad}" if tint is None else f"only Tint refuses: {tint}"
    return re.sub(r"`[^`]*`|'[^']*'|-?\b\d[\w.]*", "_", message.splitlines()[0])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("woad", type=Path, help="the woad program")
    parser.add_argument(
        "folder", type=Path, nargs="?", help="holds the .wgsl files to mutate; without it, programs are generated"
    )
    parser.add_argument("--count", type=int, default=2000, help="how many modules (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="selects the modules (default: %(default)s)")
    options = parser.parse_args()
    paths = sorted(options.folder.rglob("*.wgsl")) if options.folder else []
    sources = [path.read_text(encoding="utf-8-sig") for path in paths]
    if options.folder and not sources:
        parser.error(f"no .wgsl files in {options.folder}")

    random = Random(options.seed)
    agreed: Counter[bool] = Counter()
    differences: defaultdict[str, list[str]] = defaultdict(list)
    SAVED.mkdir(parents=True, exist_ok=True)
    for first in range(0, options.count, BATCH):
        with tempfile.TemporaryDirectory() as scratch:
            files = [Path(scratch, f"{options.seed}-{i}.wgsl") for i in range(first, min(first + BATCH, options.count))]
            for file in files:
                file.write_text(
                    mutate(random.choice(sources), random) if sources else program(random), encoding="utf-8"
                )
            for file, woad, tint in zip(files, ask_woad(options.woad.resolve(), files), ask_tint(files), strict=True):
                if kind := difference(woad, tint):
                    differences[kind].append(file.name)
                    shutil.copy(file, SAVED)
                else:
                    agreed[woad is None] += 1

    print(f"{agreed[True]} agree-valid, {agreed[False]} agree-invalid, {options.count - agreed.total()} differ")
    for kind, names in sorted(differences.items(), key=lambda item: -len(item[1])):
        print(f"{len(names):6}  {kind}\n        such as {SAVED / names[0]}")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
