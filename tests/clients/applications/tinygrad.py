"""tinygrad: neural networks, with a generated kernel for each fused operation and shape."""

from workplace import Run, Workplace

# The latest release whose source package has the operator tests. They compare with PyTorch.
RELEASE = "tinygrad==0.12.0"


def install(place: Workplace) -> None:
    place.conda("python=3.12", "pip", "numpy=2.5.4", "pytorch=2.13.0=cpu_generic*", "pytest=9.1.1")
    place.pip(RELEASE)
    place.pip_source(RELEASE)


def check(place: Workplace) -> str:
    return place.pytest("test/test_ops.py", CL="1")


def job(place: Workplace) -> Run:
    return place.script("train_network.py", CL="1")
