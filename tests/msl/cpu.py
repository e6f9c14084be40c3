"""Runs compute shaders in MSL on the CPU, as a host would: each resource goes where woad's reflection says."""

import signal
import struct
import subprocess
import tempfile
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from interface import Interface
from toolchain import HERE, STRICT

# As in runner.cpp.
PRELUDE = """
struct __Invocation {
  const ulong* buffers;
  ulong workgroup_memory;
  packed_uint3 workgroups, size, workgroup;
  uint index;
  uint3 id() const { return uint3(index % size[0], index / size[0] % size[1], index / size[0] / size[1]); }
};
"""
BUILTINS = {
    "thread_position_in_threadgroup": "__it->id()",
    "thread_index_in_threadgroup": "__it->index",
    "thread_position_in_grid": "uint3(__it->workgroup) * uint3(__it->size) + __it->id()",
    "threadgroup_position_in_grid": "uint3(__it->workgroup)",
    "threadgroups_per_grid": "uint3(__it->workgroups)",
    "thread_index_in_simdgroup": "__it->index % 8",
    "threads_per_simdgroup": "8",
    "simdgroup_index_in_threadgroup": "__it->index / 8",
    "simdgroups_per_threadgroup": "(__it->size[0] * __it->size[1] * __it->size[2] + 7) / 8",
}
ENDINGS = {
    signal.SIGILL: "undefined behaviour",
    signal.SIGTRAP: "undefined behaviour",
    signal.SIGSEGV: "an access outside its memory",
    signal.SIGABRT: "a barrier that some threads do not reach",
    signal.SIGALRM: "a hang",
}


class Binding(NamedTuple):
    buffer: int
    offset: int
    size: int


class Step(NamedTuple):
    code: str
    target: dict  # The entry point's, from the reflection.
    bindings: dict  # By the group and binding in WGSL, or "immediate".
    workgroups: tuple


class Job(NamedTuple):
    buffers: list
    steps: list


def build_runner(folder):
    runner = folder / "runner"
    subprocess.run(["c++", "-std=c++20", "-rdynamic", HERE / "runner.cpp", "-o", runner], check=True)
    return runner


def binding_of(step, resource):
    source = resource["source"]
    return step.bindings[(source["group"], source["binding"]) if source else resource["role"]]


def internal_values(step):
    sizes = {item["name"]: binding_of(step, item).size for item in step.target["resources"] if item["source"]}
    data = bytearray(4 * len(step.target["internal_values"]))
    for value in step.target["internal_values"]:
        assert value["kind"] == "buffer_size"
        struct.pack_into("<I", data, value["offset"], sizes[value["resource"]])
    return bytes(data)


def workgroup_bytes(step):
    return sum(item["size"] for item in step.target["resources"] if item["role"] == "workgroup")


def launcher(step, symbol):
    """C++ that calls the entry point, with the arguments that the attributes of its parameters ask for."""
    interface = Interface(step.code)
    tables = {(item["kind"], item["slot"]["group"], item["slot"]["binding"]): item for item in step.target["resources"]}
    setup = []

    def argument(item, group=0):
        if item.attributes[0] in BUILTINS:
            return BUILTINS[item.attributes[0]]
        kind = item.attributes[0].split("(")[0]
        if kind == "id" and not item.type.endswith("*"):
            return "{}"
        resource = tables[kind, group, item.index(kind)]
        pointee = item.type[:-1]
        if resource["role"] == "workgroup":
            setup.append(f'static_assert(sizeof({pointee}) <= {resource["size"]}, "too little workgroup memory");')
            address = "__it->workgroup_memory"
        elif resource["role"] == "group":
            name = pointee.split()[-1]
            members = ", ".join(argument(member, item.index(kind)) for member in interface.structs[name])
            setup.append(f"{name} __{name} = {{{members}}};")
            address = f"ulong(&__{name})"
        else:
            binding = binding_of(step, resource)
            address = f"__it->buffers[{binding.buffer}] + {binding.offset}"
        return f"{'*' if item.type.endswith('&') else ''}({pointee}*)({address})"

    name = step.target["target_name"]
    arguments = ", ".join(map(argument, interface.functions[name].parameters))
    return f'{PRELUDE}extern "C" void {symbol}(const __Invocation* __it) {{ {" ".join(setup)} {name}({arguments}); }}'


def with_internal_values(job):
    """Gives each step a buffer of its own for them."""
    buffers, steps = list(job.buffers), []
    for step in job.steps:
        buffers.append(internal_values(step))
        steps.append(step._replace(bindings=step.bindings | {"internal": Binding(len(buffers) - 1, 0, 0)}))
    return Job(buffers, steps)


def request(job, first_kernel):
    parts = [struct.pack("<2I", len(job.buffers), len(job.steps))]
    parts += [struct.pack("<I", len(buffer)) + buffer for buffer in job.buffers]
    for number, step in enumerate(job.steps, first_kernel):
        size = step.target["workgroup_size"]
        parts.append(struct.pack("<8I", number, *step.workgroups, *size, workgroup_bytes(step)))
    return b"".join(parts)


def run(toolchain, runner, jobs):
    """For each job, its buffers after the last step, or a string that says what went wrong."""
    if not jobs:
        return []
    bound = [with_internal_values(job) for job in jobs]
    owners, sources, requests = [], [], []
    for owner, job in enumerate(bound):
        requests.append(request(job, len(sources)))
        for step in job.steps:
            owners.append(owner)
            sources.append(step.code + launcher(step, f"kernel{len(sources)}"))
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "kernels.so")
        if errors := toolchain.compile(sources, [*STRICT, "-shared", "-nostdlib++", "-o", library]):
            faults = {owners[index]: error for index, error in errors.items()}
            rest = iter(run(toolchain, runner, [job for owner, job in enumerate(jobs) if owner not in faults]))
            return [faults.get(owner) or next(rest) for owner in range(len(jobs))]
        done = subprocess.run([runner, library], input=b"".join(requests), stdout=subprocess.PIPE, check=True)
    answers, results = BytesIO(done.stdout), []
    for job in bound:
        (status,) = struct.unpack("<I", answers.read(4))
        buffers = [answers.read(len(buffer)) for buffer in job.buffers]
        results.append(f"stopped at {ENDINGS.get(status, status)}" if status else buffers[: -len(job.steps)])
    return results
