"""The scene of path_tracer.wgsl, and a tracer that draws the same random numbers but tries every sphere."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from workload import Array

SPHERE = np.dtype([("center", "3f4"), ("radius", "f4"), ("color", "3f4"), ("material", "u4")])
NODE = np.dtype([("low", "3f4"), ("first", "u4"), ("high", "3f4"), ("count", "u4")])
LEAF_SIZE = 4

# As in the kernel.
MATTE, METAL, GLASS, LAMP = range(4)
NEAR = 1e-2
ROUGHNESS = 0.1
REFRACTIVE_INDEX = 1.5
SURE_BOUNCES = 2


@dataclass(frozen=True)
class Film:
    width: int
    height: int
    samples: int
    bounces: int


def scatter_spheres(random: Generator, count: int) -> Array:
    spheres = np.zeros(count, SPHERE)
    spheres["center"] = random.uniform((-14, -8, -24), (14, 8, -8), (count, 3))
    spheres["radius"] = random.uniform(0.3, 1, count)
    spheres["color"] = random.uniform(0.4, 0.95, (count, 3))
    spheres["material"] = random.choice([MATTE, METAL, GLASS, LAMP], count, p=[0.5, 0.25, 0.2, 0.05])
    spheres["color"][spheres["material"] == LAMP] *= 4
    return spheres


def build_hierarchy(spheres: Array) -> tuple[Array, Array]:
    """The spheres in the order of the leaves, and the nodes. Each node is halved along its longest side."""
    spheres = spheres.copy()
    spans, nodes = [(0, len(spheres))], []
    for start, end in spans:
        part = spheres[start:end]
        low = np.min(part["center"] - part["radius"][:, None], axis=0)
        high = np.max(part["center"] + part["radius"][:, None], axis=0)
        if len(part) <= LEAF_SIZE:
            nodes.append((low, start, high, len(part)))
            continue
        nodes.append((low, len(spans), high, 0))
        part[:] = part[np.argsort(part["center"][:, np.argmax(high - low)])]
        middle = (start + end) // 2
        spans += [(start, middle), (middle, end)]
    return spheres, np.array(nodes, NODE)


def random_numbers(seed: int) -> Iterator[float]:
    for step in itertools.count(1):
        bits = (seed + step * 0x9E3779B9) % 2**32
        bits = (bits ^ bits >> 16) * 0x85EBCA6B % 2**32
        bits = (bits ^ bits >> 13) * 0xC2B2AE35 % 2**32
        yield (bits >> 8) / 2**24


def unit(vector: Array) -> Array:
    return vector / float(np.linalg.norm(vector))


def reflect(direction: Array, normal: Array) -> Array:
    return direction - 2 * float(direction @ normal) * normal


def random_direction(numbers: Iterator[float]) -> Array:
    while True:
        point = 2 * np.fromiter(numbers, float, 3) - 1
        if point @ point < 1:
            return unit(point)


def through_glass(direction: Array, outward: Array, chance: float) -> Array:
    normal, ratio = (outward, 1 / REFRACTIVE_INDEX) if direction @ outward < 0 else (-outward, REFRACTIVE_INDEX)
    cosine = -float(direction @ normal)
    sideways = ratio * (direction + cosine * normal)
    if chance < 0.04 + 0.96 * (1 - cosine) ** 5 or sideways @ sideways > 1:
        return reflect(direction, normal)
    return sideways - float(np.sqrt(1 - sideways @ sideways)) * normal


def distances(spheres: Array, origin: Array, direction: Array) -> Array:
    """How far the ray goes to each sphere; infinite where it misses."""
    to_center = spheres["center"] - origin
    along = to_center @ direction
    discriminant = along**2 - np.sum(to_center**2, axis=1) + spheres["radius"].astype(float) ** 2
    roots = along + np.sqrt(np.abs(discriminant)) * [[-1], [1]]
    return np.asarray(np.where((discriminant >= 0) & (roots > NEAR), roots, np.inf).min(axis=0))


def trace(spheres: Array, direction: Array, bounces: int, numbers: Iterator[float]) -> Array:
    origin, throughput = np.zeros(3), np.ones(3)
    for bounce in range(bounces):
        reach = distances(spheres, origin, direction)
        if np.isinf(reach.min()):
            return throughput * (1 - float(direction[1] + 1) / 2 * np.array([0.6, 0.4, 0]))
        center, _, color, material = spheres[reach.argmin()]
        throughput *= color
        origin += reach.min() * direction
        normal = unit(origin - center)
        if material == LAMP:
            return throughput
        if material == MATTE:
            direction = unit(normal + random_direction(numbers))
        elif material == METAL:
            direction = unit(reflect(direction, normal) + ROUGHNESS * random_direction(numbers))
        else:
            direction = unit(through_glass(direction, normal, next(numbers)))
        if bounce >= SURE_BOUNCES:
            if next(numbers) >= throughput.max():
                break
            throughput /= throughput.max()
    return np.zeros(3)


def pixel_color(spheres: Array, film: Film, pixel: int) -> Array:
    row, column = divmod(pixel, film.width)
    color = np.zeros(3)
    for sample in range(film.samples):
        numbers = random_numbers(pixel * film.samples + sample)
        x = column + next(numbers) - film.width / 2
        y = row + next(numbers) - film.height / 2
        color += trace(spheres, unit(np.array([x, -y, -film.height])), film.bounces, numbers)
    return color / film.samples
