#include "buffers.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Only its ends and its middle are filled, so it takes next to no memory. */
#define HUGE_BYTES ((size_t)1 << 32)

enum { SHIFT_BYTES = 1024 };

enum { IN, REALS, HUGE, OUT, SHIFTED, BUFFER_COUNT };

static Buffer buffers[BUFFER_COUNT] = {
    [IN] = {.name = "in"},   [REALS] = {.name = "reals"},     [HUGE] = {.name = "huge"},
    [OUT] = {.name = "out"}, [SHIFTED] = {.name = "shifted"},
};

static uint32_t first_output[BUFFER_BYTES / sizeof(uint32_t)];

static void *map_between_guards(size_t size) {
    size_t page = getpagesize();
    char *start =
        mmap(NULL, size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_ptr_not_equal(start, MAP_FAILED);
    assert_int_equal(mprotect(start + page, size, PROT_READ | PROT_WRITE), 0);
    return start + page;
}

static void fill_words(void *memory, GRand *random) {
    uint32_t *words = memory;
    for (size_t i = 0; i < BUFFER_BYTES / sizeof *words; i++) words[i] = g_rand_int(random);
}

static void fill_inputs(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    fill_words(first_output, random);
    fill_words(buffers[IN].host, random);
    float *reals = buffers[REALS].host;
    for (size_t i = 0; i < BUFFER_BYTES / sizeof *reals; i++)
        reals[i] = g_rand_double_range(random, -8, 8);
    char *huge = buffers[HUGE].host;
    fill_words(huge, random);
    fill_words(huge + (HUGE_BYTES - BUFFER_BYTES) / 2, random);
    fill_words(huge + HUGE_BYTES - BUFFER_BYTES, random);
}

static size_t size_of(int buffer) { return buffer == HUGE ? HUGE_BYTES : BUFFER_BYTES; }

void buffers_create(void) {
    for (int i = IN; i <= OUT; i++) buffers[i].host = map_between_guards(size_of(i));
    fill_inputs();

    cl_int status;
    for (int i = IN; i <= OUT; i++) {
        buffers[i].object = clCreateBuffer(fixture.context, CL_MEM_USE_HOST_PTR, size_of(i),
                                           buffers[i].host, &status);
        if (i != HUGE || status != CL_INVALID_BUFFER_SIZE) assert_cl(status);
    }

    cl_buffer_region region = {SHIFT_BYTES, BUFFER_BYTES - SHIFT_BYTES};
    buffers[SHIFTED].object =
        clCreateSubBuffer(buffers[OUT].object, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    assert_cl(status);
    buffers[SHIFTED].host = (char *)buffers[OUT].host + SHIFT_BYTES;
}

void buffers_release(void) {
    for (int i = 0; i < BUFFER_COUNT; i++)
        if (buffers[i].object) assert_cl(clReleaseMemObject(buffers[i].object));
}

Buffer *buffers_find(const char *name) {
    for (int i = 0; i < BUFFER_COUNT; i++)
        if (g_str_equal(buffers[i].name, name)) return &buffers[i];
    return NULL;
}

void buffers_reset_output(void) { memcpy(buffers[OUT].host, first_output, BUFFER_BYTES); }

void buffers_launch(cl_kernel kernel, const FixtureRange *range) {
    const Buffer *out = &buffers[OUT];
    assert_cl(clEnqueueWriteBuffer(fixture.queue, out->object, CL_TRUE, 0, BUFFER_BYTES, out->host,
                                   0, NULL, NULL));
    fixture_launch_range(kernel, range);
    fixture_read(out->object, out->host, BUFFER_BYTES);
}
