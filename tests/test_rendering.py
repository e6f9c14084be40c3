"""Diagnostics as text and as JSON. WOAD names the program."""

import contextlib
import json
import os
import pty
import subprocess
import unittest

BROKEN = "fn f() {\n  let x = 1;\n  x = 2;\n}\n"


def check(source, *options):
    done = subprocess.run([os.environ["WOAD"], "check", "-", *options], input=source.encode(), capture_output=True)
    return (done.stderr + done.stdout).decode()


def on_terminal(**variables):
    reader, writer = pty.openpty()
    command = [os.environ["WOAD"], "check", "-"]
    subprocess.run(command, input=BROKEN.encode(), stderr=writer, env={"TERM": "xterm", **variables})
    os.close(writer)
    text = b""
    with open(reader, "rb", buffering=0) as screen, contextlib.suppress(OSError):
        while chunk := screen.read(4096):
            text += chunk
    return text.decode()


class Text(unittest.TestCase):
    def test_error_note_and_fix(self):
        self.assertEqual(
            check(BROKEN),
            "-:3:3: error: cannot assign to `x` [not-assignable]\n"
            "   3 |   x = 2;\n"
            "     |   ^\n"
            "-:2:7: note: `x` is declared with `let`, so it never changes\n"
            "   2 |   let x = 1;\n"
            "     |       ^\n"
            "     = help: declare it with `var`\n"
            "   2 |   var x = 1;\n"
            "     |   ~~~\n",
        )

    def test_marks_line_up_after_tabs_wide_and_combining_characters(self):
        self.assertEqual(
            check("\tconst 光e\u0301 =\t影色;").splitlines(),
            [
                "-:1:14: error: there is no variable or constant `影色` [unknown-name]",
                "   1 |     const 光e\u0301 = 影色;",
                "     |                 ^^^^",
            ],
        )

    def test_a_long_line_is_cut_around_the_mark(self):
        _, shown, marks = check("const a = " + "1 + " * 9000 + "oops" + " + 2" * 9000 + ";").splitlines()
        self.assertRegex(shown, r"^   1 \| \.\.\..{40}oops.{76}\.\.\.$")
        self.assertEqual(marks.index("^^^^"), shown.index("oops"))

    def test_the_source_cannot_steer_the_terminal(self):
        self.assertIn("/* �[2J � � */", check("/* \x1b[2J \u202e \x9b */ const a = b;"))

    def test_line_endings_change_nothing(self):
        # The padding puts a line break on each side of, and across, the places that the line table keeps.
        for padding in range(505, 515):
            source = "/" * padding + "\n" + BROKEN
            for ending in ("\r\n", "\r", "\u2028"):
                self.assertEqual(check(source.replace("\n", ending)), check(source))

    def test_color(self):
        self.assertIn("\x1b[1;31merror:\x1b[0m", on_terminal())
        self.assertIn("\x1b", on_terminal(NO_COLOR=""))
        self.assertIn("-:3:3: error: cannot", on_terminal(NO_COLOR="1"))
        self.assertIn("-:3:3: error: cannot", on_terminal(TERM="dumb"))
        self.assertIn("\x1b", check(BROKEN, "--color", "always"))


class Json(unittest.TestCase):
    def test_error_note_and_fix(self):
        def span(line, column, length):
            return {"file": "-", "line": line, "column": column, "end_line": line, "end_column": column + length}

        self.assertEqual(
            json.loads(check(BROKEN, "--diagnostics", "json")),
            {
                "severity": "error",
                "code": "not-assignable",
                "message": "cannot assign to `x`",
                **span(3, 3, 1),
                "notes": [
                    {"kind": "note", "message": "`x` is declared with `let`, so it never changes", **span(2, 7, 1)}
                ],
                "fixes": [{"message": "declare it with `var`", "replacement": "var", "certain": True, **span(2, 3, 3)}],
            },
        )

    def test_a_span_over_lines(self):
        found = json.loads(check("const a = 1i +\r\n  2u;", "--diagnostics", "json"))
        self.assertEqual([found[key] for key in ("line", "column", "end_line", "end_column")], [1, 11, 2, 5])
