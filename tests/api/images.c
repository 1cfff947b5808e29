/* Images as the host sees them. */
#include "api/common.h"

#include <math.h>
#include <string.h>

static const size_t zero[3] = {0};
static const cl_image_format byte_format = {CL_R, CL_UNSIGNED_INT8};

static cl_mem new_image(cl_mem_flags flags, cl_image_format format, cl_image_desc desc,
                        void *host) {
    cl_int status;
    cl_mem image = clCreateImage(fixture.context, flags, &format, &desc, host, &status);
    assert_cl(status);
    return image;
}

TEST(every_type_takes_the_hosts_pitches) {
    unsigned char host[64];
    for (size_t i = 0; i < sizeof host; i++) host[i] = i;
    const struct {
        cl_image_desc desc;
        size_t region[3];
        unsigned char expected[8];
    } cases[] = {
        {{CL_MEM_OBJECT_IMAGE1D, 3, .image_row_pitch = 4}, {3, 1, 1}, {0, 1, 2}},
        {{CL_MEM_OBJECT_IMAGE2D, 2, 2, .image_row_pitch = 4}, {2, 2, 1}, {0, 1, 4, 5}},
        {{CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, .image_array_size = 2, 4, 12}, {2, 2, 1}, {0, 1, 12, 13}},
        {{CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, 2, .image_array_size = 2, 4, 12},
         {2, 2, 2},
         {0, 1, 4, 5, 12, 13, 16, 17}},
        {{CL_MEM_OBJECT_IMAGE3D, 2, 2, 2, .image_slice_pitch = 6},
         {2, 2, 2},
         {0, 1, 2, 3, 6, 7, 8, 9}},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        unsigned char pixels[8] = {0};
        cl_mem image = new_image(i % 2 ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR, byte_format,
                                 cases[i / 2].desc, host);
        assert_cl(clEnqueueReadImage(fixture.queue, image, CL_TRUE, zero, cases[i / 2].region, 0, 0,
                                     pixels, 0, NULL, NULL));
        assert_memory_equal(pixels, cases[i / 2].expected, sizeof pixels);
        assert_cl(clReleaseMemObject(image));
    }
}

TEST(fill_colours_are_rounded_saturated_and_ordered) {
    const struct {
        cl_image_format format;
        union {
            cl_float reals[4];
            cl_int integers[4];
        } color;
        cl_uint expected;
    } cases[] = {
        {{CL_BGRA, CL_UNORM_INT8}, {.reals = {2, 0.5F, NAN, 0.25F}}, 0x40ff8000},
        {{CL_RA, CL_SNORM_INT16}, {.reals = {-3, 0, 0, 1}}, 0x7fff8001},
        {{CL_ARGB, CL_SIGNED_INT8}, {.integers = {-300, 300, -1, 5}}, 0xff7f8005},
        {{CL_RG, CL_UNSIGNED_INT16}, {.integers = {-1, 9}}, 0x0009ffff},
        {{CL_RG, CL_HALF_FLOAT}, {.reals = {1, -1e9F}}, 0xfc003c00},
        {{CL_sRGBA, CL_UNORM_INT8}, {.reals = {0.5F, 0.002F, 1, 0.5F}}, 0x80ff07bc},
        {{CL_DEPTH, CL_FLOAT}, {.reals = {0.5F}}, 0x3f000000},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cl_uint pixels[6] = {0};
        cl_uint filled = cases[i].expected;
        cl_mem image =
            new_image(CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, cases[i].format,
                      (cl_image_desc){
                          .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 3, .image_height = 2},
                      pixels);
        assert_cl(clEnqueueFillImage(fixture.queue, image, &cases[i].color, (size_t[]){1, 0, 0},
                                     (size_t[]){2, 2, 1}, 0, NULL, NULL));
        assert_cl(clEnqueueReadImage(fixture.queue, image, CL_TRUE, (size_t[3]){0},
                                     (size_t[]){3, 2, 1}, 0, 0, pixels, 0, NULL, NULL));
        assert_memory_equal(pixels, ((cl_uint[]){0, filled, filled, 0, filled, filled}),
                            sizeof pixels);
        assert_cl(clReleaseMemObject(image));
    }
}

TEST(an_image_on_a_buffer_shares_its_bytes) {
    char bytes[] = "abcdefghijkl";
    cl_mem buffer = fixture_buffer(bytes, 12);
    cl_image_desc desc = {CL_MEM_OBJECT_IMAGE2D, 3, 4, .image_row_pitch = 4, .buffer = buffer};
    cl_int status;
    assert_null(clCreateImage(fixture.context, 0, &byte_format, &desc, NULL, &status));
    assert_cl_error(CL_INVALID_IMAGE_DESCRIPTOR, status);
    desc.image_height = 3;
    cl_mem image = new_image(0, byte_format, desc, NULL);
    assert_cl(clEnqueueCopyImage(fixture.queue, image, image, zero, (size_t[]){2, 1, 0},
                                 (size_t[]){1, 2, 1}, 0, NULL, NULL));
    assert_cl_error(CL_INVALID_VALUE,
                    clEnqueueReadImage(fixture.queue, image, CL_TRUE, zero, (size_t[]){1, 1, 2}, 0,
                                       0, bytes, 0, NULL, NULL));
    fixture_read(buffer, bytes, 12);
    assert_string_equal(bytes, "abcdefahijel");
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseMemObject(image));
}

TEST(formats_are_invalid_or_only_unsupported) {
    cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE1D, .image_width = 1};
    cl_int status;
    clCreateImage(fixture.context, 0, &(cl_image_format){CL_BGRA, CL_FLOAT}, &desc, NULL, &status);
    assert_cl_error(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, status);
    clCreateImage(fixture.context, 0, &(cl_image_format){CL_RGB, CL_UNORM_SHORT_565}, &desc, NULL,
                  &status);
    assert_cl_error(CL_IMAGE_FORMAT_NOT_SUPPORTED, status);
}
