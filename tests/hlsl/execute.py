#!/usr/bin/env python3
"""Runs the execution suite on woad's HLSL. The arguments are the suite's folder, and then those of execution.py.

Slang takes long to start, so execution.py's command only runs woad, and hands the file to this process by a pipe.
"""

import json
import lzma
import os
import re
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from pathlib import Path

import vulkan
from compilers import Refused, Slang

STAGES = {"comp": "compute", "vert": "vertex", "frag": "fragment"}
COMPILE = """{woad} compile {source} -o {output}.hlsl --entry {entry} {overrides} && mkfifo {output}.reply &&
echo {stage} {output} >"$REQUESTS" && cat {output}.reply >&2 && test -s {output}"""

# What Slang cannot express, by a test of a case's WGSL.
LEFT_OUT = {
    "a signed atomic minimum or maximum in a storage buffer, which Slang makes unsigned": lambda wgsl: (
        re.search(r"atomic(Min|Max)\(", wgsl) and "atomic<i32>" in wgsl and "var<workgroup>" not in wgsl
    ),
}


def translate(slang, stage, output):
    hlsl = Path(f"{output}.hlsl")
    code = hlsl.read_text()
    entry = re.match(r"// dxc -E (\w+)", code)[1]
    hlsl.write_text(vulkan.adapt(code, output.with_suffix(".wgsl").read_text()))
    output.write_bytes(slang.compile([*vulkan.OPTIONS, str(hlsl), "-entry", entry, "-stage", STAGES[stage]]))


def serve(requests, lock):
    slang = Slang()
    while True:
        with lock:
            stage, output = requests.readline().rstrip("\n").split(" ", 1)
        with open(f"{output}.reply", "w") as reply:
            try:
                translate(slang, stage, Path(output))
            except Refused as refusal:
                reply.write(" ".join(str(refusal)[max(str(refusal).find("error"), 0) :].split()))


def choose_cases(suites, chosen):
    left_out = Counter()
    with lzma.open(suites / "execution.jsonl.xz", "rt") as lines, lzma.open(chosen, "wt", preset=0) as kept:
        for line in lines:
            case = json.loads(line)
            wgsl = "".join(item.get("source", "") for item in [case, *case["shaders"]])
            if kind := next((kind for kind, applies in LEFT_OUT.items() if applies(wgsl)), None):
                left_out[kind] += 1
            else:
                kept.write(line)
    for kind, count in left_out.items():
        print(f"{count} of the whole suite left out: {kind}", flush=True)


def main():
    suites = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        data, pipe, validator = (Path(folder, name) for name in ("cases.jsonl.xz", "requests", "spirv-val"))
        choose_cases(suites, data)
        # Direct3D's buffers are tighter than Vulkan's default layout allows.
        validator.write_text('#!/bin/sh\nexec spirv-val --scalar-block-layout "$@"\n')
        validator.chmod(0o755)
        os.mkfifo(pipe)
        requests = (os.fdopen(os.open(pipe, os.O_RDWR)), threading.Lock())
        for _ in range(2):
            threading.Thread(target=serve, args=requests, daemon=True).start()
        options = ["--data", data, "--spirv-val", validator, "--target-env", "vulkan1.3", "--compile", COMPILE]
        command = [sys.executable, suites / "execution.py", *options, *sys.argv[2:]]
        return subprocess.run(command, env=os.environ | {"REQUESTS": str(pipe)}).returncode


if __name__ == "__main__":
    sys.exit(main())
