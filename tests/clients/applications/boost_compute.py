"""Boost.Compute: the algorithms of the C++ library, with a generated kernel for each use."""

from workplace import SCRIPTS, Run, Workplace


def install(place: Workplace) -> None:
    options = ["-O1", "-DCL_TARGET_OPENCL_VERSION=300", f"-o{place.folder}/algorithms"]
    place.run("g++", *options, SCRIPTS / "algorithms.cpp", "-lOpenCL")


def check(place: Workplace) -> str:
    # With one compute unit, its scan stops after half of the numbers.
    run = place.run(place.folder / "algorithms", "100003", SORREL_THREADS="2")
    return run.find(r"^\d+ algorithms.*")


def job(place: Workplace) -> Run:
    return place.run(place.folder / "algorithms", "10000000")
