"""How large a program that only compiles WGSL to SPIR-V is."""

import unittest

from support import RELEASE, ROOT, USER, new_folder, run

MOST_BYTES = 700_000


def stripped_size(build):
    program = new_folder() / "program"
    library = build / "src/libwoad.a"
    run("cc", "-O2", "-s", f"-I{ROOT}/include", USER / "c_user.c", library, "-lstdc++", "-lm", "-o", program)
    assert "compiled a shader" in run(program)
    return program.stat().st_size


class Size(unittest.TestCase):
    def test_the_small_build_fits(self):
        run("cmake", "--preset", "small", cwd=ROOT)
        run("cmake", "--build", "--preset", "small", "--target", "woad", cwd=ROOT)
        small, release = stripped_size(ROOT / "build/small"), stripped_size(RELEASE)
        print(f"\nWGSL to SPIR-V, stripped: {small:,} bytes from the small preset, and {release:,} from release")
        self.assertLess(small, MOST_BYTES)
