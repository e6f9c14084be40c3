#!/usr/bin/env python3
"""Runs the execution suite on woad's HLSL.

It takes the arguments of execution.py, whose folder must be in PYTHONPATH.
Slang takes long to start, so execution.py's command only runs woad, and hands the file to this process by a pipe.
"""

import os
import re
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import suite
import vulkan
from compilers import Refused, Slang

STAGES = {"comp": "compute", "vert": "vertex", "frag": "fragment"}
COMPILE = """{woad} compile {source} -o {output}.hlsl --entry {entry} {overrides} && mkfifo {output}.reply &&
echo {stage} {output} >"$REQUESTS" && cat {output}.reply >&2 && test -s {output}"""


def translate(slang, stage, output):
    hlsl = Path(f"{output}.hlsl")
    code = hlsl.read_text()
    entry = re.match(r"// dxc -E (\w+)", code)[1]
    hlsl.write_text(vulkan.adapt(code, output.with_suffix(".wgsl").read_text()))
    binary = slang.compile([*vulkan.OPTIONS, str(hlsl), "-entry", entry, "-stage", STAGES[stage]])
    output.write_bytes(vulkan.complete_interpolation(binary, code))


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


def main():
    with tempfile.TemporaryDirectory() as folder:
        pipe, validator = (Path(folder, name) for name in ("requests", "spirv-val"))
        # Direct3D's buffers are tighter than Vulkan's rules allow, which lavapipe does not mind.
        validator.write_text('#!/bin/sh\nexec spirv-val --skip-block-layout "$@"\n')
        validator.chmod(0o755)
        os.mkfifo(pipe)
        requests = (os.fdopen(os.open(pipe, os.O_RDWR)), threading.Lock())
        for _ in range(2):
            threading.Thread(target=serve, args=requests, daemon=True).start()
        options = ["--spirv-val", validator, "--target-env", "vulkan1.3", "--compile", COMPILE]
        command = [sys.executable, suite.HERE / "execution.py", *options, *sys.argv[1:]]
        return subprocess.run(command, env=os.environ | {"REQUESTS": str(pipe)}).returncode


if __name__ == "__main__":
    sys.exit(main())
