"""Times cuBLAS through PyTorch, as runner.py times a kernel."""

import importlib
import importlib.util

import numpy as np
from runner import Outcome, warm_up_rounds
from workload import Workload


def measure_cublas(workload: Workload, rounds: int) -> Outcome | None:
    """The product of the two inputs, summed and stored in f32. None without PyTorch or a CUDA device."""
    if not importlib.util.find_spec("torch"):
        return None
    torch = importlib.import_module("torch")
    if not torch.cuda.is_available():
        return None

    a, b = (torch.from_numpy(array).cuda() for array in workload.inputs)
    c = torch.empty(workload.result.shape, dtype=torch.float32, device="cuda")
    warm_up = warm_up_rounds(rounds)
    clocks = [[torch.cuda.Event(enable_timing=True) for _ in range(2)] for _ in range(warm_up + rounds)]
    # The host runs ahead of the device, so no time includes a launch.
    for start, end in clocks:
        c.fill_(np.nan)
        start.record()
        torch.mm(a, b, out_dtype=torch.float32, out=c)
        end.record()
    torch.cuda.synchronize()
    milliseconds = np.array([start.elapsed_time(end) for start, end in clocks[warm_up:]])
    return Outcome(torch.cuda.get_device_name(), milliseconds, workload.reference.fault(c.cpu().numpy()))
