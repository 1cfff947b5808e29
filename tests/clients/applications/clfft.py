"""clFFT: Fourier transforms, with a generated kernel for each size."""

from workplace import SCRIPTS, Run, Workplace


def transform(place: Workplace, task: str) -> Run:
    return place.run("/usr/bin/python3", SCRIPTS / "fourier.py", "clfft", task)


def install(place: Workplace) -> None:
    """Debian has all of it."""


def check(place: Workplace) -> str:
    # It also succeeds when its test fails.
    place.run("clFFT-client", "--cpu", "--lenX=1024").find(r"Test \*+PASS")
    return transform(place, "check").find(r"^\d+ transforms.*")


def job(place: Workplace) -> Run:
    return transform(place, "job")
