"""Prints figures beside their targets."""

from dataclasses import dataclass
from math import inf


@dataclass(frozen=True)
class Target:
    least: float = -inf
    most: float = inf

    def holds(self, value: float) -> bool:
        return self.least <= value <= self.most

    def __str__(self) -> str:
        return f"at most {self.most:g}" if self.least == -inf else f"at least {self.least:g}"


def heading(text: str) -> None:
    print(f"\n== {text}", flush=True)


def figure(name: str, value: float, target: Target | None = None, note: str = "") -> None:
    verdict = "" if target is None else f"{'met' if target.holds(value) else 'MISSED':6} {target}"
    number = f"{value:5}   " if isinstance(value, int) else f"{value:8.2f}"
    print(f"{name:48}{number}  {verdict:21}{note}".rstrip(), flush=True)


def microseconds(nanoseconds: float) -> str:
    return f"{nanoseconds / 1000:,.2f} µs"
