/* Image formats, addressing and filtering. */
#include "support/registry.h"

#include <math.h>

static cl_mem create_image(cl_image_format format, cl_image_desc shape, void *data) {
    cl_int status;
    cl_mem_flags flags = data ? CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR : CL_MEM_READ_WRITE;
    cl_mem image = clCreateImage(fixture.context, flags, &format, &shape, data, &status);
    assert_cl(status);
    return image;
}

typedef struct FormatCase {
    cl_image_format format;
    size_t size;
    uint8_t texel[16]; /* After the write. */
    cl_float4 read;
} FormatCase;

/* Floats are written as (0.5, -2, 0.2, 1), and integers as (1, 200, -70000, 4). */
static const FormatCase format_cases[] = {
    {{CL_RGBA, CL_UNORM_INT8}, 4, {128, 0, 51, 255}, {{128 / 255.0f, 0, 0.2f, 1}}},
    {{CL_BGRA, CL_UNORM_INT8}, 4, {51, 0, 128, 255}, {{128 / 255.0f, 0, 0.2f, 1}}},
    {{CL_RG, CL_SNORM_INT8}, 2, {64, 0x80}, {{64 / 127.0f, -1, 0, 1}}},
    {{CL_R, CL_UNORM_INT16}, 2, {0, 0x80}, {{32768 / 65535.0f, 0, 0, 1}}},
    {{CL_A, CL_UNORM_INT8}, 1, {255}, {{0, 0, 0, 1}}},
    {{CL_RGBA, CL_HALF_FLOAT},
     8,
     {0, 0x38, 0, 0xc0, 0x66, 0x32, 0, 0x3c},
     {{0.5f, -2, 0x1.998p-3f, 1}}},
    {{CL_LUMINANCE, CL_FLOAT}, 4, {0, 0, 0, 0x3f}, {{0.5f, 0.5f, 0.5f, 1}}},
    {{CL_RGBA, CL_SIGNED_INT8}, 4, {1, 127, 0x80, 4}, {{1, 127, -128, 4}}},
    {{CL_RGBA, CL_SIGNED_INT32},
     16,
     {1, 0, 0, 0, 200, 0, 0, 0, 0x90, 0xee, 0xfe, 0xff, 4},
     {{1, 200, -70000, 4}}},
    {{CL_RGBA, CL_UNSIGNED_INT16}, 8, {1, 0, 200, 0, 255, 255, 4}, {{1, 200, 65535, 4}}},
};

static const char format_source[] =
    "kernel void test(read_write image2d_array_t image, global float4 *out) {"
    "    int4 at = (int4)(get_global_id(0), 1, get_image_array_size(image) - 1, 0);"
    "    int4 whole = (int4)(1, 200, -70000, 4);"
    "    int type = get_image_channel_data_type(image);"
    "    bool is_signed = type >= CLK_SIGNED_INT8 && type <= CLK_SIGNED_INT32;"
    "    bool is_unsigned = type >= CLK_UNSIGNED_INT8 && type <= CLK_UNSIGNED_INT32;"
    "    if (is_signed) write_imagei(image, at, whole);"
    "    else if (is_unsigned) write_imageui(image, at, as_uint4(whole));"
    "    else write_imagef(image, at, (float4)(0.5f, -2, 0.2f, 1));"
    "    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);"
    "    out[at.x] = is_signed     ? convert_float4(read_imagei(image, at))"
    "                : is_unsigned ? convert_float4(read_imageui(image, at))"
    "                              : read_imagef(image, at);"
    "}";

