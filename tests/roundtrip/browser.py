"""Checks that Tint accepts the WGSL that woad makes of the binaries of lifting.py."""

import base64
import sys
import tempfile
from pathlib import Path

import suite
from compare import ask_tint


def lift(woad: str, cases: list[suite.Case], folder: Path) -> dict[Path, str]:
    """Each text, with the id of its case. lifting.py judges the refusals."""
    for number, case in enumerate(cases):
        (folder / f"{number}.spv").write_bytes(base64.b64decode(case["spirv"]))
    suite.run([woad, "compile", "--format", "wgsl", "--out-dir", str(folder), *map(str, folder.glob("*.spv"))])
    return {path: cases[int(path.stem)]["id"] for path in sorted(folder.glob("*.wgsl"))}


def main() -> int:
    parser = suite.options(__doc__, "lifting.jsonl.xz")
    parser.add_argument("--also", type=Path, metavar="DIR", help="a folder of more WGSL")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        cases = suite.load(args)
        names = lift(args.woad, cases, Path(folder))
        print(f"woad translates {len(names)} of {len(cases)} binaries")
        if cases and not names:
            return 1
        distinct = {path.read_bytes(): path for path in sorted(args.also.glob("*.wgsl"))} if args.also else {}
        names |= {path: f"round trip/{path.name}" for path in distinct.values()}
        verdicts = zip(names.values(), ask_tint(list(names)), strict=True)
        return int(suite.report(args, [(name, name.split("/")[0], error) for name, error in verdicts]))


if __name__ == "__main__":
    sys.exit(main())
