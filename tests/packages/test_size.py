"""How large a program that only compiles WGSL to SPIR-V is."""

import unittest

from support import RELEASE, ROOT, USER, new_folder, run

MOST_BYTES = 700_000
SMALL = ROOT / "build/small"


def stripped_size(build):
    program = new_folder() / "program"
    library = build / "src/libwoad.a"
    run("cc", "-O2", "-s", f"-I{ROOT}/include", USER / "c_user.c", library, "-lstdc++", "-lm", "-o", program)
    assert "compiled a shader" in run(program)
    return program.stat().st_size


class Size(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        run("cmake", "--preset", "small", cwd=ROOT)
        run("cmake", "--build", "--preset", "small", cwd=ROOT)

    def test_the_small_build_fits(self):
        small, release = stripped_size(SMALL), stripped_size(RELEASE)
        print(f"\nWGSL to SPIR-V, stripped: {small:,} bytes from the small preset, and {release:,} from release")
        self.assertLess(small, MOST_BYTES)

    def test_it_gives_the_same_results(self):
        shader = ROOT / "tests/api/everything.wgsl"
        for target in ("msl", "hlsl", "glsl"):
            arguments = ["compile", ROOT / "tests/api/targets.wgsl", "--entry=main", f"--format={target}"]
            self.assertEqual(run(SMALL / "woad", *arguments), run(RELEASE / "woad", *arguments))
        for arguments in (["compile", "-g"], ["compile", "--format=ir"], ["reflect"], ["reflect", "--format=c"]):
            self.assertEqual(run(SMALL / "woad", *arguments, shader), run(RELEASE / "woad", *arguments, shader))

    def test_none_of_its_symbols_can_clash_with_a_programs(self):
        lines = run("nm", "--defined-only", "--portability", SMALL / "src/libwoad.a").splitlines()
        strong = [words[0] for words in map(str.split, lines) if words[1:2] and words[1] in "TDRB"]
        self.assertIn("woad_check", strong)
        self.assertEqual([name for name in strong if "woad" not in name], [])
