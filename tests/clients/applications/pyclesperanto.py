"""pyclesperanto: filters, labelling and measurements of microscopy volumes."""

from workplace import Run, Workplace

RELEASE = "pyclesperanto==0.25.1"


def install(place: Workplace) -> None:
    place.pip(RELEASE, "numpy==2.3.5", "pytest==9.1.1", "scikit-image==0.26.0")
    place.pip_source(RELEASE)


def check(place: Workplace) -> str:
    # The tests on blobs download their image.
    return place.pytest("tests", "-k", "not blobs")


def job(place: Workplace) -> Run:
    return place.script("segment_nuclei.py")
