/* Kernels that each do little but call one kind of built-in function. */
#include "rows.h"

/* Sums 4 reads, where `at` is a position in pixels that drifts across the rows. */
#define SAMPLING(image, type, sampler, read)                                                \
    "//! global 512 512\n//! tolerance 2e-2\n//! image " image "\n//! out float 1048576\n"  \
    "constant sampler_t how = " sampler ";\n"                                               \
    "kernel void run(read_only " type " image, global float4 *out) {\n"                     \
    "    int x = get_global_id(0), y = get_global_id(1);\n"                                 \
    "    float4 sum = 0;\n"                                                                 \
    "    for (int i = 0; i < 4; i++) {\n"                                                   \
    "        float2 at = (float2)(x * 0.875f + y * 0.125f, y * 0.875f - x * 0.125f) + i + " \
    "0.0625f;"                                                                              \
    "        sum += " read ";\n"                                                            \
    "    }\n"                                                                               \
    "    out[y * 512 + x] = sum;\n"                                                         \
    "}"
#define PLANE(format, sampler, read) SAMPLING("512 512 1 " format, "image2d_t", sampler, read)
#define VOLUME(format, sampler)                        \
    SAMPLING("64 64 64 " format, "image3d_t", sampler, \
             "read_imagef(image, how, (float4)(at / 8, i * 9.25f + 0.125f, 0))")
#define NEIGHBOUR "(int2)(x + i % 2 - 1, y + i / 2)"
#define NEAREST "CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST"
#define LINEAR "CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR"
#define WRAPPING(mode) "CLK_NORMALIZED_COORDS_TRUE | CLK_FILTER_LINEAR | CLK_ADDRESS_" mode

#define WRITING(format, write)                                                 \
    "//! global 1024 512\n//! canvas 1024 512 1 " format "\n"                  \
    "kernel void run(write_only image2d_t image) {\n"                          \
    "    int2 at = (int2)(get_global_id(0), get_global_id(1));\n"              \
    "    uint4 bytes = (uint4)(at.x, at.y, at.x + at.y, at.x ^ at.y) & 255;\n" \
    "    float4 colour = convert_float4(bytes) * 0x1.010102p-8f;\n"            \
    "    " write ";\n"                                                         \
    "}"

/* Applies `step` 8 times to small whole numbers, whose sums are exact in any order. */
#define COLLECTIVE(type, attribute, step)                              \
    "//! global 262144\n//! local 128\n//! in int 262144 random 0 8\n" \
    "//! out " type " 262144\n" attribute "\n"                         \
    "kernel void run(global const int *in, global " type " *out) {\n"  \
    "    " type " sum = 0, x = in[get_global_id(0)];\n"                \
    "    for (int i = 0; i < 8; i++, x++) sum += " step ";\n"          \
    "    out[get_global_id(0)] = sum;\n"                               \
    "}"
#define SUB_GROUP(type, step) \
    COLLECTIVE(type, "__attribute__((intel_reqd_sub_group_size(16)))", "sub_group_" step)
#define WORK_GROUP(type, step) COLLECTIVE(type, "", "work_group_" step)

/* Updates `*at`, where `x` is random. */
#define ATOMIC(index, update)                                               \
    "//! global 65536\n//! in uint 65536 random 0 1e9\n//! out uint 4096\n" \
    "kernel void run(global const uint *in, volatile global uint *out) {\n" \
    "    uint x = in[get_global_id(0)], old;\n"                             \
    "    volatile global uint *at = out + " index ";\n"                     \
    "    " update ";\n"                                                     \
    "}"
#define ADD_FLOAT "do old = *at; while (atomic_cmpxchg(at, old, as_uint(as_float(old) + 1)) != old)"

const BuiltinCall builtin_calls[] = {
    {"texel rgba8", PLANE("rgba8", NEAREST, "read_imagef(image, how, " NEIGHBOUR ")")},
    {"texel r8, border", PLANE("r8", "CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST",
                               "read_imagef(image, how, " NEIGHBOUR ")")},
    {"texel r32f", PLANE("r32f", NEAREST, "read_imagef(image, how, " NEIGHBOUR ")")},
    {"texel rgba32f", PLANE("rgba32f", NEAREST, "read_imagef(image, how, " NEIGHBOUR ")")},
    {"texel rgba8ui",
     PLANE("rgba8ui", NEAREST, "convert_float4(read_imageui(image, how, " NEIGHBOUR "))")},
    {"sample rgba8", PLANE("rgba8", NEAREST, "read_imagef(image, how, at)")},
    {"sample rgba32f", PLANE("rgba32f", NEAREST, "read_imagef(image, how, at)")},
    {"sample 3D rgba8", VOLUME("rgba8", NEAREST)},
    {"filter rgba8", PLANE("rgba8", LINEAR, "read_imagef(image, how, at)")},
    {"filter r32f", PLANE("r32f", LINEAR, "read_imagef(image, how, at)")},
    {"filter rgba32f", PLANE("rgba32f", LINEAR, "read_imagef(image, how, at)")},
    {"filter rgba16, repeat",
     PLANE("rgba16", WRAPPING("REPEAT"), "read_imagef(image, how, at / 256)")},
    {"filter 3D r32f", VOLUME("r32f", LINEAR)},
    {"filter 3D rgba32f", VOLUME("rgba32f", LINEAR)},
    {"write rgba8", WRITING("rgba8", "write_imagef(image, at, colour)")},
    {"write rgba8ui", WRITING("rgba8ui", "write_imageui(image, at, bytes)")},
    {"write r32f", WRITING("r32f", "write_imagef(image, at, colour)")},
    {"write rgba32f", WRITING("rgba32f", "write_imagef(image, at, colour)")},
    {"sub-group reduce", SUB_GROUP("float", "reduce_add(x)")},
    {"sub-group max double", SUB_GROUP("double", "reduce_max(x)")},
    {"sub-group scan", SUB_GROUP("int", "scan_inclusive_add(x)")},
    {"sub-group broadcast", SUB_GROUP("float", "broadcast(x, i)")},
    {"sub-group shuffle", SUB_GROUP("float", "shuffle_xor(x, i)")},
    {"sub-group any", SUB_GROUP("int", "any(x == 9) != 0")},
    {"sub-group ballot", SUB_GROUP("int", "ballot(x == 9).x")},
    {"work-group reduce", WORK_GROUP("float", "reduce_add(x)")},
    {"work-group min int", WORK_GROUP("int", "reduce_min(x)")},
    {"work-group scan", WORK_GROUP("int", "scan_exclusive_add(x)")},
    {"work-group scan double", WORK_GROUP("double", "scan_inclusive_add(x)")},
    {"work-group broadcast", WORK_GROUP("float", "broadcast(x, i)")},
    {"work-group all", WORK_GROUP("int", "all(x < 13) != 0")},
    {"atomic add", ATOMIC("0", "atomic_add(at, x)")},
    {"atomic max", ATOMIC("x % 4096", "atomic_max(at, x)")},
    {"atomic float sum", ATOMIC("get_global_id(0) / 64", ADD_FLOAT)},
    {0},
};