TEST(image_formats_are_written_and_read) {
    enum { WIDTH = 21 };
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D_ARRAY, WIDTH, 2, .image_array_size = 3};
    cl_kernel kernel = fixture_kernel(format_source, "-cl-std=CL3.0", "test");
    cl_float4 read[WIDTH];
    cl_mem out = fixture_buffer(NULL, sizeof read);
    for (size_t i = 0; i < G_N_ELEMENTS(format_cases); i++) {
        const FormatCase *expected = &format_cases[i];
        cl_mem image = create_image(expected->format, shape, NULL);
        fixture_arguments(kernel, VALUE(image), VALUE(out));
        fixture_launch(kernel, .global = {WIDTH});
        uint8_t row[WIDTH * sizeof expected->texel];
        assert_cl(clEnqueueReadImage(fixture.queue, image, CL_TRUE, (size_t[]){0, 1, 2},
                                     (size_t[]){WIDTH, 1, 1}, 0, 0, row, 0, NULL, NULL));
        fixture_read(out, read, sizeof read);
        for (size_t x = 0; x < WIDTH; x++) {
            assert_memory_equal(row + x * expected->size, expected->texel, expected->size);
            for (int c = 0; c < 4; c++) assert_float_equal(read[x].s[c], expected->read.s[c], 1e-7);
        }
        clReleaseMemObject(image);
    }
    clReleaseMemObject(out);
    clReleaseKernel(kernel);
}

enum { SIDE = 4, SAMPLES = 200 };

/* The red of an sRGB image whose texel (x, y, z) holds its index, times four. */
static double texel_value(const int at[3], cl_addressing_mode mode) {
    int index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int i = at[axis], period = (i % (2 * SIDE) + 2 * SIDE) % (2 * SIDE);
        if (mode == CL_ADDRESS_CLAMP && (i < 0 || i >= SIDE)) return 0;
        if (mode == CL_ADDRESS_REPEAT) i = period % SIDE;
        if (mode == CL_ADDRESS_MIRRORED_REPEAT) i = MIN(period, 2 * SIDE - 1 - period);
        index = index * SIDE + CLAMP(i, 0, SIDE - 1);
    }
    double encoded = 4 * index / 255.0;
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static double sample(cl_float4 at, cl_addressing_mode mode, bool linear) {
    double sum = 0;
    for (int tap = 0; tap < (linear ? 8 : 1); tap++) {
        int texel[3];
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            double distance = at.s[axis] * SIDE - (linear ? 0.5 : 0);
            texel[axis] = (int)floor(distance) + (tap >> axis & 1);
            if (linear) weight *= 1 - fabs(distance - texel[axis]);
        }
        sum += weight * texel_value(texel, mode);
    }
    return sum;
}

TEST(samplers_address_and_filter) {
    cl_uint texels[SIDE * SIDE * SIDE];
    for (size_t i = 0; i < G_N_ELEMENTS(texels); i++) texels[i] = 4 * i;
    cl_float4 points[SAMPLES]; /* From -1.5 to 2.5, and never on the edge of a texel. */
    for (int i = 0; i < 4 * SAMPLES; i++) points[i / 4].s[i % 4] = (i * i % 127 - 47.5f) / 32;

    cl_mem image = create_image(
        (cl_image_format){CL_sRGBA, CL_UNORM_INT8},
        (cl_image_desc){CL_MEM_OBJECT_IMAGE3D, SIDE, SIDE, .image_depth = SIDE}, texels);
    float red[SAMPLES];
    cl_mem in = fixture_buffer(points, sizeof points), out = fixture_buffer(NULL, sizeof red);
    cl_kernel kernel = fixture_kernel(
        "kernel void test(image3d_t image, sampler_t s, global float4 *at, global float *red) {"
        "    red[get_global_id(0)] = read_imagef(image, s, at[get_global_id(0)]).x;"
        "}",
        NULL, "test");
    for (cl_uint mode = CL_ADDRESS_CLAMP_TO_EDGE; mode <= CL_ADDRESS_MIRRORED_REPEAT; mode++)
        for (cl_uint filter = CL_FILTER_NEAREST; filter <= CL_FILTER_LINEAR; filter++) {
            cl_sampler sampler = clCreateSampler(fixture.context, CL_TRUE, mode, filter, NULL);
            fixture_arguments(kernel, VALUE(image), VALUE(sampler), VALUE(in), VALUE(out));
            fixture_launch(kernel, .global = {SAMPLES});
            fixture_read(out, red, sizeof red);
            for (int i = 0; i < SAMPLES; i++)
                assert_float_equal(red[i], sample(points[i], mode, filter == CL_FILTER_LINEAR),
                                   1e-5);
            clReleaseSampler(sampler);
        }
    clReleaseKernel(kernel);
    clReleaseMemObject(image);
    clReleaseMemObject(in);
    clReleaseMemObject(out);
}
