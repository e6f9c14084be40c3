"""Clang as a stand-in for Apple's compiler. Many shaders go into one translation unit, each in its own namespace."""

import re
import subprocess
from pathlib import Path

from interface import interface_fault

HERE = Path(__file__).resolve().parent
# Metal is C++14 with `half`, address spaces, and literals that are `float`.
LANGUAGE = """
    -std=c++14 -nostdinc -fdeclspec -fno-exceptions -fno-rtti -Xclang -fsycl-is-device -Xclang -fnative-half-type
    -Xclang -fnative-half-arguments-and-returns -Xclang -cl-single-precision-constant
    -Wno-unknown-attributes -Werror=c++17-extensions
    -Werror=return-type -Werror=missing-declarations
    -ferror-limit=0 -fno-caret-diagnostics -fno-spell-checking
""".split()  # noqa: SIM905
# Metal allows these, or some versions do, but woad's output is meant to leave nothing to chance.
STRICT = """
    -Werror=conversion -Werror=sign-conversion -Werror=sign-compare -Werror=parentheses -Werror=unsequenced
    -Werror=implicit-fallthrough -Werror=format -Werror=c++20-extensions -Werror=global-constructors
""".split()  # noqa: SIM905
# Undefined behaviour stops the run, and a variable without a value holds rubbish.
CODE = """
    -O0 -march=native -fPIC -fno-omit-frame-pointer -ffp-contract=off -ftrivial-auto-var-init=pattern
    -fsanitize=signed-integer-overflow,shift,integer-divide-by-zero,float-cast-overflow,alignment,bool,return
    -fsanitize=array-bounds -fsanitize-trap=all
""".split()  # noqa: SIM905
MESSAGE = re.compile(r"^(.*?):\d+:\d+: (error|fatal error|note): (.*)", re.MULTILINE)


class Toolchain:
    def __init__(self, folder):
        self.folder = folder
        self.options = [*LANGUAGE, *CODE, "-isystem", HERE / "include"]
        header = folder / "metal.hpp"
        header.write_text("#include <metal_stdlib>\n")
        self.header = header.with_suffix(".pch")
        subprocess.run(["clang++", *self.options, "-x", "c++-header", header, "-o", self.header], check=True)

    def compile(self, sources, options):
        """Gives the first error of each source that has any. A lone source is at program scope, as in Metal."""
        # The address space of that name is a macro.
        sources = [source.replace("[[threadgroup(", "[[threadgroup_index(") for source in sources]
        lines = [f'#line 1 "shader{i}"\n{source}\n' for i, source in enumerate(sources)]
        if len(sources) > 1:
            lines = [f"namespace shader{i} {{\n{text}}}\n" for i, text in enumerate(lines)]
        command = ["clang++", *self.options, "-include-pch", self.header, *options, "-x", "c++", "-"]
        done = subprocess.run(command, input="".join(lines), capture_output=True, text=True)
        errors, error = {}, None
        for file, level, text in MESSAGE.findall(done.stderr):
            if level != "note":
                error = text
            # An error within a template is followed by a note at its use.
            if error and file.startswith("shader"):
                errors.setdefault(int(file.removeprefix("shader")), error)
                error = None
        if done.returncode and not errors:
            return dict.fromkeys(range(len(sources)), done.stderr[:300])
        return errors

    def check(self, sources, is_ours=True):
        """The first fault of each source, or None."""
        errors = self.compile(sources, ["-fsyntax-only", *(STRICT if is_ours else [])])
        return [errors.get(i) or interface_fault(source, is_ours) for i, source in enumerate(sources)]
