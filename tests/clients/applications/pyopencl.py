"""PyOpenCL: the API from Python, with generated element-wise, reduction, scan and sort kernels."""

from workplace import Run, Workplace

RELEASE = "pyopencl==2026.1.5"


def install(place: Workplace) -> None:
    place.pip(RELEASE, "numpy==2.3.5", "mako==1.3.10", "pytest==9.1.1")
    place.pip_source(RELEASE)


def check(place: Workplace) -> str:
    # That test reads an attribute that PyOpenCL no longer has, in a part that the peers skip.
    return place.pytest("test", "-k", "not test_get_info", PYOPENCL_TEST="0")


def job(place: Workplace) -> Run:
    return place.script("array_algorithms.py", PYOPENCL_CTX="0")
