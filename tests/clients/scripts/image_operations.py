"""OpenCV on UMat. `compare` holds many operations against Mat, and `video` processes a clip."""

import sys
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np

FRAMES = 12
TURN = cv2.getRotationMatrix2D((300, 200), 10, 0.9)
TILT = np.array([[1, 0.1, 0], [0.05, 1, 0], [1e-4, 0, 1]])
DISC = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
SHARPEN = np.array([[0, -1, 0], [-1, 5, -1], [0, -1, 0]], np.float32)

Image = Any  # A NumPy array or a UMat.


def scene(width: int, height: int) -> np.ndarray:
    coarse = np.random.default_rng(1).integers(256, size=(height // 12, width // 12, 3))
    return cv2.resize(coarse.astype(np.uint8), (width, height), interpolation=cv2.INTER_CUBIC)


def grey(image: Image) -> Image:
    return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def real(image: Image) -> Image:
    return cv2.multiply(grey(image), 1.0, dtype=cv2.CV_32F)


def flow(before: Image, after: Image) -> Image:
    return cv2.calcOpticalFlowFarneback(before, after, None, 0.5, 3, 13, 3, 5, 1.1, 0)


def product(matrix: Image) -> Image:
    """Without the third matrix, OpenCV would multiply on the host."""
    return cv2.gemm(matrix, matrix, 1, matrix, 1, flags=cv2.GEMM_2_T)


def shifted(image: Image, size: tuple[int, int], distance: float) -> Image:
    return cv2.warpAffine(image, np.array([[1.0, 0, distance], [0, 1, 0]]), size)


OPERATIONS: dict[str, Callable[[Image], Image]] = {
    "addWeighted": lambda image: cv2.addWeighted(image, 0.3, cv2.flip(image, 1), 0.7, 1),
    "bilateralFilter": lambda image: cv2.bilateralFilter(grey(image), 7, 50, 3),
    "boxFilter": lambda image: cv2.blur(image, (7, 7)),
    "calcHist": lambda image: cv2.calcHist([grey(image)], [0], None, [256], [0, 256]),
    "Canny": lambda image: cv2.Canny(grey(image), 50, 150),
    "CLAHE": lambda image: cv2.createCLAHE().apply(grey(image)),
    "cornerHarris": lambda image: cv2.cornerHarris(real(image), 3, 3, 0.04),
    "cvtColor HSV": lambda image: cv2.cvtColor(image, cv2.COLOR_BGR2HSV),
    "cvtColor Lab": lambda image: cv2.cvtColor(image, cv2.COLOR_BGR2Lab),
    "cvtColor YUV": lambda image: cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420),
    "dft": lambda image: cv2.dft(real(image), flags=cv2.DFT_COMPLEX_OUTPUT),
    "equalizeHist": lambda image: cv2.equalizeHist(grey(image)),
    "Farneback": lambda image: flow(grey(image), shifted(grey(image), (640, 480), 2)),
    "fastNlMeans": lambda image: cv2.fastNlMeansDenoising(grey(image), None, 10, 3, 7),
    "filter2D": lambda image: cv2.filter2D(image, -1, SHARPEN),
    "GaussianBlur": lambda image: cv2.GaussianBlur(image, (9, 9), 2),
    "gemm": lambda image: product(cv2.resize(real(image), (256, 256))),
    "integral": lambda image: cv2.integral(grey(image)),
    "Laplacian": lambda image: cv2.Laplacian(image, cv2.CV_16S, ksize=5),
    "medianBlur": lambda image: cv2.medianBlur(image, 5),
    "minMaxLoc": lambda image: cv2.minMaxLoc(real(image))[:2],
    "morphologyEx": lambda image: cv2.morphologyEx(image, cv2.MORPH_GRADIENT, DISC),
    "phase": lambda image: cv2.phase(real(image), real(cv2.flip(image, 0))),
    "pyrDown": lambda image: cv2.pyrDown(image),
    "pyrUp": lambda image: cv2.pyrUp(image),
    "reduce": lambda image: cv2.reduce(real(image), 1, cv2.REDUCE_SUM),
    "resize area": lambda image: cv2.resize(image, (250, 170), interpolation=cv2.INTER_AREA),
    "resize linear": lambda image: cv2.resize(image, (901, 703)),
    "Sobel": lambda image: cv2.Sobel(grey(image), cv2.CV_32F, 1, 0),
    "sum": lambda image: cv2.sumElems(image),
    "threshold": lambda image: cv2.threshold(grey(image), 100, 255, cv2.THRESH_TRUNC)[1],
    "transpose": lambda image: cv2.transpose(image),
    "warpAffine": lambda image: cv2.warpAffine(image, TURN, (640, 480)),
    "warpPerspective": lambda image: cv2.warpPerspective(image, TILT, (640, 480)),
}


def numbers(result: Image) -> np.ndarray:
    return np.ravel(result.get() if isinstance(result, cv2.UMat) else result).astype(float)


def compare() -> None:
    """The two paths round and treat borders differently, so a few elements may stray."""
    image = scene(640, 480)
    for name, operation in OPERATIONS.items():
        expected, got = numbers(operation(image)), numbers(operation(cv2.UMat(image)))
        strays = np.mean(~np.isclose(got, expected, 0.01, 0.01 * np.abs(expected).max()))
        assert strays < 0.01, f"{name} differs in {strays:.1%} of its elements"
    print(f"{len(OPERATIONS)} operations on UMat agree with Mat")


def video() -> None:
    """Cleans each frame of a panning clip, and finds its edges, corners and motion."""
    size = (1920, 1080)
    background = cv2.UMat(scene(*size))
    contrast = cv2.createCLAHE()
    before = None
    for index in range(FRAMES):
        frame = cv2.GaussianBlur(shifted(background, size, 4 * index), (5, 5), 1.2)
        light = contrast.apply(cv2.bilateralFilter(grey(frame), 5, 30, 2))
        edges = cv2.dilate(cv2.Canny(light, 50, 150), DISC)
        assert cv2.countNonZero(edges) > 0
        assert cv2.minMaxLoc(cv2.cornerHarris(light, 3, 3, 0.04))[1] > 0
        small = cv2.pyrDown(grey(frame))
        if before:
            motion = cv2.mean(flow(before, small))[0]
            assert abs(motion - 2) < 0.2, motion
        before = small


assert cv2.ocl.useOpenCL()
{"compare": compare, "video": video}[sys.argv[1]]()
