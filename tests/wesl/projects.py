"""Compiles Vello's and Bevy's shaders to SPIR-V, for spirv-val. Usage: projects.py WOAD FOLDER [PATTERN]

What bevy.toml gives as not WGSL must be refused for just that cause.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from catalog import Shader, bevy_shaders, vello_shaders


def options_for(shader: Shader) -> list[str]:
    return [
        "--other-features=false",
        *(f"--package={name}={folder}" for name, folder in shader.packages.items()),
        *(f"--constant={name}={value}" for name, value in shader.constants.items()),
        *(f"--feature-set={name}:{','.join(features)}" for name, features in shader.feature_sets.items()),
    ]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)


def source_of(shader: Shader, out: Path) -> Path:
    original = text = shader.file.read_text(encoding="utf-8")
    for placeholder, value in shader.placeholders.items():
        text = text.replace(placeholder, value)
    if text == original:
        return shader.file
    (out / shader.file.name).write_text(text, encoding="utf-8")
    return out / shader.file.name


def first_errors(woad: str, shader: Shader, out: Path) -> dict[str, str]:
    """By set. It also writes WGSL, which is what a browser gets."""
    command = [woad, "compile", str(source_of(shader, out)), *options_for(shader), f"--out-dir={out / shader.module}"]
    errors: dict[str, str] = {}
    for format in ("spirv", "wgsl"):
        done = run(*command, "--format", format, "--diagnostics", "json")
        assert done.returncode in (0, 1) and not done.stderr, (shader.module, done)
        for item in map(json.loads, done.stdout.splitlines()):
            if item["severity"] == "error":
                (set_name,) = re.findall(r"with the feature set `(.*?)`", json.dumps(item["notes"]))
                errors.setdefault(set_name, f"{item['file']}: {item['message']}")
    return errors


def compile_project(woad: str, name: str, shaders: list[Shader], out: Path) -> bool:
    faults = []
    whole: Counter[str] = Counter()
    partly: Counter[str] = Counter()
    for shader in shaders:
        errors = first_errors(woad, shader, out)
        for set_name in shader.feature_sets:
            error, refusal = errors.get(set_name, ""), shader.refusals.get(set_name)
            if not re.search(refusal.error if refusal else "^$", error):
                faults.append(f"{shader.module}/{set_name}: {error or 'it compiles, but is given as refused'}")
        causes = [shader.refusals[key].cause if key in shader.refusals else "a fault" for key in errors]
        if len(errors) == len(shader.feature_sets):
            whole[causes[0]] += 1
        else:
            partly.update(causes)
    checks = [run("spirv-val", "--target-env", "vulkan1.1", out), run(woad, "check", *out.glob("*/*.wgsl"))]
    faults += [done.stdout + done.stderr for done in checks if done.returncode != 0]

    print(*(f"FAILED: {fault}\n" for fault in faults), end="", sep="")
    results = len(list(out.glob("*/*.spv")))
    print(f"{name}: {len(shaders) - whole.total()} of {len(shaders)} shaders compile, in {results} sets of features")
    for what, counts in {"shaders": whole, "further sets": partly}.items():
        for cause, count in counts.most_common():
            print(f"{count:6} {what} refused: {cause}")
    return not faults


def main(woad: str, folder: str, pattern: str = "") -> int:
    ok = True
    for name, all_shaders in {"Vello": vello_shaders(Path(folder)), "Bevy": bevy_shaders(Path(folder))}.items():
        with tempfile.TemporaryDirectory() as out:
            if shaders := [shader for shader in all_shaders if re.search(pattern, shader.module)]:
                ok &= compile_project(woad, name, shaders, Path(out))
    return 0 if ok else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
