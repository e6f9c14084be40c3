"""Times whole processes."""

import os
import time
from collections.abc import Sequence
from pathlib import Path

from cpu.meter import Failure

Command = Sequence[str | Path]

SILENCE = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]


def nanoseconds(command: Command) -> int:
    # `subprocess` would add a good part of a millisecond.
    arguments, environment = [str(word) for word in command], dict(os.environ)
    start = time.perf_counter_ns()
    _, status = os.waitpid(os.posix_spawn(arguments[0], arguments, environment, file_actions=SILENCE), 0)
    elapsed = time.perf_counter_ns() - start
    if status != 0:
        raise Failure(f"`{' '.join(arguments[:6])} ...` ended with status {os.waitstatus_to_exitcode(status)}")
    return elapsed


def in_turns(commands: Sequence[Command], runs: int) -> list[Sequence[int]]:
    """Each command's times. They take turns, so that noise hits them all."""
    return list(zip(*([nanoseconds(command) for command in commands] for _ in range(runs)), strict=True))
