"""The inputs of each kernel, and its answer as numpy computes it in double precision.

Each function is named after its kernel. The full sizes take an H100 about a millisecond or more. No size is a multiple
of the workgroup's, so the kernels' edge cases run too.
"""

import struct
from collections.abc import Callable

import numpy as np
import path_tracing
from numpy.random import Generator
from workload import Dispatch, Output, Reference, Workload, covering, sample_rows


def matmul(random: Generator, small: bool) -> Workload:
    m, k, n = (70, 90, 50) if small else (2500, 2200, 2300)
    a, b = (random.standard_normal(shape, np.float32) for shape in ((m, k), (k, n)))
    return Workload(
        uniform=struct.pack("3I", m, k, n),
        inputs=[a, b],
        scratch=[],
        result=Output((m, n)),
        dispatches=[Dispatch("main", covering((n, m), (16, 16)))],
        reference=Reference(a.astype(float) @ b, tolerance=k * 1e-6),
    )


def prefix_sum(random: Generator, small: bool) -> Workload:
    count = 600_001 if small else 130_000_001
    blocks = covering((count,), (2048,))
    values = random.integers(30, size=count, dtype=np.uint32)
    return Workload(
        uniform=struct.pack("2I", count, blocks[0]),
        inputs=[values],
        scratch=[Output((blocks[0],), np.uint32)],
        result=Output((count,), np.uint32),
        dispatches=[
            Dispatch("scan_blocks", blocks),
            Dispatch("scan_block_sums", (1, 1, 1)),
            Dispatch("add_block_sums", blocks),
        ],
        reference=Reference(np.cumsum(values, dtype=np.uint32) - values),
    )


def n_body(random: Generator, small: bool) -> Workload:
    count, time_step, softening = 500 if small else 100_000, 0.5, 0.01
    bodies = random.standard_normal((count, 8), np.float32)
    bodies[:, 3] = random.uniform(0.5, 1.5, count) / count
    position, mass, velocity, age = np.split(bodies.astype(float), [3, 4, 7], axis=1)

    rows = sample_rows(count, 200)
    for row in rows:
        towards = position - position[row]
        distance = np.sqrt(np.sum(towards**2, axis=1, keepdims=True) + softening)
        velocity[row] += time_step * np.sum(towards * mass / distance**3, axis=0)
    moved = np.hstack([position + time_step * velocity, mass, velocity, age + time_step])
    return Workload(
        uniform=struct.pack("I2f", count, time_step, softening),
        inputs=[bodies],
        scratch=[],
        result=Output((count, 8)),
        dispatches=[Dispatch("main", covering((count,), (64,)))],
        reference=Reference(moved[rows], rows, tolerance=2e-5),
    )


def blur(random: Generator, small: bool) -> Workload:
    width, height, radius = (150, 40, 12) if small else (6004, 4004, 12)
    picture = random.random((height, width, 4), np.float32)
    offsets = np.arange(-radius, radius + 1)
    weights = np.exp(-2 * (offsets / radius) ** 2)
    weights /= weights.sum()

    rows = sample_rows(width * height, 6000)
    ys = np.clip(rows[:, None] // width + offsets, 0, height - 1)
    xs = np.clip(rows[:, None] % width + offsets, 0, width - 1)
    blurred = np.einsum("pyxc,y,x->pc", picture[ys[:, :, None], xs[:, None, :]], weights, weights)
    return Workload(
        uniform=struct.pack("3i", width, height, radius),
        inputs=[weights[radius:].astype(np.float32), picture],
        scratch=[Output((width * height, 4))],
        result=Output((width * height, 4)),
        dispatches=[
            Dispatch("blur_rows", covering((width, height), (128, 1))),
            Dispatch("blur_columns", covering((width, height), (16, 16))),
        ],
        reference=Reference(blurred, rows, tolerance=1e-5),
    )


def path_tracer(random: Generator, small: bool) -> Workload:
    film = path_tracing.Film(*((44, 30) if small else (1924, 1084)), samples=4, bounces=8)
    spheres, nodes = path_tracing.build_hierarchy(path_tracing.scatter_spheres(random, 500))
    rows = sample_rows(film.width * film.height, 400 if small else 2000)
    colors = np.array([[*path_tracing.pixel_color(spheres, film, int(row)), 1] for row in rows])
    return Workload(
        uniform=struct.pack("3Ii", film.width, film.height, film.samples, film.bounces),
        inputs=[spheres, nodes],
        scratch=[],
        result=Output((film.width * film.height, 4)),
        dispatches=[Dispatch("main", covering((film.width, film.height), (8, 8)))],
        # Each bounce magnifies rounding errors, so a few long paths go another way in single precision.
        reference=Reference(colors, rows, tolerance=2e-3, outlier_share=0.02),
    )


def histogram(random: Generator, small: bool) -> Workload:
    count, workgroups = (100_001, 4) if small else (250_000_001, 256)
    pixels = random.integers(1 << 32, size=count, dtype=np.uint32)
    channels = pixels.view(np.uint8).reshape(count, 4).T[:3]
    return Workload(
        uniform=struct.pack("I", count),
        inputs=[pixels],
        scratch=[],
        result=Output((3 * 256,), np.uint32, fill=0),
        dispatches=[Dispatch("main", (workgroups, 1, 1))],
        reference=Reference(np.concatenate([np.bincount(levels, minlength=256) for levels in channels])),
    )


WORKLOADS: dict[str, Callable[[Generator, bool], Workload]] = {
    make.__name__: make for make in (matmul, prefix_sum, n_body, blur, path_tracer, histogram)
}
