"""The two HLSL compilers, each as a process that serves many shaders. `conformance` installs them."""

import ctypes
import multiprocessing
import os
import re
import struct
import subprocess
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TOOLS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "woad", "hlsl-tools")


def dxc_arguments(code):
    """For each entry point, from the comments that start the file."""
    return [line.split() for line in re.findall(r"^// dxc (.*)", code, re.M)]


class Refused(Exception):
    """Holds the compiler's messages."""


@dataclass
class Dxil:
    container: bytes
    warnings: str

    def part(self, name):
        (count,) = struct.unpack_from("<I", self.container, 28)
        for offset in struct.unpack_from(f"<{count}I", self.container, 32):
            tag, size = struct.unpack_from("<4sI", self.container, offset)
            if tag == name:
                return self.container[offset + 8 : offset + 8 + size]
        raise KeyError(name)

    def features(self):
        """The D3D_SHADER_REQUIRES_* bits."""
        return int.from_bytes(self.part(b"SFI0"), "little")

    def signature(self, name):
        """The (component type, register, mask) of each semantic in ISG1, the inputs, or OSG1, the outputs."""
        part = self.part(name)
        count, first = struct.unpack_from("<II", part)
        elements = (struct.unpack_from("<4xII4xIIB", part, first + 32 * i) for i in range(count))
        return {f"{part[at:].split(bytes(1))[0].decode()}{index}": tuple(rest) for at, index, *rest in elements}


class Dxc:
    """Compiles to DXIL, and validates that. This build has no SPIR-V back end."""

    def __init__(self):
        self.process = None

    def compile(self, code, arguments):
        return Dxil(*self._ask(code.encode(), arguments))

    def disassemble(self, dxil):
        return self._ask(dxil.container, [])[0].decode()

    def _ask(self, source, arguments):
        if not self.process:
            wine = {
                "WINEPREFIX": str(TOOLS / "wine"),
                "WINEDEBUG": "-all",
                "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=",
            }
            command = ["/usr/lib/wine/wine64", TOOLS / "dxc/dxc_server.exe"]
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | wine
            )
        try:
            self.process.stdin.write(f"{len(source)} {' '.join(arguments)}\n".encode() + source)
            self.process.stdin.flush()
            messages, container = (self.process.stdout.read(int(self.process.stdout.readline())) for _ in range(2))
        except (BrokenPipeError, ValueError):
            self.close()
            raise Refused("DXC crashed") from None
        text = messages.rstrip(bytes(1)).decode(errors="replace")
        if not container:
            raise Refused(text)
        return container, text

    def close(self):
        if self.process:
            self.process.communicate()
            self.process = None


@cache
def slang_session():
    library = ctypes.CDLL(str(next(TOOLS.glob("slang/slangtorch/bin/libslang-compiler.so*"))))
    for function in (library.spCreateSession, library.spCreateCompileRequest, library.spGetCompileRequestCode):
        function.restype = ctypes.c_void_p
    library.spGetDiagnosticOutput.restype = ctypes.c_char_p
    return library, ctypes.c_void_p(library.spCreateSession(None))


def run_slang(arguments):
    library, session = slang_session()
    request = ctypes.c_void_p(library.spCreateCompileRequest(session))
    try:
        words = (ctypes.c_char_p * len(arguments))(*map(str.encode, arguments))
        if library.spProcessCommandLineArguments(request, words, len(words)) < 0 or library.spCompile(request) < 0:
            raise Refused(library.spGetDiagnosticOutput(request).decode(errors="replace"))
        size = ctypes.c_size_t()
        return ctypes.string_at(library.spGetCompileRequestCode(request, ctypes.byref(size)), size.value)
    finally:
        library.spDestroyCompileRequest(request)


def new_worker():
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


class Slang:
    """Takes the arguments of `slangc`, and gives the code."""

    def __init__(self):
        self.worker = new_worker()

    def compile(self, arguments):
        try:
            return self.worker.submit(run_slang, arguments).result()
        except BrokenProcessPool:
            self.worker = new_worker()
            raise Refused("Slang crashed") from None
