"""Peak memory beside naga, on the largest shaders that both compile."""

from collections.abc import Sequence
from itertools import islice
from statistics import geometric_mean

from cpu import meter, programs, report
from cpu.corpus import Shader
from cpu.meter import Failure, Job, Timer

LARGEST = 10
TARGET = report.Target(most=0.5)


def run(shaders: Sequence[Shader]) -> None:
    compilers = programs.woad_timer(), programs.naga_timer()
    requests = (shader.request(Job.COMPILE) for shader in sorted(shaders, key=lambda shader: -shader.size))
    with Timer(compilers[0]) as woad, Timer(compilers[1]) as naga:
        largest = list(islice((item for item in requests if woad.try_time(item) and naga.try_time(item)), LARGEST))
    if not largest:
        raise Failure("there is no shader that both woad and naga compile")

    report.heading(f"Peak heap memory, on the {len(largest)} largest shaders")
    print(f"{'source':>10}{'woad':>10}{'naga':>10}  (KiB)")
    ratios = []
    for request in largest:
        ours, theirs = (meter.peak_bytes(compiler, request) for compiler in compilers)
        print(f"{request.path.stat().st_size >> 10:10}{ours >> 10:10}{theirs >> 10:10}  {request.path.name}")
        ratios.append(ours / theirs)
    report.figure("peak memory over naga's, geometric mean", geometric_mean(ratios), TARGET)
    report.figure("on the worst shader", max(ratios), TARGET)
