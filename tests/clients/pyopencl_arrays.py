"""PyOpenCL's arrays and algorithms on Sorrel must agree with NumPy."""

import unittest
import warnings

import numpy as np
import pyopencl as cl
import pyopencl.algorithm
import pyopencl.array
import pyopencl.clmath
import pyopencl.scan
from numpy.testing import assert_allclose, assert_array_equal

COUNT = 100_003


class Arrays(unittest.TestCase):
    def setUp(self) -> None:
        (platform,) = cl.get_platforms()
        self.assertEqual(platform.name, "Sorrel")
        self.queue = cl.CommandQueue(cl.Context(platform.get_devices(cl.device_type.CPU)))
        self.random = np.random.default_rng(1)
        # PyOpenCL warns about any text in the log of a clean build.
        warnings.simplefilter("error", cl.CompilerWarning)

    def numbers(self, dtype: type) -> tuple[np.ndarray, cl.array.Array]:
        """The same random numbers on the host and on the device."""
        host: np.ndarray = self.random.uniform(1, 100, COUNT).astype(dtype)
        return host, cl.array.to_device(self.queue, host)

    def test_arithmetic(self) -> None:
        for dtype in np.int32, np.float32, np.float64:
            with self.subTest(dtype):
                a, device_a = self.numbers(dtype)
                b, device_b = self.numbers(dtype)
                assert_allclose((3 * device_a + device_a * device_b).get(), 3 * a + a * b, 1e-6)

    def test_math_functions(self) -> None:
        a, device_a = self.numbers(np.float32)
        assert_allclose((cl.clmath.log(device_a) / device_a).get(), np.log(a) / a, 1e-5)
        assert_allclose(cl.clmath.sin(device_a).get(), np.sin(a), 1e-5)

    def test_reductions(self) -> None:
        a, device_a = self.numbers(np.int32)
        b, device_b = self.numbers(np.float64)
        self.assertEqual(cl.array.sum(device_a).get(), a.sum())
        self.assertEqual(cl.array.max(device_b).get(), b.max())
        assert_allclose(cl.array.dot(device_b, device_b).get(), b @ b, 1e-12)

    def test_scans(self) -> None:
        a, device_a = self.numbers(np.int32)
        assert_array_equal(cl.array.cumsum(device_a).get(), a.cumsum())
        cl.scan.ExclusiveScanKernel(self.queue.context, np.int32, "a + b", "0")(device_a)
        assert_array_equal(device_a.get(), a.cumsum() - a)

    def test_compaction(self) -> None:
        a, device_a = self.numbers(np.int32)
        kept, count, _ = cl.algorithm.copy_if(device_a, "ary[i] % 3 == 0")
        assert_array_equal(kept.get()[: count.get()], a[a % 3 == 0])


if __name__ == "__main__":
    unittest.main()
