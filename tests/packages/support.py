"""What the tests of the packages share. All their work is in a temporary folder with an awkward name."""

import functools
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASE = ROOT / "build/release"
VERSION = re.search(r"project\(woad VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
USER = Path(__file__).with_name("user")
SHADER = "override size = 1u;\n@compute @workgroup_size(size) fn main() {}\n"

_temporary = tempfile.TemporaryDirectory(prefix="woad pâck ")


def new_folder():
    return Path(tempfile.mkdtemp(dir=_temporary.name))


def run(*command, fails=False, cwd=None, **environment):
    """Gives all that the command prints."""
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    result = subprocess.run(
        command, cwd=cwd, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )
    if (result.returncode != 0) != fails:
        raise AssertionError(f"exit status {result.returncode} from {command}:\n{result.stdout}")
    return result.stdout


def package(ending):
    (path,) = RELEASE.glob(f"woad?{VERSION}?[!S]*{ending}")  # Not the Source package.
    return path


@functools.cache
def unpacked_deb():
    folder = new_folder()
    run("dpkg-deb", "--extract", package(".deb"), folder)
    return folder / "usr"


@functools.cache
def unpacked_tarball():
    folder = new_folder()
    run("tar", "-xf", package(".tar.gz"), "-C", folder)
    (prefix,) = folder.iterdir()
    return prefix


@functools.cache
def repository():
    """A git repository of the checkout as it is now, committed or not."""
    folder = new_folder()
    git = ["git", "--git-dir", folder / ".git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=0"]
    run("git", "init", "--initial-branch=main", folder)
    run(*git, "--work-tree", ROOT, "add", "--all")
    run(*git, "commit", "--message", "The checkout")
    run(*git, "--work-tree", folder, "checkout", "--force")
    return folder


class Project:
    """A CMake project of a user's: a copy of `source`, or an empty folder."""

    def __init__(self, source=None):
        folder = new_folder()
        self.source, self.binary = folder / "source", folder / "build"
        if source:
            shutil.copytree(source, self.source)

    def write(self, name, text):
        path = self.source / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def write_lists(self, text, languages="NONE"):
        self.write("CMakeLists.txt", f"cmake_minimum_required(VERSION 3.22)\nproject(user {languages})\n{text}\n")

    def configure(self, generator="Ninja", fails=False, **variables):
        """Gives CMake's output as one line, since CMake wraps messages."""
        definitions = [f"-D{name}={value}" for name, value in variables.items()]
        output = run("cmake", "-S", self.source, "-B", self.binary, "-G", generator, *definitions, fails=fails)
        return " ".join(output.split())

    def build(self, *arguments, fails=False):
        return run("cmake", "--build", self.binary, *arguments, fails=fails)


class UserTest(unittest.TestCase):
    def assert_programs_work(self, project, with_cxx):
        """`project` is a built copy of USER."""
        self.assertEqual(run(project.binary / "c-user"), f"woad {VERSION} compiled a shader\n")
        run(project.binary / "embedded", project.binary / "shaders/sea/main.spv")
        if with_cxx:
            self.assertEqual(run(project.binary / "plugin-user"), f"woad {VERSION} found the entry point main\n")
