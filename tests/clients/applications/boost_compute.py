"""Boost.Compute: the algorithms of the C++ library, with a generated kernel for each use."""

from workplace import SCRIPTS, Run, Workplace


def install(place: Workplace) -> None:
    options = ["-O1", "-DCL_TARGET_OPENCL_VERSION=300", f"-o{place.folder}/algorithms"]
    place.run("g++", *options, SCRIPTS / "algorithms.cpp", "-lOpenCL")


def check(place: Workplace) -> str:
    return place.run(place.folder / "algorithms", "100003").find(r"^\d+ algorithms.*")


def job(place: Workplace) -> Run:
    return place.run(place.folder / "algorithms", "10000000")
