"""Compiles and launches the kernels: on a GPU for real work, or on the CPU for tests."""

import ctypes
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor

from network_file import Shape

BLOCK = 128
MOST_ARGUMENTS = 8


def compile_kernels(shape: Shape, compiler: list[str], folder: str) -> Path:
    defines = {
        "HIDDEN": shape.hidden,
        "HEADS": shape.heads,
        "BUCKETS": shape.buckets,
        "KING_BUCKETS": ",".join(map(str, shape.king_buckets)),
        "THREAT_PLANES": shape.threat_planes,
    }
    source, output = Path(folder, "kernels.cu"), Path(folder, "kernels")
    lines = [f"#define {name} {value}" for name, value in defines.items()]
    lines += [f'#include "{name}.cuh"' for name in ("offshoots", "teacher", "student")]
    source.write_text("\n".join([*lines, ""]))
    subprocess.run([*compiler, "-O3", "-I", Path(__file__).parent, source, "-o", output], check=True)
    return output


class Device:
    """Makes itself torch's default. Every argument of a kernel is a tensor."""

    def launch(self, kernel: str, threads: int, *tensors: Tensor) -> None:
        assert threads % BLOCK == 0 and all(tensor.is_contiguous() for tensor in tensors)
        pointers = (ctypes.c_void_p * MOST_ARGUMENTS)(*(tensor.data_ptr() for tensor in tensors))
        self.run(kernel, threads, pointers)

    def run(self, kernel: str, threads: int, pointers: ctypes.Array[ctypes.c_void_p]) -> None:
        raise NotImplementedError

    def record(self, work: Callable[[], None]) -> Callable[[], None]:
        """A quicker way to do `work` again and again, on the same tensors."""
        return work


class Cpu(Device):
    def __init__(self, shape: Shape) -> None:
        torch.set_default_device("cpu")
        compiler = ["g++", "-shared", "-fPIC", "-fno-strict-aliasing", "-x", "c++"]
        with tempfile.TemporaryDirectory() as folder:
            self.library = ctypes.CDLL(compile_kernels(shape, compiler, folder))

    def run(self, kernel: str, threads: int, pointers: ctypes.Array[ctypes.c_void_p]) -> None:
        self.library.launch(self.library[kernel], threads, pointers)


class Gpu(Device):
    def __init__(self, shape: Shape) -> None:
        torch.set_default_device("cuda")
        torch.backends.cuda.matmul.allow_tf32 = True
        torch.backends.cuda.matmul.allow_bf16_reduced_precision_reduction = False
        torch.zeros(1)  # makes the context that the driver's calls use
        self.driver, self.module = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p()
        with tempfile.TemporaryDirectory() as folder:
            code = compile_kernels(shape, ["nvcc", "-arch=native", "-cubin"], folder).read_bytes()
        self.call("cuModuleLoadData", ctypes.byref(self.module), code)

    def call(self, name: str, *arguments: object) -> None:
        if error := self.driver[name](*arguments):
            raise RuntimeError(f"{name} failed with CUDA error {error}")

    def run(self, kernel: str, threads: int, pointers: ctypes.Array[ctypes.c_void_p]) -> None:
        function, stream = ctypes.c_void_p(), ctypes.c_void_p(torch.cuda.current_stream().cuda_stream)
        self.call("cuModuleGetFunction", ctypes.byref(function), self.module, kernel.encode())
        first = ctypes.addressof(pointers)
        arguments = (ctypes.c_void_p * MOST_ARGUMENTS)(*range(first, first + 8 * MOST_ARGUMENTS, 8))
        self.call("cuLaunchKernel", function, threads // BLOCK, 1, 1, BLOCK, 1, 1, 0, stream, arguments, None)

    def record(self, work: Callable[[], None]) -> Callable[[], None]:
        stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()  # type: ignore[no-untyped-call]
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            for _ in range(3):  # torch sets things up on first use, which a graph cannot hold
                work()
        torch.cuda.synchronize()
        with torch.cuda.graph(graph, stream=stream, capture_error_mode="thread_local"):
            work()
        return graph.replay


def own_head(values: Tensor, heads: Tensor, width: int) -> Tensor:
    """From the outputs of all heads side by side, those of each sample's own."""
    values = values.view(len(values), -1, width)
    return values.gather(1, heads.view(-1, 1, 1).expand(-1, 1, width)).squeeze(1)
