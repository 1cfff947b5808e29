"""CLBlast multiplies matrices with matrices and with vectors, in single and double precision."""

import ctypes
from ctypes import byref, c_double, c_float, c_size_t, c_void_p
from typing import Any

import numpy as np
import pyopencl as cl
from pyopencl import array

SIZE, MATRIX_PRODUCTS, VECTOR_PRODUCTS = 1536, 4, 100
ROW_MAJOR, NOT_TRANSPOSED = 101, 111

clblast = ctypes.CDLL("libclblast.so.1")
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)


def operand(values: array.Array) -> tuple[c_void_p, c_size_t, c_size_t]:
    """The buffer, its offset, and the distance between rows or between a vector's elements."""
    return c_void_p(values.data.int_ptr), c_size_t(0), c_size_t(SIZE if values.ndim == 2 else 1)


def call(routine: str, *arguments: object) -> None:
    handle = c_void_p(queue.int_ptr)
    status = clblast[f"CLBlast{routine}"](ROW_MAJOR, *arguments, byref(handle), None)
    assert status == 0, (routine, status)


PRECISIONS: dict[str, Any] = {"S": c_float, "D": c_double}
for letter, real in PRECISIONS.items():
    random = np.random.default_rng(1)
    a, b = random.random((2, SIZE, SIZE), dtype=real)
    x = random.random(SIZE, dtype=real)
    product, image = array.zeros(queue, a.shape, real), array.zeros(queue, x.shape, real)
    on_device = [array.to_device(queue, values) for values in (a, b, x)]
    left, right, vector = map(operand, on_device)
    size = c_size_t(SIZE)
    for _ in range(MATRIX_PRODUCTS):
        shape = NOT_TRANSPOSED, NOT_TRANSPOSED, size, size, size
        call(f"{letter}gemm", *shape, real(1), *left, *right, real(0), *operand(product))
    for _ in range(VECTOR_PRODUCTS):
        factors = real(1), *left, *vector, real(0)
        call(f"{letter}gemv", NOT_TRANSPOSED, size, size, *factors, *operand(image))
    # Freivalds' test, which costs far less than the product.
    np.testing.assert_allclose(product.get() @ x, a @ (b @ x), rtol=1e-4)
    np.testing.assert_allclose(image.get(), a @ x, rtol=1e-4)
