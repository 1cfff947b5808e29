/* Buffers, sub-buffers and SVM: transfers against the same done on the host. */
#include "api/common.h"

#include <string.h>

static unsigned char *numbered_bytes(size_t size) {
    unsigned char *bytes = g_malloc(size);
    for (size_t i = 0; i < size; i++) bytes[i] = i % 251;
    return bytes;
}

static void assert_holds(cl_mem buffer, const void *expected, size_t size) {
    g_autofree char *actual = g_malloc(size);
    fixture_read(buffer, actual, size);
    assert_int_equal(memcmp(actual, expected, size), 0);
}

TEST(copies_and_fills_of_every_size_touch_only_their_bytes) {
    cl_ulong cache_size;
    assert_cl(clGetDeviceInfo(fixture.device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, sizeof cache_size,
                              &cache_size, NULL));
    const size_t sizes[] = {1024, 70000, (5 << 20) + 384, cache_size + 1024};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        size_t size = sizes[i];
        g_autofree unsigned char *model = numbered_bytes(size);
        cl_mem buffer = fixture_buffer(model, size);
        assert_cl(clEnqueueCopyBuffer(fixture.queue, buffer, buffer, 3, size / 2, size / 3, 0, NULL,
                                      NULL));
        memcpy(model + size / 2, model + 3, size / 3);
        assert_holds(buffer, model, size);
        for (size_t width = 1; width <= 128; width *= 2) {
            g_autofree unsigned char *pattern = numbered_bytes(width);
            size_t length = (size / width - 3) * width;
            assert_cl(clEnqueueFillBuffer(fixture.queue, buffer, pattern, width, width, length, 0,
                                          NULL, NULL));
            for (size_t at = width; at <= length; at += width) memcpy(model + at, pattern, width);
            memset(pattern, 0xff, width);
            assert_holds(buffer, model, size);
        }
        assert_cl(clReleaseMemObject(buffer));
    }
}

typedef struct Side {
    size_t origin[3], row_pitch, slice_pitch;
} Side;

static Side random_side(GRand *random, const size_t region[3]) {
    Side side;
    for (int axis = 0; axis < 3; axis++) side.origin[axis] = g_rand_int_range(random, 0, 3);
    side.row_pitch = region[0] + g_rand_int_range(random, 0, 2) * g_rand_int_range(random, 1, 9);
    side.slice_pitch = side.row_pitch * (region[1] + g_rand_int_range(random, 0, 2));
    return side;
}

static size_t offset_in(const Side *side, const size_t region[3], size_t index) {
    return side->origin[0] + index % region[0] +
           (side->origin[1] + index / region[0] % region[1]) * side->row_pitch +
           (side->origin[2] + index / region[0] / region[1]) * side->slice_pitch;
}

TEST(rectangles_follow_their_pitches) {
    enum { SIZE = 1 << 21 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree unsigned char *source = numbered_bytes(SIZE);
    g_autofree unsigned char *model = g_malloc0(SIZE);
    cl_mem buffer = fixture_buffer(NULL, SIZE);
    for (int round = 0; round < 60; round++) {
        size_t region[3] = {g_rand_int_range(random, 1, round % 2 ? 9 : 3000),
                            g_rand_int_range(random, 1, round % 3 ? 60 : 3),
                            g_rand_int_range(random, 1, 8)};
        Side from = random_side(random, region);
        Side to = random_side(random, region);
        assert_cl(clEnqueueWriteBufferRect(fixture.queue, buffer, CL_FALSE, to.origin, from.origin,
                                           region, to.row_pitch, to.slice_pitch, from.row_pitch,
                                           from.slice_pitch, source, 0, NULL, NULL));
        for (size_t i = 0; i < region[0] * region[1] * region[2]; i++)
            model[offset_in(&to, region, i)] = source[offset_in(&from, region, i)];
        assert_holds(buffer, model, SIZE);
    }
    assert_cl(clReleaseMemObject(buffer));
}

TEST(overlap_is_refused_exactly_when_bytes_are_shared) {
    enum { SIZE = 1024 };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    cl_mem buffer = fixture_buffer(NULL, SIZE);
    for (int round = 0; round < 2000; round++) {
        size_t region[3];
        for (int axis = 0; axis < 3; axis++) region[axis] = g_rand_int_range(random, 1, 4);
        Side from = random_side(random, region);
        Side to = from;
        for (int axis = 0; axis < 3; axis++) to.origin[axis] = g_rand_int_range(random, 0, 5);
        bool is_read[SIZE] = {false};
        bool overlaps = false;
        size_t count = region[0] * region[1] * region[2];
        for (size_t i = 0; i < count; i++) is_read[offset_in(&from, region, i)] = true;
        for (size_t i = 0; i < count; i++) overlaps |= is_read[offset_in(&to, region, i)];
        assert_cl_error(overlaps ? CL_MEM_COPY_OVERLAP : CL_SUCCESS,
                        clEnqueueCopyBufferRect(fixture.queue, buffer, buffer, from.origin,
                                                to.origin, region, from.row_pitch, from.slice_pitch,
                                                to.row_pitch, to.slice_pitch, 0, NULL, NULL));
    }
    assert_cl(clReleaseMemObject(buffer));
}

TEST(ranges_that_wrap_around_are_refused) {
    cl_mem buffer = fixture_buffer(NULL, 64);
    char bytes[64];
    const size_t zero[3] = {0};
    assert_cl_error(CL_INVALID_VALUE, clEnqueueReadBuffer(fixture.queue, buffer, CL_TRUE,
                                                          SIZE_MAX - 1, 4, bytes, 0, NULL, NULL));
    assert_cl_error(CL_INVALID_VALUE,
                    clEnqueueReadBufferRect(fixture.queue, buffer, CL_TRUE,
                                            (size_t[]){0, SIZE_MAX / 4 + 1, 0}, zero,
                                            (size_t[]){4, 1, 1}, 4, 0, 0, 0, bytes, 0, NULL, NULL));
    assert_cl(clReleaseMemObject(buffer));
}

TEST(sub_buffers_share_bytes_and_outlive_their_parent) {
    g_autofree unsigned char *model = numbered_bytes(1024);
    cl_mem parent = fixture_buffer(model, 1024);
    cl_int status;
    assert_null(clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                  &(cl_buffer_region){8, 8}, &status));
    assert_cl_error(CL_MISALIGNED_SUB_BUFFER_OFFSET, status);
    cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){256, 300}, NULL);
    assert_cl_error(CL_MEM_COPY_OVERLAP,
                    clEnqueueCopyBuffer(fixture.queue, parent, part, 250, 0, 10, 0, NULL, NULL));
    assert_cl(clEnqueueWriteBuffer(fixture.queue, parent, CL_TRUE, 256, 3, "abc", 0, NULL, NULL));
    assert_cl(clReleaseMemObject(parent));
    memcpy(model + 256, (char[]){'a', 'b', 'c'}, 3);
    assert_holds(part, model + 256, 300);
    assert_cl(clReleaseMemObject(part));
}

