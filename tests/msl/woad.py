"""Runs the command on many shaders at once."""

import json
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple


class Translated(NamedTuple):
    code: str | None = None
    targets: dict | None = None  # By the name of the entry point.
    error: dict | None = None  # The first diagnostic that is one.


def override_options(overrides):
    return tuple(word for name, value in overrides.items() for word in ("--override", f"{name}={json.dumps(value)}"))


def translate(woad, shaders, reflects=False):
    """Each shader is its source, and a tuple of options."""
    groups, errors = defaultdict(list), {}
    with tempfile.TemporaryDirectory() as folder:
        for i, (source, options) in enumerate(shaders):
            Path(folder, f"{i}.wgsl").write_bytes(source.encode("utf-8", "surrogatepass"))
            groups[options].append(f"{i}.wgsl")
        for options, files in groups.items():
            for action in [["compile", "--format"], ["reflect", "--target"]][: 1 + reflects]:
                command = [Path(woad).resolve(), *action, "msl", "--out-dir", ".", "--diagnostics", "json", "-j", "1"]
                done = subprocess.run([*command, *options, *files], cwd=folder, capture_output=True, text=True)
                if done.returncode not in (0, 1) or done.stderr:
                    raise RuntimeError(f"woad {action[0]} ended with status {done.returncode}: {done.stderr}")
                for found in map(json.loads, done.stdout.splitlines()):
                    if found["severity"] == "error":
                        errors.setdefault(found["file"], found)

        def result(i):
            if error := errors.get(f"{i}.wgsl"):
                return Translated(error=error)
            entries = json.loads(Path(folder, f"{i}.json").read_text())["entry_points"] if reflects else []
            return Translated(
                Path(folder, f"{i}.metal").read_text(), {item["name"]: item["target"] for item in entries}
            )

        return [result(i) for i in range(len(shaders))]
