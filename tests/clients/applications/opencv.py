"""OpenCV: image processing, which runs in OpenCL when an image is a UMat."""

from workplace import Run, Workplace

# Without the first OpenCV uses GPUs only, and without the second it hides a kernel's failure.
SETTINGS = {"OPENCV_OPENCL_DEVICE": ":CPU:0", "OPENCV_OPENCL_RAISE_ERROR": "1"}


def install(place: Workplace) -> None:
    place.pip("opencv-python-headless==5.1.0.95", "numpy==2.3.5")


def check(place: Workplace) -> str:
    return place.script("image_operations.py", "compare", **SETTINGS).find(r"^\d+ operations.*")


def job(place: Workplace) -> Run:
    return place.script("image_operations.py", "video", **SETTINGS)
