"""VkFFT: Fourier transforms, with a generated kernel for each size."""

from workplace import Run, Workplace


def install(place: Workplace) -> None:
    place.pip("pyopencl==2025.2.7", "numpy==2.3.5")
    # It is built from source. That part only writes the kernels, so it needs no optimiser.
    settings = {"VKFFT_BACKEND": "opencl", "CFLAGS": "-O0", "CXXFLAGS": "-O0"}
    place.run(place.python, "-m", "pip", "install", "pyvkfft==2025.1.1", **settings)


def check(place: Workplace) -> str:
    return place.script("fourier.py", "vkfft", "check").find(r"^\d+ transforms.*")


def job(place: Workplace) -> Run:
    return place.script("fourier.py", "vkfft", "job")
