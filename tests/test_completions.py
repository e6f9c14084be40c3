"""Each shell offers what `--help` lists. The environment variable WOAD names the program."""

import os
import pty
import re
import select
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent.parent / "tools/woad/completions"


def help_text(*command):
    return subprocess.check_output([os.environ["WOAD"], *command, "--help"], text=True)


def commands():
    return re.findall(r"^  (\w+)  ", help_text(), re.MULTILINE)


def options(command):
    """Each with its kind of value, or with nothing."""
    return dict(re.findall(r"^  (?:-\w, )?(--\S+) ?(\S*)", help_text(command), re.MULTILINE))


class Completions:
    """The tests, for a class whose `offers` gives what a shell would put in place of a line's last word."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "sub").mkdir()
        (self.folder / "shader.wgsl").touch()

    def test_commands_and_shaders(self):
        self.assertEqual(self.offers("woad "), {*commands(), "shader.wgsl", "sub"})
        self.assertEqual(self.offers("woad check shader.wgsl s"), {"shader.wgsl", "sub"})
        for name in ("s.wesl", "s.spv", "s.spvasm"):
            (self.folder / name).touch()
        self.assertEqual(self.offers("woad compile s"), {"shader.wgsl", "s.wesl", "s.spv", "s.spvasm", "sub"})

    def test_options(self):
        for command in commands():
            self.assertEqual(self.offers(f"woad {command} --"), set(options(command)), command)
        self.assertEqual(self.offers("woad shader.wgsl --"), set(options("compile")))

    def test_values(self):
        for command in commands():
            for option, value in options(command).items():
                if re.fullmatch(r"[a-z0-9.|-]+", value):
                    expected = set(value.split("|"))
                elif value in ("OUT", "FILE", ""):
                    expected = {"shader.wgsl", "sub"}
                else:
                    expected = {"sub"} if value in ("DIR", "BASE") else set()
                if option not in ("--help", "--version") and (value or command != "lsp"):
                    self.assertEqual(self.offers(f"woad {command} {option} "), expected, (command, option))


@unittest.skipUnless(shutil.which("bash"), "needs Bash")
class Bash(Completions, unittest.TestCase):
    def offers(self, line):
        script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                    _woad woad "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
        command = ["bash", "-c", script, SCRIPTS / "woad.bash", *line.split(" ")]
        return set(subprocess.check_output(command, cwd=self.folder, text=True).split())


@unittest.skipUnless(shutil.which("fish"), "needs fish")
class Fish(Completions, unittest.TestCase):
    def offers(self, line):
        command = ["fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]", SCRIPTS / "woad.fish", line]
        output = subprocess.check_output(command, cwd=self.folder, text=True)
        return {row.split("\t")[0].rstrip("/") for row in output.splitlines()}


# Zsh completes only at a terminal. So the test types at one, and Tab puts all matches in the line and prints it.
ZSH_SETUP = """
fpath=($SCRIPTS $fpath); autoload compinit; compinit -u -D
zstyle ':completion:*' completer _all_matches _complete
zstyle ':completion:*' insert true
show() { zle complete-word; print -r -- "<<$BUFFER>>"; BUFFER= }
zle -N show; bindkey '^I' show; PS1='<<>>'
"""


@unittest.skipUnless(shutil.which("zsh"), "needs Zsh")
class Zsh(Completions, unittest.TestCase):
    def setUp(self):
        super().setUp()
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (home / ".zshrc").write_text(ZSH_SETUP)
        environment = {"PATH": os.environ["PATH"], "HOME": home, "TERM": "dumb", "SCRIPTS": SCRIPTS}
        self.terminal, theirs = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        command = ["zsh", "--no-globalrcs", "-i"]
        shell = subprocess.Popen(command, cwd=self.folder, env=environment, start_new_session=True, **streams)
        self.addCleanup(self.enterContext(shell).kill)
        os.close(theirs)
        self.read_until(rb"<<>>")

    def read_until(self, pattern):
        output = b""
        while not (found := re.search(pattern, output)):
            self.assertTrue(select.select([self.terminal], [], [], 60)[0], output)
            output += os.read(self.terminal, 65536)
        return found

    def offers(self, line):
        os.write(self.terminal, f"{line}\t".encode())
        words = self.read_until(rb"<<(woad.*)>>")[1].decode().split()
        return {word.rstrip("/=") for word in words[line.count(" ") :]}
