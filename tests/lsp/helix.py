"""Types into Helix, in a pseudo-terminal, and reads what it shows and saves. It runs in a copy of `project`."""

import os
import pty
import re
import select
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

ESCAPES_AND_BLANKS = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]|\s")


class Helix:
    def __init__(self, file: str) -> None:
        self.terminal, theirs = pty.openpty()
        subprocess.run(["stty", "rows", "40", "cols", "160"], stdin=theirs, check=True)
        environment = {**os.environ, "TERM": "xterm-256color"}
        self.process = subprocess.Popen(
            ["hx", file], stdin=theirs, stdout=theirs, stderr=theirs, env=environment, start_new_session=True
        )
        self.output = b""

    def press(self, keys: str, until: Callable[[], bool]) -> None:
        self.output = b""
        os.write(self.terminal, keys.encode())
        deadline = time.monotonic() + 30
        while not until():
            assert time.monotonic() < deadline, f"after {keys!r}: {ESCAPES_AND_BLANKS.sub(b'', self.output)!r}"
            if select.select([self.terminal], [], [], 0.05)[0]:
                self.output += (chunk := os.read(self.terminal, 65536))
                if b"\x1b[c" in chunk:  # It waits to hear what terminal this is.
                    os.write(self.terminal, b"\x1b[?62c")

    def see(self, keys: str, text: str) -> None:
        self.press(keys, lambda: text.replace(" ", "").encode() in ESCAPES_AND_BLANKS.sub(b"", self.output))


def saved(file: Path) -> str:
    try:
        return file.read_text()
    except FileNotFoundError:  # Helix moves it aside while it writes.
        return ""


def main() -> None:
    shader, module = Path("main.wesl"), Path("lights/point.wesl")
    original = shader.read_text()
    shader.write_text(original.replace("light.color", "light.colr"))
    helix = Helix(str(shader))
    try:
        helix.see("", "● 1")
        helix.see("]d", "has no member")
        helix.see(" a", "did you mean")
        helix.press("\r:w\r", lambda: saved(shader) == original)
        helix.see("/falloff\\(\rhh k", "How much of the light arrives")
        helix.see(" r", "rename-to")
        helix.see("\x15fade\r", "[+]")
        helix.press(":wa\r", lambda: "fn fade(" in saved(module) and "= fade(" in saved(shader))
    finally:
        helix.process.kill()
        helix.process.wait()
    print("a diagnostic, its fix, a hover and a rename work")


if __name__ == "__main__":
    main()
