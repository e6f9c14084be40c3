"""Links Vello's and Bevy's shaders to WGSL text, beside the `wesl` crate.

In a request, PATH is a folder with a file for each module, which is called by the module's path. ENTRY_POINT is the
root's path, and the rest are the features that are on. Both programs hold the sources in memory.
"""

import shutil
import sys
from pathlib import Path
from statistics import geometric_mean

from cpu import programs
from cpu.meter import Failure, Job, Request, Timer
from cpu.report import Target, figure, heading, microseconds

sys.path.append(str(programs.ROOT / "tests/wesl"))
from catalog import Shader, bevy_shaders, module_of, vello_shaders  # noqa: E402


def write_modules(shader: Shader, folder: Path) -> None:
    """The shaders of a project share their packages and constants."""
    folder.mkdir(exist_ok=True)
    for package, root in shader.packages.items():
        for file in root.rglob("*.wesl"):
            shutil.copyfile(file, folder / module_of(file, package, root))
    (folder / "constants").write_text("".join(f"const {name} = {value};\n" for name, value in shader.constants.items()))


def compare(name: str, shaders: list[Shader], scratch: Path, rounds: int) -> None:
    folder = scratch / name
    write_modules(shaders[0], folder)
    rows = []
    with Timer(programs.woad_timer()) as woad, Timer(programs.wesl_timer()) as wesl:
        for shader in shaders:
            features = next(iter(shader.feature_sets.values()))
            cold, warm = (Request(job, folder, shader.module, features) for job in (Job.LINK, Job.RELINK))
            if woad.try_time(cold) and wesl.try_time(cold):
                passes = [(wesl.time(cold), woad.time(cold), woad.time(warm)) for _ in range(rounds)]
                rows.append([min(timings).nanoseconds for timings in zip(*passes, strict=True)])
    if not rows:
        raise Failure(f"no shader of {name} links with both")
    theirs, ours, again = (sum(column) for column in zip(*rows, strict=True))
    ratios = [row[0] / row[1] for row in rows]
    figure(f"{name}: shaders that both link", len(rows), note=f"of {len(shaders)}")
    figure("  speed, in total", theirs / ours, Target(least=4), f"{microseconds(ours)} against {microseconds(theirs)}")
    figure("  speed, geometric mean", geometric_mean(ratios), Target(least=4))
    figure("  speed, on the least favourable shader", min(ratios))
    figure("  speed, with the files already parsed", theirs / again, note=microseconds(again))


def run(projects: Path, scratch: Path, rounds: int) -> None:
    heading(f"linking WESL, beside the wesl crate {programs.locked_version(programs.WESL, 'wesl')}")
    compare("Vello", vello_shaders(projects), scratch, rounds)
    compare("Bevy", bevy_shaders(projects), scratch, rounds)
