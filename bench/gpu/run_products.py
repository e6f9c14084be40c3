#!/usr/bin/env python3
"""Times f16 matrix products with subgroup matrices against GLSL, a plain kernel and cuBLAS, and checks their results.

It needs numpy and a Vulkan driver with VK_KHR_cooperative_matrix; cuBLAS also needs PyTorch 2.8. compile_products.py
fills the folder. Any further KERNEL.VARIANT.spv in it is run and checked too. A wrong result fails the run; a missed
target does not.
"""

import math
import struct
from dataclasses import replace

import numpy as np
from command import argument_parser, parse_arguments, print_row, report_faults
from cublas import measure_cublas
from matrices import LAVAPIPE, NVIDIA, PATCH, Matrices
from runner import Outcome, measure_variants
from workload import Dispatch, Output, Reference, Workload, covering

SHAPE = (4096, 4096, 4096)
SMALL_SHAPE = (128, 80, 192)
SUBGROUPS = (2, 2)
PLAIN_TILE = (16, 16)
LEAST_OF_GLSL = 0.95
LEAST_OF_PLAIN = 4.0


def workloads(m: int, k: int, n: int, matrices: Matrices) -> dict[str, Workload]:
    random = np.random.default_rng(1)
    a, b = (random.standard_normal(shape).astype(np.float16) for shape in ((m, k), (k, n)))
    plain = Workload(
        uniform=struct.pack("3I", m, k, n),
        inputs=[a, b],
        scratch=[],
        result=Output((m, n)),
        dispatches=[Dispatch("main", covering((n, m), PLAIN_TILE))],
        reference=Reference(a.astype(float) @ b.astype(float), tolerance=k * 2e-6),
    )
    block = tuple(count * PATCH[matrices] * matrices.side for count in SUBGROUPS)
    blocked = replace(plain, dispatches=[Dispatch("main", covering((n, m), block))], matrices=matrices)
    return {
        "staged": blocked,
        "direct": blocked,
        "plain-f16": plain,
        "plain-f32": replace(plain, inputs=[a.astype(np.float32), b.astype(np.float32)]),
    }


def print_times(outcomes: dict[str, Outcome]) -> None:
    print_row("", ["median ms", "quartiles", "TFLOP/s"])
    for name, outcome in outcomes.items():
        teraflops = 2 * math.prod(SHAPE) / outcome.median / 1e9
        print_row(name, [f"{outcome.median:.3f}", f"{outcome.spread:.2%}", f"{teraflops:.1f}"])


def print_speeds(outcomes: dict[str, Outcome]) -> None:
    def compare(name: str, other: str, least: float | None = None) -> None:
        speed = outcomes[other].median / outcomes[name].median
        target = f" (target: at least {least:.2f}, {'met' if speed >= least else 'missed'})" if least else ""
        print(f"speed of {name} over {other}: {speed:.3f}{target}")

    compare("staged.woad", "staged.glsl", LEAST_OF_GLSL)
    compare("direct.woad", "direct.glsl", LEAST_OF_GLSL)
    plain = min("plain-f16.woad", "plain-f32.woad", key=lambda name: outcomes[name].median)
    compare("staged.woad", plain, LEAST_OF_PLAIN)
    if "cuBLAS" in outcomes:
        compare("staged.woad", "cuBLAS")
    else:
        print("cuBLAS was not timed: it needs PyTorch and a CUDA device")


def main() -> None:
    args = parse_arguments(argument_parser(__doc__), "compile_products.py")
    folder = args.folder / "small" if args.small else args.folder
    kernels = workloads(*SMALL_SHAPE, LAVAPIPE) if args.small else workloads(*SHAPE, NVIDIA)
    outcomes: dict[str, Outcome] = {}
    for kernel, workload in kernels.items():
        usual = ["woad", "unguarded", "glsl"] if workload.matrices else ["woad"]
        row = measure_variants(args.folder / "time-kernel", workload, folder / kernel, usual, args.rounds)
        outcomes |= {f"{kernel}.{variant}": outcome for variant, outcome in row.items()}

    print(outcomes["staged.woad"].device)
    if not args.small:
        if cublas := measure_cublas(kernels["staged"], args.rounds):
            outcomes["cuBLAS"] = cublas
        print_times(outcomes)
        print()
        print_speeds(outcomes)
    report_faults(outcomes)


if __name__ == "__main__":
    main()
