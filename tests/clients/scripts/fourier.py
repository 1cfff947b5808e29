"""Fourier transforms by VkFFT or clFFT, against NumPy's: fourier.py vkfft|clfft check|job."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import pyopencl as cl
from pyopencl import array

# A batch along the first axis, and the type of its elements.
Case = tuple[tuple[int, ...], Any]

CHECKS: list[Case] = [
    *(((4, length), np.complex64) for length in (8, 64, 243, 625, 343, 1001, 4096, 65536, 360_000)),
    ((3, 1024), np.complex128),
    ((2, 100, 60), np.complex128),
    ((1, 512, 512), np.complex64),
    ((1, 30, 32, 35), np.complex64),
]
JOBS: list[Case] = [
    ((512, 4000), np.complex64),
    ((1, 1080, 1920), np.complex64),
    ((1, 96, 96, 96), np.complex128),
]
REPEATS = 40

Transform = Callable[[], object]
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)


def vkfft(source: array.Array, target: array.Array) -> Transform:
    from pyvkfft.opencl import VkFFTApp

    plan = VkFFTApp(source.shape, source.dtype, queue, ndim=source.ndim - 1, inplace=False)
    return lambda: plan.fft(source, target)


def clfft(source: array.Array, target: array.Array) -> Transform:
    from gpyfft import FFT

    return FFT(context, queue, source, target, axes=range(source.ndim - 1, 0, -1)).enqueue


library, task = {"vkfft": vkfft, "clfft": clfft}[sys.argv[1]], sys.argv[2]
cases, repeats = {"check": (CHECKS, 1), "job": (JOBS, REPEATS)}[task]
for shape, element in cases:
    real = np.finfo(element)
    values = np.random.default_rng(1).random((*shape, 2), real.dtype).view(element)[..., 0] - 0.5
    source = array.to_device(queue, values)
    target = array.empty_like(source)
    transform = library(source, target)
    for _ in range(repeats):
        transform()
    # The last of the batch, since NumPy is slow.
    expected = np.fft.fftn(values[-1])
    error = np.linalg.norm(target.get()[-1] - expected) / np.linalg.norm(expected)
    assert error < 50 * real.eps, (shape, error)
print(f"{len(cases)} transforms agree with NumPy")
