"""Each diagnostic has a stable code, a line in the docs and a test."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def find(pattern, *globs):
    paths = [path for glob in globs for path in ROOT.glob(glob)]
    return [found for path in paths for found in re.findall(pattern, path.read_text(encoding="utf-8"), re.MULTILINE)]


CODES = find(r'^WOAD_CODE\(\w+, "(.*)"\)', "src/base/codes.def") + find(r'\.code = "(.*?)"', "tools/woad/**/*.cpp")


class Codes(unittest.TestCase):
    def test_each_has_one_line_in_the_docs(self):
        section = (ROOT / "docs/diagnostics.md").read_text(encoding="utf-8").split("## Codes")[1]
        self.assertEqual(sorted(re.findall(r"^\| `(.*?)` \|", section, re.MULTILINE)), sorted(set(CODES)))

    def test_each_is_expected_by_a_test(self):
        expected = find(r"\[([a-z-]+)\]", "tests/files/**/*.w[ge]sl", "tests/test_*.py", "tests/lift/*.py")
        # No input gives an internal error; the fuzzers look for one.
        self.assertEqual(set(CODES) - set(expected), {"internal-error"})
