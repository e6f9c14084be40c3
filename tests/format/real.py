"""Holds `woad fmt` to its properties on real shaders, as they are and scrambled."""

import argparse
import json
import lzma
import random
import subprocess
import sys
from pathlib import Path

import properties


def real_shaders(woad: str, shared: Path) -> dict[str, str]:
    with lzma.open(shared / "conformance/real.jsonl.xz", "rt", encoding="utf-8") as lines:
        sources = {f"{number}.wgsl": json.loads(line)["source"] for number, line in enumerate(lines)}
    projects = shared / "wesl/projects"
    run = subprocess.run([woad, "fmt", "--check", "--diagnostics=json", projects], capture_output=True, check=False)
    items = [json.loads(line) for line in run.stdout.splitlines()]
    # Naga's 64-bit literals, and text for the application to replace. Any other error is a fault.
    foreign = {item["file"] for item in items if item["code"] in ("bad-literal", "bad-character")}
    for number, path in enumerate(sorted(projects.rglob("*.w[eg]sl"))):
        if str(path) in foreign:
            print(f"not WESL: {path.relative_to(projects)}")
        else:
            sources[f"{number}-{path.name}"] = path.read_bytes().decode()
    return sources


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("woad")
    parser.add_argument("--shared", type=Path, required=True, help="the folder with `conformance` and `wesl`")
    parser.add_argument("--whole", action="store_true", help="scramble each shader five times, and not a sample")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="copy the sources that fail to this folder")
    args = parser.parse_args()

    real = real_shaders(args.woad, args.shared)
    chosen = [*real] * 5 if args.whole else random.Random(0).sample(sorted(real), 200)
    seeds = range(10000 if args.whole else 500)
    suites = {
        "real": real,
        "scrambled": {f"{seed}-{name}": properties.scramble(real[name], seed) for seed, name in enumerate(chosen)},
        "generated": {f"{seed}-made.wgsl": properties.scramble(properties.generate(seed), seed) for seed in seeds},
    }
    status = 0
    for title, sources in suites.items():
        faults = properties.check(args.woad, sources, args.keep)
        print(*faults, f"{title}: {len(sources)} shaders, {len(faults)} faults", sep="\n")
        status |= bool(faults)
    return status


if __name__ == "__main__":
    sys.exit(main())
