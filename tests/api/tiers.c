/* Code that was made for one launch must never run another that it does not fit. */
#include "api/common.h"

#include <ftw.h>

enum { CAPACITY = 1 << 16 };

static const char source[] =
    "kernel void scale(global int *out, global const int *in, int factor) {\n"
    "    size_t i = get_global_id(0);\n"
    "    out[i] = -1;\n"
    "    out[i] = in[i] * factor + get_global_size(0) + 3 * get_local_size(0);\n"
    "}\n";

typedef struct Case {
    cl_int factor;
    size_t global, local, offset;
    bool in_place;
} Case;

static unsigned cached_files;

static int count_file(G_GNUC_UNUSED const char *path, G_GNUC_UNUSED const struct stat *status,
                      int kind) {
    cached_files += kind == FTW_F;
    return 0;
}

static unsigned count_cached_files(void) {
    cached_files = 0;
    ftw(fixture.folder, count_file, 8);
    return cached_files;
}

static void check_case(cl_kernel kernel, cl_mem out, cl_mem in, Case launch) {
    static cl_int result[CAPACITY];
    fixture_arguments(kernel, VALUE(out), VALUE((cl_mem){launch.in_place ? out : in}),
                      VALUE(launch.factor));
    fixture_launch(kernel, .global = {launch.global}, .local = {launch.local},
                   .offset = {launch.offset});
    fixture_read(out, result, sizeof result);
    cl_int expected = (launch.in_place ? -1 : 5) * launch.factor + launch.global + 3 * launch.local;
    assert_int_equal(result[launch.offset], expected);
    assert_int_equal(result[launch.offset + launch.global - 1], expected);
}

