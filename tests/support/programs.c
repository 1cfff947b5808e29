/* Saves the binary of every program that a test makes a kernel from, in the folder that
 * SORREL_TEST_PROGRAMS names. The linker sends the tests' calls here. */
#include "support/fixture.h"

#include <stdlib.h>

cl_kernel real_create_kernel(cl_program program, const char *name,
                             cl_int *status) __asm__("__real_clCreateKernel");
cl_kernel create_kernel(cl_program program, const char *name,
                        cl_int *status) __asm__("__wrap_clCreateKernel");

static void save(cl_program program, const char *folder) {
    /* This fails for a program of several devices, which is left out. */
    size_t size;
    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL)) return;
    g_autoptr(GBytes) binary = fixture_binary(program);
    g_autofree char *name = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, binary);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    assert_true(g_file_set_contents_full(path, g_bytes_get_data(binary, NULL), size,
                                         G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
    cl_kernel kernel = real_create_kernel(program, name, status);
    const char *folder = getenv("SORREL_TEST_PROGRAMS");
    if (kernel && folder) save(program, folder);
    return kernel;
}
