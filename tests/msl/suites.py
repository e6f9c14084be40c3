"""Takes the outside suites through MSL: Clang must accept it, and the CPU must give the right values.

`conformance` runs this, with the suites' own modules on the path.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cpu
import execution
import suite
from toolchain import Toolchain
from woad import override_options, translate

BATCH = 250
# Where naga 30 breaks a rule of Metal: what Clang says, what is in the code, and the fault.
NAGA_FAULTS = [
    ("no viable conversion|narrowed", r"_f16_ naga_(frexp|modf)\(", "`frexp` or `modf` of f16 lacks a cast"),
    ("gradient2d", r"texture(3d|cube)", "`gradient2d` for a 3D or cube texture"),
    ("undeclared identifier 'index'", r"index_\d \[\[thread_index_in", "it renames a parameter, but not its use"),
    ("no viable overloaded '='", r"\.arr = ArrayType \{", "an array and its alias are two types"),
]


class LeftOut(str):
    """The kind of a case that is neither passed nor failed."""


def refusal(translated):
    error = translated.error
    is_expected = error["code"] == "unsupported-by-target"
    return LeftOut(re.sub(r"`\w+` (at|in) ", r"a resource \1 ", error["message"])) if is_expected else error["message"]


def merge(outcomes, judge):
    """Each outcome that is a string is final. `judge` gives the verdicts on the others, all at once."""
    verdicts = iter(judge([item for item in outcomes if not isinstance(item, str)]))
    return [item if isinstance(item, str) else next(verdicts) for item in outcomes]


class Suites:
    def __init__(self, args, folder):
        self.args = args
        self.toolchain = Toolchain(folder)
        self.options = ("--argument-buffers",) if args.argument_buffers else ()

    def compile(self, cases):
        shaders = [(case["source"], self.options + override_options(case.get("overrides", {}))) for case in cases]
        outcomes = [refusal(item) if item.error else item for item in translate(self.args.woad, shaders)]
        return merge(outcomes, lambda items: self.toolchain.check([item.code for item in items]))

    def naga(self, cases):
        def naga_code(case):
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "in.wgsl").write_bytes(case["source"].encode("utf-8", "surrogatepass"))
                command = [self.args.naga, "in.wgsl", "out.metal", "--metal-version", "2.4"]
                if subprocess.run(command, cwd=folder, capture_output=True).returncode:
                    return LeftOut("naga does not translate it")
                # Metal lets attributes do without a comma.
                return [Path(folder, "out.metal").read_text().replace(") index(", "), index(")]

        def excuse(code, error):
            if error.startswith("incompatible operand types ('const __global"):
                # Vectors are structs here, and Clang has no `?:` between a temporary one and one in `constant` memory.
                return self.toolchain.check(["#undef constant\n#define constant const\n" + code], is_ours=False)[0]
            faults = (fault for said, seen, fault in NAGA_FAULTS if re.search(said, error) and re.search(seen, code))
            return next((LeftOut(f"naga is wrong: {fault}") for fault in faults), error)

        def judge(items):
            codes = [code for (code,) in items]
            return [
                error and excuse(code, error)
                for code, error in zip(codes, self.toolchain.check(codes, is_ours=False), strict=True)
            ]

        return merge(list(map(naga_code, cases)), judge)

    def execute(self, cases):
        def left_out(case):
            if "draw" in case.get("features", []):
                return LeftOut("it draws")
            return LeftOut("it has textures") if case.get("textures") else case

        return merge(list(map(left_out, cases)), self.run)

    def run(self, cases):
        shaders = [
            (shader.get("source", case["source"]), self.options + override_options(shader.get("overrides", {})))
            for case in cases
            for shader in case["shaders"]
        ]
        translated = iter(translate(self.args.woad, shaders, reflects=True))
        jobs = [job_for(case, [next(translated) for _ in case["shaders"]]) for case in cases]
        results = merge(jobs, lambda ready: cpu.run(self.toolchain, self.args.runner, ready))
        return [
            result if isinstance(result, str) else execution.result_fault(case, {"buffer": [b.hex() for b in result]})
            for case, result in zip(cases, results, strict=True)
        ]


def job_for(case, shaders):
    if refused := [shader for shader in shaders if shader.error]:
        return refused[0].error["message"]
    buffers = [
        bytes.fromhex(buffer.get("data", "")).ljust(buffer["size"], bytes([buffer.get("fill", 0)]))
        for buffer in case["buffers"]
    ]
    steps = []
    for step in case["steps"]:
        shader = shaders[step["compute"]]
        bindings = {
            (item["group"], item["binding"]): cpu.Binding(item["buffer"], item["offset"], item["size"])
            for item in step["bindings"]
        }
        target = shader.targets[case["shaders"][step["compute"]]["entry"]]
        steps.append(cpu.Step(shader.code, target, bindings, step["dispatch"]))
    return cpu.Job(buffers, steps)


def main():
    parser = suite.options(__doc__, "programs.jsonl.xz")
    parser.add_argument("action", choices=["compile", "naga", "execute"])
    parser.add_argument("--argument-buffers", action="store_true")
    parser.add_argument("--naga", type=Path, help="its command, for that action")
    args = parser.parse_args()
    cases = suite.load(args)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(args.jobs) as pool:
        args.runner = cpu.build_runner(Path(folder)) if args.action == "execute" else None
        action = getattr(Suites(args, Path(folder)), args.action)
        batches = pool.map(action, [cases[i : i + BATCH] for i in range(0, len(cases), BATCH)])
        faults = [fault for batch in batches for fault in batch]
    for kind, count in Counter(fault for fault in faults if isinstance(fault, LeftOut)).most_common():
        print(f"{count} left out: {kind}")
    rows = [(case["id"], args.action, fault) for case, fault in zip(cases, faults, strict=True)]
    return suite.report(args, [row for row in rows if not isinstance(row[2], LeftOut)])


if __name__ == "__main__":
    sys.exit(main())
