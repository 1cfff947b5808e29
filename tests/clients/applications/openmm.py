"""OpenMM: molecular dynamics, with generated kernels that are written for a GPU's warps."""

from workplace import Run, Workplace


def install(place: Workplace) -> None:
    place.pip("openmm==8.6.1", "numpy==2.3.5")


def check(place: Workplace) -> str:
    run = place.run(place.python, "-m", "openmm.testInstallation")
    # It also succeeds when it finds no OpenCL platform.
    difference = run.find(r"^Reference vs\. OpenCL: (\S+)")
    run.find("All differences are within tolerance")
    return f"forces differ from the reference by {difference}"


def job(place: Workplace) -> Run:
    return place.script("molecular_dynamics.py")
