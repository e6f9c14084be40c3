#!/usr/bin/env python3
"""Measures woad, and prints each ratio beside its target. docs/performance.md has the method.

parts:
  speed      compiling and checking the folder's shaders, beside naga
  msl        compiling them to MSL, beside naga
  hlsl       the same for HLSL
  glsl       the same for GLSL ES 3.1
  tint       their words and speed beside Tint; needs --peers
  memory     peak memory on the largest of them, beside naga
  files      all of them in one `woad` process, on one thread and on two
  interfaces checking, compiling, reflecting, formatting and minifying them through C, beside C++
  javascript the same through the npm packages, beside wgsl_reflect and, with --wesl, wesl; needs bindings/build
  formatting `woad fmt` on them, beside the prettifier of wgsl-plus; needs Node
  minifying  their minified size and the speed, beside the minifiers on npm; needs Node
  linking    linking WESL, beside the wesl crate; needs --wesl
  lifting    SPIR-V to WGSL, beside naga; needs --spirv
  empty      an empty shader in process, beside naga
  process    the same as a whole process, beside naga-cli
  pipelines  another pipeline from a small and from a large module
  editing    each request to the language server, after an edit to a 200 KB shader
  scaling    what ten times the input costs, for many shapes of shader

The exit status is 1 if a part cannot be measured. A missed target is only printed, since timings vary.
"""

import argparse
import importlib.util
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from cpu import (
    chart,
    corpus,
    editing,
    empty,
    formatting,
    interfaces,
    lifting,
    linking,
    many_files,
    memory,
    minifying,
    pipelines,
    programs,
    scaling,
    speed,
    tint,
)
from cpu.meter import Failure, Job

FOLDER_PARTS = [
    "speed",
    "msl",
    "hlsl",
    "glsl",
    "tint",
    "memory",
    "files",
    "interfaces",
    "javascript",
    "formatting",
    "minifying",
]
PARTS = [*FOLDER_PARTS, "empty", "process", "pipelines", "editing", "scaling", "linking", "lifting"]

# Generated shaders and outputs go here if it exists, since a disk takes longer to rewrite a file than woad to make it.
IN_MEMORY = Path("/dev/shm")


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("folder", type=Path, nargs="?", help="searched for .wgsl files, at any depth")
    add("--only", nargs="+", choices=PARTS, metavar="PART", help="run just these parts")
    add("--skip", nargs="+", choices=PARTS, metavar="PART", default=[], help="leave these parts out")
    add("--rounds", type=int, default=3, help="passes, of which the best counts (default: 3)")
    add("--each", action="store_true", help="speed, msl, hlsl, glsl: also print a line for each shader")
    add("--peers", type=Path, metavar="FILE", help="tint: a table of Tint's and naga's figures on the folder")
    add("--wesl", type=Path, metavar="DIR", help="linking, javascript: the folder that holds vello/ and bevy/")
    add("--spirv", type=Path, metavar="PATH", help="lifting: a folder of .spv files, or the suite's lifting.jsonl.xz")
    add("--naga-cli", type=Path, metavar="FILE", help="process: the program (default: install it under build/)")
    add("--shapes", default="", metavar="REGEX", help="scaling: just the shapes whose names match")
    add("--instructions", action="store_true", help="scaling: also count instructions, with Valgrind")
    add("--keep", type=Path, metavar="DIR", help="write the generated shaders here, and keep them")
    add("--chart", type=Path, metavar="FILE.svg", help="draw time against size for each shader; needs matplotlib")
    return parser


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    """Also gives the steps to take."""
    parser = make_parser()
    args = parser.parse_args()
    parts = [part for part in args.only or PARTS if part not in args.skip]
    for part, option in {"tint": "peers", "linking": "wesl", "lifting": "spirv"}.items():
        if part in parts and not getattr(args, option):
            if args.only:
                parser.error(f"the {part} part needs --{option}")
            parts.remove(part)
    if "javascript" in parts and not args.only and not interfaces.NPM_BUILD.exists():
        parts.remove("javascript")
    if not args.folder and (args.chart or set(parts) & set(FOLDER_PARTS)):
        parser.error(f"--chart and the parts {', '.join(FOLDER_PARTS)} need a folder")
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    if args.chart and not importlib.util.find_spec("matplotlib"):
        parser.error("--chart needs matplotlib")
    return args, parts + (["chart"] if args.chart else [])


def make_steps(args: argparse.Namespace, scratch: Path) -> dict[str, Callable[[], None]]:
    shaders = cache(lambda: corpus.find(args.folder))
    rows = cache(lambda: corpus.measure(shaders(), args.rounds))
    return {
        "speed": lambda: speed.run(rows(), args.rounds, args.each),
        "msl": lambda: speed.run_text(shaders(), args.rounds, args.each, Job.MSL),
        "hlsl": lambda: speed.run_text(shaders(), args.rounds, args.each, Job.HLSL),
        "glsl": lambda: speed.run_text(shaders(), args.rounds, args.each, Job.GLSL),
        "tint": lambda: tint.run(args.peers, rows()),
        "memory": lambda: memory.run(shaders()),
        "files": lambda: many_files.run(shaders(), scratch, args.rounds),
        "interfaces": lambda: interfaces.run(shaders(), args.rounds),
        "javascript": lambda: interfaces.run_javascript(args.folder, args.wesl, args.rounds),
        "formatting": lambda: formatting.run(shaders(), scratch, args.rounds),
        "minifying": lambda: minifying.run(shaders(), scratch, args.rounds),
        "linking": lambda: linking.run(args.wesl, scratch, args.rounds),
        "lifting": lambda: lifting.run(args.spirv, scratch, args.rounds),
        "empty": lambda: empty.run_in_process(scratch, args.rounds),
        "process": lambda: empty.run_as_process(scratch, args.rounds, args.naga_cli or programs.naga_command()),
        "pipelines": lambda: pipelines.run(scratch, args.rounds),
        "editing": lambda: editing.run(programs.woad_command(), scratch, args.rounds, shaders() if args.folder else []),
        "scaling": lambda: scaling.run(scratch, args.rounds, args.shapes, args.instructions),
        "chart": lambda: chart.draw(corpus.comparable(rows()), args.chart),
    }


def main() -> int:
    args, names = parse_arguments()
    status = 0
    with tempfile.TemporaryDirectory(dir=IN_MEMORY if IN_MEMORY.is_dir() else None) as temporary:
        scratch = args.keep or Path(temporary)
        scratch.mkdir(parents=True, exist_ok=True)
        steps = make_steps(args, scratch)
        for name in names:
            try:
                steps[name]()
            except (Failure, OSError) as failure:
                print(f"error: {name}: {failure}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
