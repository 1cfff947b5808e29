"""darktable develops a raw photograph. Its kernels work on images of four floats a pixel."""

import re
import struct
from pathlib import Path

from workplace import SCRIPTS, Failure, Run, Workplace

LEAST_PSNR = 45

# What is added to the default processing: each module, its version and its parameters.
EDITS = [
    ("nlmeans", 2, struct.pack("4f", 2, 50, 0.5, 1)),
    ("bilat", 3, struct.pack("i4f", 1, 0.5, 0.5, 0.25, 0.5)),
    ("sharpen", 1, struct.pack("3f", 2, 0.5, 0.5)),
    ("velvia", 2, struct.pack("2f", 25, 1)),
]
SIDECAR = """<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:darktable="http://darktable.sf.net/" darktable:xmp_version="5"
 darktable:auto_presets_applied="0" darktable:history_end="{count}" darktable:iop_order_version="2">
<darktable:history><rdf:Seq>{steps}</rdf:Seq></darktable:history>
</rdf:Description></rdf:RDF></x:xmpmeta>
"""
STEP = """<rdf:li darktable:num="{}" darktable:operation="{}" darktable:modversion="{}"
 darktable:params="{}" darktable:enabled="1" darktable:multi_priority="0"/>"""


def develop(place: Workplace, result: Path, *options: str) -> Run:
    result.unlink(missing_ok=True)
    files = place.folder / "photo.dng", place.folder / "edits.xmp", result
    return place.run("darktable-cli", *files, "--core", "-d", "opencl", "-d", "perf", *options)


def enable_device(place: Workplace) -> None:
    """darktable disables a CPU device when it first sees it, in the eighth field of a setting."""
    settings = place.home / ".config/darktable/darktablerc"
    if settings.exists():
        return
    place.run("darktable-cltest")
    pattern = r"^(cldevice_v4_\w+=(\S+ ){7})1 "
    settings.write_text(re.sub(pattern, r"\g<1>0 ", settings.read_text(), flags=re.MULTILINE))


def install(place: Workplace) -> None:
    place.run("/usr/bin/python3", SCRIPTS / "raw_photo.py", place.folder / "photo.dng")
    steps = [
        STEP.format(i, name, version, data.hex()) for i, (name, version, data) in enumerate(EDITS)
    ]
    (place.folder / "edits.xmp").write_text(SIDECAR.format(count=len(steps), steps="".join(steps)))
    develop(place, place.folder / "expected.ppm", "--disable-opencl")


def check(place: Workplace) -> str:
    modules = job(place).output.count("' on GPU")
    return f"{modules} modules together agree with darktable's own code"


def job(place: Workplace) -> Run:
    enable_device(place)
    result = place.home / "result.ppm"
    # It would switch OpenCL off if the device lost a short race against its own code.
    run = develop(place, result, "--conf", "opencl=TRUE")
    # A module that fails is silently run without OpenCL.
    if fallback := re.search("processed `.*' on CPU", run.output):
        raise Failure(fallback[0])
    for label in "demosaic", "astrophoto denoise", "local contrast", "sharpen", "velvia":
        run.find(f"processed `{label}' on GPU")
    files = "-i", result, "-i", place.folder / "expected.ppm"
    comparison = place.run("ffmpeg", *files, "-filter_complex", "psnr", "-f", "null", "-")
    if (psnr := float(comparison.find(r"PSNR .* min:(\S+)"))) < LEAST_PSNR:
        raise Failure(f"the PSNR against darktable's own code is {psnr} dB")
    return run
