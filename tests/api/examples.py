#!/usr/bin/env python3
"""Installs a build of woad, builds the examples on it outside the checkout, and checks what they give.

On Debian it needs libstb-dev, libvulkan-dev, mesa-vulkan-drivers, netpbm and vulkan-validationlayers.
"""

import argparse
import math
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import correlation

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
CELLS = 30  # Along each side of the picture.
# The scene in examples/vulkan/main.cpp.
A, B, C, D = -1.4, 1.6, 1.0, 0.7
CENTER, REACH = (0.28, 0.11), (1.9, 1.6)
VALIDATION = {
    "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
    "VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
    "VK_LOADER_DEBUG": "layer",  # Shows that it was loaded. The loader writes to stderr, and the layer to stdout.
    "MESA_SHADER_CACHE_DISABLE": "true",
}


def expect(condition, failure):
    if not condition:
        sys.exit(f"error: {failure}")


def run(*command, **environment):
    done = subprocess.run(command, env=os.environ | environment, capture_output=True)
    expect(done.returncode == 0, f"{command} failed\n{(done.stdout + done.stderr).decode(errors='replace')}")
    return done


def build(name, folder):
    source = shutil.copytree(EXAMPLES / name, folder / name)
    run("cmake", "-S", source, "-B", source / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={folder / 'woad'}")
    run("cmake", "--build", source / "build")
    return source / "build"


def expected_density():
    """Orbits are chaotic, so no two machines give the same pixels. But the share of each cell is the same."""
    cells = Counter()
    x = y = 0.1
    for _ in range(300_000):
        x, y = math.sin(A * y) + C * math.cos(A * x), math.sin(B * x) + D * math.cos(B * y)
        cells[
            int((0.5 + 0.5 * (x - CENTER[0]) / REACH[0]) * CELLS), int((0.5 + 0.5 * (y - CENTER[1]) / REACH[1]) * CELLS)
        ] += 1
    return cells


def check_picture(path):
    _, size, _, data = run("pngtopnm", path).stdout.split(b"\n", 3)
    width, height = map(int, size.split())
    # Undoes sRGB, roughly, and the exposure's curve. Green is the same in both of the scene's colors.
    light = [-math.log(1 - (value / 256) ** 2.2) for value in range(256)]
    seen = Counter()
    for index, green in enumerate(data[1::3]):
        seen[index % width * CELLS // width, index // width * CELLS // height] += light[green]
    expected = expected_density()
    expect(len(set(data[1::3])) > 100, "the picture has hardly any shades")
    likeness = correlation([math.sqrt(seen[cell]) for cell in seen], [math.sqrt(expected[cell]) for cell in seen])
    expect(likeness > 0.98, f"the picture is not the attractor: the correlation is {likeness:.3f}")

    warmth = [red - blue for red, blue in zip(data[0::3], data[2::3], strict=True)]
    shares = [sum(sign * value > 60 for value in warmth) / len(warmth) for sign in (1, -1)]
    expect(min(shares) > 0.02, f"the picture lacks one of its colors: their shares are {shares}")
    print(f"the picture has a correlation of {likeness:.3f} with the attractor")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path, help="such as build/release; the picture is left there, as attractor.png")
    binary = parser.parse_args().build
    picture = binary / "attractor.png"
    picture.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(prefix="woad exâmples ") as name:
        folder = Path(name)
        run("cmake", "--install", binary, "--prefix", folder / "woad")

        text = run(build("c", folder) / "describe").stdout.decode()
        for line in ("workgroups of 128", "set 0, binding 1: samples is array<vec2<f32>>, of at least 8 bytes"):
            expect(line in text, f"examples/c does not print `{line}`:\n{text}")

        done = run(build("vulkan", folder) / "attractor", picture, **VALIDATION)
        expect(b'Inserted device layer "VK_LAYER_KHRONOS_validation"' in done.stderr, "there is no validation layer")
        expect(not done.stdout, f"the validation layer says:\n{done.stdout.decode()}")
    check_picture(picture)


if __name__ == "__main__":
    main()
