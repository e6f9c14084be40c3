"""What a kernel is given, and what it must answer."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matrices import Matrices
from numpy.typing import NDArray

Array = NDArray[Any]
NAN_BITS = 0xFFFFFFFF


@dataclass(frozen=True)
class Output:
    """A storage buffer that is filled before each run, so that no variant finds the answer of another."""

    shape: tuple[int, ...]
    dtype: type[np.generic] = np.float32
    fill: int = NAN_BITS

    @property
    def size(self) -> int:
        return int(np.prod(self.shape)) * np.dtype(self.dtype).itemsize


@dataclass(frozen=True)
class Dispatch:
    entry: str
    workgroups: tuple[int, int, int]


@dataclass(frozen=True)
class Reference:
    """`values` are the result's `rows`, which are all of them unless that would take too long."""

    values: Array
    rows: Array | None = None
    tolerance: float = 0
    outlier_share: float = 0

    def fault(self, result: Array) -> str | None:
        if not np.isfinite(result).all():
            return "some values are unwritten or not finite"
        found = result if self.rows is None else result[self.rows]
        differs = np.abs(found - self.values) > self.tolerance if self.tolerance else found != self.values
        wrong = np.count_nonzero(differs.reshape(len(found), -1).any(axis=1))
        return f"{wrong} of {len(found)} rows are wrong" if wrong > self.outlier_share * len(found) else None


@dataclass(frozen=True)
class Workload:
    """The first four members are the bindings of group 0, in order."""

    uniform: bytes
    inputs: list[Array]
    scratch: list[Output]
    result: Output
    dispatches: list[Dispatch]
    reference: Reference
    matrices: Matrices | None = None


def covering(size: tuple[int, ...], workgroup: tuple[int, ...]) -> tuple[int, int, int]:
    """The workgroups that cover a grid of one to three dimensions."""
    x, y, z, *_ = [-(-length // step) for length, step in zip(size, workgroup, strict=True)] + [1, 1]
    return x, y, z


def sample_rows(count: int, most: int) -> Array:
    """Some rows at random, with the first and the last."""
    return np.union1d([0, count - 1], np.random.default_rng(0).choice(count, min(count, most), replace=False))