static char *map(cl_mem buffer, cl_map_flags flags, size_t offset, size_t size, cl_int expected) {
    cl_int status;
    char *pointer = clEnqueueMapBuffer(fixture.queue, buffer, CL_TRUE, flags, offset, size, 0, NULL,
                                       NULL, &status);
    assert_cl_error(expected, status);
    return pointer;
}

TEST(maps_are_of_the_host_pointer_and_writers_exclude_each_other) {
    char host[101] = "";
    cl_mem buffer = clCreateBuffer(fixture.context, CL_MEM_USE_HOST_PTR, 100, host + 1, NULL);
    assert_ptr_equal(map(buffer, CL_MAP_WRITE, 10, 20, CL_SUCCESS), host + 11);
    assert_null(map(buffer, CL_MAP_WRITE, 29, 5, CL_INVALID_OPERATION));
    assert_ptr_equal(map(buffer, CL_MAP_WRITE, 30, 5, CL_SUCCESS), host + 31);
    assert_cl(clEnqueueUnmapMemObject(fixture.queue, buffer, host + 11, 0, NULL, NULL));
    assert_cl_error(CL_INVALID_VALUE,
                    clEnqueueUnmapMemObject(fixture.queue, buffer, host + 11, 0, NULL, NULL));
    cl_uint count;
    assert_cl(clGetMemObjectInfo(buffer, CL_MEM_MAP_COUNT, sizeof count, &count, NULL));
    assert_int_equal(count, 1);
    assert_cl(clReleaseMemObject(buffer));
}

TEST(svm_is_aligned_bounded_and_staggered) {
    enum { SIZE = 4 << 20 };
    char *one = clSVMAlloc(fixture.context, 0, SIZE, 0);
    char *other = clSVMAlloc(fixture.context, 0, SIZE, 0);
    char *paged = clSVMAlloc(fixture.context, 0, 100, 4096);
    assert_int_equal((uintptr_t)one % 128, 0);
    assert_int_equal((uintptr_t)paged % 4096, 0);
    if (!fixture_is_gpu()) assert_int_not_equal((uintptr_t)one % 4096, (uintptr_t)other % 4096);
    assert_cl(clEnqueueSVMMemFill(fixture.queue, one, "xy", 2, SIZE, 0, NULL, NULL));
    assert_cl_error(CL_INVALID_VALUE,
                    clEnqueueSVMMemcpy(fixture.queue, CL_TRUE, paged, one, 101, 0, NULL, NULL));
    assert_cl(
        clEnqueueSVMMemcpy(fixture.queue, CL_TRUE, paged, one + SIZE - 100, 100, 0, NULL, NULL));
    assert_memory_equal(paged + 96, "xyxy", 4);
    assert_cl(
        clEnqueueSVMFree(fixture.queue, 2, (void *[]){one, other}, NULL, NULL, 0, NULL, NULL));
    assert_cl(clFinish(fixture.queue));
    clSVMFree(fixture.context, paged);
}

TEST(a_small_buffer_starts_as_zeros) {
    fixture_needs_cpu();
    cl_uchar bytes[600];
    const cl_uchar zeros[sizeof bytes] = {0};
    for (int round = 0; round < 16; round++) {
        cl_mem buffer = clCreateBuffer(fixture.context, 0, sizeof bytes, NULL, NULL);
        fixture_read(buffer, bytes, sizeof bytes);
        assert_memory_equal(bytes, zeros, sizeof bytes);
        assert_cl(
            clEnqueueFillBuffer(fixture.queue, buffer, "x", 1, 0, sizeof bytes, 0, NULL, NULL));
        assert_cl(clFinish(fixture.queue) | clReleaseMemObject(buffer));
    }
}