TEST(hot_kernels_are_tuned_and_broken_facts_are_noticed) {
    const Case cases[] = {
        {2, 32768, 64, 0, false}, {7, 32768, 64, 0, false},     {7, 16384, 64, 0, false},
        {7, 16384, 16, 0, false}, {7, 16384, 16, 20000, false}, {7, 16384, 16, 0, true},
    };
    cl_kernel kernel = fixture_kernel(source, NULL, "scale");
    cl_mem out = fixture_buffer(NULL, CAPACITY * sizeof(cl_int));
    cl_mem in = fixture_buffer(NULL, CAPACITY * sizeof(cl_int));
    assert_cl(clEnqueueFillBuffer(fixture.queue, in, &(cl_int){5}, 4, 0, CAPACITY * sizeof(cl_int),
                                  0, NULL, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        check_case(kernel, out, in, cases[i]);
        /* Each case breaks one more fact, so staying with it leads to one more variant. */
        for (unsigned before = count_cached_files();
             !getenv("SORREL_TIER") && count_cached_files() == before;)
            check_case(kernel, out, in, cases[i]);
        for (size_t earlier = 0; earlier <= i; earlier++)
            check_case(kernel, out, in, cases[earlier]);
    }
    assert_cl(clReleaseMemObject(out) | clReleaseMemObject(in) | clReleaseKernel(kernel));
}

/* Work-items idle until the host has seen the tuned variant reach the cache, but not for long, so
 * that chunks go on ending. */
TEST(a_long_launch_is_tuned_while_it_runs) {
    fixture_needs_cpu();
    cl_kernel kernel =
        fixture_kernel("kernel void linger(global int *visits, volatile global int *hurry) {\n"
                       "    for (int i = 0; i < 200000 && !*hurry; i++) {}\n"
                       "    visits[get_global_id(0)]++;\n"
                       "}\n",
                       NULL, "linger");
    enum { ITEMS = 1 << 16 };
    g_autofree cl_int *visits = g_new0(cl_int, ITEMS);
    volatile cl_int hurry = getenv("SORREL_TIER") != NULL;
    cl_event event;
    assert_cl(clSetKernelArgSVMPointer(kernel, 0, visits));
    assert_cl(clSetKernelArgSVMPointer(kernel, 1, (const void *)(uintptr_t)&hurry));
    assert_cl(enqueue_items(fixture.queue, kernel, ITEMS, NULL, &event));
    for (unsigned before = count_cached_files(); !hurry; g_usleep(1000))
        hurry = count_cached_files() > before;
    assert_cl(clWaitForEvents(1, &event));
    size_t wrong = 0;
    for (size_t i = 0; i < ITEMS; i++) wrong += visits[i] != 1;
    assert_int_equal(wrong, 0);
    assert_cl(clReleaseEvent(event) | clReleaseKernel(kernel));
}

/* Tuned code has larger packs, and the tiles were cut for those of quick code. That has one
 * register only because lanes leave the loop at different times. */
TEST(code_that_takes_over_runs_each_work_item_once) {
    cl_kernel kernel =
        fixture_kernel("kernel void visit(global int *visits, int rounds) {\n"
                       "    float x = get_global_id(0);\n"
                       "    for (int i = get_global_id(0) % 2; i < rounds; i++) x = x * 0.5f + 1;\n"
                       "    visits[get_global_id(0)] += x == 2;\n"
                       "}\n",
                       NULL, "visit");
    enum { ITEMS = 128 * 1009 };
    g_autofree cl_int *visits = g_new0(cl_int, ITEMS);
    cl_mem buffer = fixture_buffer(visits, ITEMS * sizeof *visits);
    fixture_arguments(kernel, VALUE(buffer), VALUE((cl_int){getenv("SORREL_TIER") ? 200 : 40000}));
    fixture_launch(kernel, .global = {ITEMS});
    fixture_read(buffer, visits, ITEMS * sizeof *visits);
    size_t wrong = 0;
    for (size_t i = 0; i < ITEMS; i++) wrong += visits[i] != 1;
    assert_int_equal(wrong, 0);
    assert_cl(clReleaseMemObject(buffer) | clReleaseKernel(kernel));
}

/* How long each work-item loops is in the data, so the tuned code has rivals. */
TEST(rivals_share_launches_and_run_each_work_item_once) {
    fixture_needs_cpu();
    cl_kernel kernel =
        fixture_kernel("kernel void walk(global int *visits, global const int *next) {\n"
                       "    int steps = 0;\n"
                       "    for (int at = get_global_id(0); at; at = next[at]) steps++;\n"
                       "    visits[get_global_id(0)] += steps;\n"
                       "}\n",
                       NULL, "walk");
    enum { ITEMS = 64 * 1009, FILES_OF_QUICK_TUNED_AND_RIVAL = 3, LAUNCHES_TO_JUDGE = 40 };
    g_autofree cl_int *next = g_new(cl_int, ITEMS), *visits = g_new0(cl_int, ITEMS);
    for (int i = 0; i < ITEMS; i++) next[i] = i / 2;
    cl_mem in = fixture_buffer(next, ITEMS * sizeof *next),
           out = fixture_buffer(visits, ITEMS * sizeof *visits);
    fixture_arguments(kernel, VALUE(out), VALUE(in));
    unsigned all_files =
        count_cached_files() + (getenv("SORREL_TIER") ? 0 : FILES_OF_QUICK_TUNED_AND_RIVAL);
    unsigned launches = 0;
    for (unsigned since = 0; since < LAUNCHES_TO_JUDGE; launches++) {
        fixture_launch(kernel, .global = {ITEMS});
        since += count_cached_files() >= all_files;
    }
    fixture_read(out, visits, ITEMS * sizeof *visits);
    size_t wrong = 0;
    for (size_t i = 1; i < ITEMS; i++) wrong += visits[i] != (cl_int)(launches * g_bit_storage(i));
    assert_int_equal(wrong, 0);
    assert_cl(clReleaseMemObject(in) | clReleaseMemObject(out) | clReleaseKernel(kernel));
}

/* Tuned code writes so much past the caches, but only where a register's address is aligned. */
TEST(a_large_range_is_written_at_any_alignment) {
    fixture_needs_cpu();
    enum { ITEMS = 4 << 20 };
    cl_kernel kernel =
        fixture_kernel("kernel void count(global int2 *out, global const int *shift) {\n"
                       "    int i = get_global_id(0);\n"
                       "    out[i] = (int2)(i, *shift);\n"
                       "}\n",
                       NULL, "count");
    cl_int2 *pairs = g_aligned_alloc(ITEMS + 1, sizeof *pairs, sizeof(cl_long16));
    unsigned with_tuned = count_cached_files() + (getenv("SORREL_TIER") ? 0 : 2);
    for (cl_int shift = 0; shift < 2; shift++) {
        cl_int status;
        cl_mem in = fixture_buffer(&shift, sizeof shift);
        cl_mem out = clCreateBuffer(fixture.context, CL_MEM_USE_HOST_PTR, ITEMS * sizeof *pairs,
                                    pairs + shift, &status);
        assert_cl(status);
        fixture_arguments(kernel, VALUE(out), VALUE(in));
        for (unsigned since = 0; since < 3; since += count_cached_files() >= with_tuned)
            fixture_launch(kernel, .global = {ITEMS});
        fixture_read(out, pairs + shift, ITEMS * sizeof *pairs);
        size_t wrong = 0;
        for (cl_int i = 0; i < ITEMS; i++)
            wrong += pairs[i + shift].s[0] != i || pairs[i + shift].s[1] != shift;
        assert_int_equal(wrong, 0);
        assert_cl(clReleaseMemObject(in) | clReleaseMemObject(out));
    }
    g_aligned_free(pairs);
    assert_cl(clReleaseKernel(kernel));
}

static cl_mem new_texel(cl_channel_order order, cl_channel_type type) {
    cl_uchar bytes[] = {255, 0, 0, 0};
    cl_int status;
    cl_mem image = clCreateImage(
        fixture.context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){order, type},
        &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 1, .image_height = 1}, bytes, &status);
    assert_cl(status);
    return image;
}

/* The image that is read lies past the arguments that tuned code knows anyway. */
TEST(code_for_one_image_format_is_not_used_for_another) {
    const struct {
        cl_channel_order order;
        cl_channel_type type;
        float red;
    } cases[] = {{CL_RGBA, CL_UNORM_INT8, 1},
                 {CL_BGRA, CL_UNORM_INT8, 0},
                 {CL_RGBA, CL_SNORM_INT8, -1 / 127.0f},
                 {CL_RGBA, CL_UNORM_INT8, 1}};
    cl_kernel kernel = fixture_kernel(
        "kernel void red(global float *out, image2d_t a, image2d_t b, image2d_t c, image2d_t d,\n"
        "                image2d_t e, image2d_t f, image2d_t last) {\n"
        "    *out = read_imagef(last, (int2)0).x;\n"
        "}\n",
        NULL, "red");
    cl_mem out = fixture_buffer(NULL, sizeof(float)), other = new_texel(CL_R, CL_FLOAT);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cl_mem image = new_texel(cases[i].order, cases[i].type);
        fixture_arguments(kernel, VALUE(out), VALUE(other), VALUE(other), VALUE(other),
                          VALUE(other), VALUE(other), VALUE(other), VALUE(image));
        fixture_launch(kernel, .global = {1});
        float red;
        fixture_read(out, &red, sizeof red);
        assert_float_equal(red, cases[i].red, 1e-6);
        assert_cl(clReleaseMemObject(image));
    }
    assert_cl(clReleaseMemObject(out) | clReleaseMemObject(other) | clReleaseKernel(kernel));
}
