"""The shaders of Vello and Bevy that have an entry point, and what their engines compile them with."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Refusal:
    cause: str
    error: str  # A pattern for the first.


@dataclass(frozen=True)
class Shader:
    file: Path
    module: str  # Such as `bevy_pbr::render::pbr`.
    packages: dict[str, Path]
    feature_sets: dict[str, list[str]] = field(default_factory=lambda: {"default": []})  # The rest are off.
    constants: dict[str, str] = field(default_factory=dict)
    placeholders: dict[str, str] = field(default_factory=dict)
    refusals: dict[str, Refusal] = field(default_factory=dict)  # By set.


def module_of(file: Path, package: str, folder: Path) -> str:
    return "::".join([package, *file.relative_to(folder).with_suffix("").parts])


def roots(packages: dict[str, Path]) -> dict[str, Path]:
    return {
        module_of(file, package, folder): file
        for package, folder in packages.items()
        for file in sorted(folder.rglob("*.wesl"))
        if re.search(r"^[^/\n]*@(vertex|fragment|compute)\b", file.read_text(encoding="utf-8"), re.MULTILINE)
    }


def vello_shaders(projects: Path) -> list[Shader]:
    packages = {"vello": projects / "vello"}
    return [Shader(file, module, packages) for module, file in roots(packages).items()]


def bevy_shaders(projects: Path) -> list[Shader]:
    table = tomllib.loads(Path(__file__).with_name("bevy.toml").read_text(encoding="utf-8"))
    packages = {crate.name: crate / "src" for crate in sorted((projects / "bevy/crates").iterdir())}
    packages["assets"] = projects / "bevy/assets"

    def expand(words: str) -> list[str]:
        """A word in lower case stands for a group."""
        return [
            name for word in words.split() for name in (expand(table["groups"][word]) if word.islower() else [word])
        ]

    refused = {key: Refusal(entry["cause"], entry["error"]) for entry in table["refused"] for key in entry["shaders"]}
    shaders = []
    for module, file in roots(packages).items():
        sets = {name: expand(f"device {words}") for name, words in table["sets"].pop(module, {"default": ""}).items()}
        whole = refused.pop(module, None)
        refusals = {name: refusal for name in sets if (refusal := refused.pop(f"{module}/{name}", whole))}
        shaders.append(Shader(file, module, packages, sets, table["constants"], table["placeholders"], refusals))
    assert not table["sets"] and not refused, f"there are no such shaders: {[*table['sets'], *refused]}"
    return shaders
