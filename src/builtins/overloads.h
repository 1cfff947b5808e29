/* What every file of built-ins starts from: how a definition is marked, and lists of types.
 *
 * All of OpenCL C is declared, so any built-in may call any other, in any file and at any width.
 * Vector overloads that work element by element are never written out. The linker of built-ins
 * makes one from the scalar overload marked ELEMENTWISE when a program first uses it: scalar
 * arguments go to every element, and a pointer to a vector becomes a pointer to each element.
 * Where an element of `name` differs from scalar `name`, it is defined as `name_element`. */
#pragma once

/* Programs without the generic address space call the overloads for the named ones. */
#define __opencl_c_named_address_space_builtins 1
#include <opencl-c.h>

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#include "builtins/primitives.h"

#define BUILTIN __attribute__((overloadable))
#define ELEMENTWISE BUILTIN __attribute__((section("elementwise")))
#define HELPER static inline __attribute__((overloadable, always_inline))
#define UNROLLED _Pragma("unroll")

/* Each list calls `define(item, ...)` for its items. Different lists nest. */
// clang-format off
#define EACH_SIGNED(define, ...) \
    define(char, ##__VA_ARGS__) define(short, ##__VA_ARGS__) \
    define(int, ##__VA_ARGS__) define(long, ##__VA_ARGS__)
#define EACH_UNSIGNED(define, ...) \
    define(uchar, ##__VA_ARGS__) define(ushort, ##__VA_ARGS__) \
    define(uint, ##__VA_ARGS__) define(ulong, ##__VA_ARGS__)
#define EACH_FLOAT(define, ...) \
    define(half, ##__VA_ARGS__) define(float, ##__VA_ARGS__) define(double, ##__VA_ARGS__)
#define EACH_INTEGER(...) EACH_SIGNED(__VA_ARGS__) EACH_UNSIGNED(__VA_ARGS__)
#define EACH_SCALAR(...) EACH_INTEGER(__VA_ARGS__) EACH_FLOAT(__VA_ARGS__)

#define EACH_WIDTH(define, ...) \
    define(2, ##__VA_ARGS__) define(3, ##__VA_ARGS__) define(4, ##__VA_ARGS__) \
    define(8, ##__VA_ARGS__) define(16, ##__VA_ARGS__)

/* Address spaces: those that work-items share, those that can be written, and all. */
#define EACH_SHARED_SPACE(define, ...) \
    define(global, ##__VA_ARGS__) define(local, ##__VA_ARGS__) define(generic, ##__VA_ARGS__)
#define EACH_WRITABLE_SPACE(define, ...) \
    EACH_SHARED_SPACE(define, ##__VA_ARGS__) define(private, ##__VA_ARGS__)
#define EACH_SPACE(define, ...) \
    EACH_WRITABLE_SPACE(define, ##__VA_ARGS__) define(constant, ##__VA_ARGS__)
// clang-format on

/* The integer types of the same size as a scalar type. */
#define SIGNED(type) JOIN(SIGNED_, type)
#define SIGNED_char char
#define SIGNED_uchar char
#define SIGNED_short short
#define SIGNED_ushort short
#define SIGNED_half short
#define SIGNED_int int
#define SIGNED_uint int
#define SIGNED_float int
#define SIGNED_long long
#define SIGNED_ulong long
#define SIGNED_double long
#define UNSIGNED(type) JOIN(u, SIGNED(type))

#define JOIN(left, right) JOIN_EXPANDED(left, right)
#define JOIN_EXPANDED(left, right) left##right
#define BITS(type) ((int)sizeof(type) * 8)
#define AS(type, value) __builtin_astype(value, type)
