"""Includes run one way, as the table in docs/architecture.md has them."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def allowed_includes():
    """Each folder's own name, the folders in its row, and all that those may include."""
    allowed = {}
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    for folder, listed in re.findall(r"^\| `src/(\w+)` \|.*\|(.*)\|$", text, re.MULTILINE):
        allowed[folder] = {folder}.union(*(allowed[name] for name in re.findall(r"`(\w+)`", listed)))
    return allowed


def included_folders(folder):
    for path in folder.glob("*.?pp"):
        for name in re.findall(r'^#include "(\w+)/', path.read_text(encoding="utf-8"), re.MULTILINE):
            yield path.name, name


class Layers(unittest.TestCase):
    def test_stages(self):
        allowed = allowed_includes()
        for folder in ("link", "ide", "minify", "lower", "spirv", "text", "msl", "hlsl", "glsl", "reflect", "api", "c"):
            allowed[folder].add("woad")
        self.assertEqual(set(allowed), {path.name for path in (ROOT / "src").iterdir() if path.is_dir()})
        for folder, names in allowed.items():
            for file, name in included_folders(ROOT / "src" / folder):
                self.assertIn(name, names, f"src/{folder}/{file}")

    def test_the_tool_uses_only_the_public_interface(self):
        own = {path.name for path in (ROOT / "tools/woad").iterdir()}
        self.assertEqual({name for _, name in included_folders(ROOT / "tools/woad")} - own, {"woad"})
