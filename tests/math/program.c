#include "program.h"

cl_program build_for(const Precision *precision, const char *source, const char *options) {
    g_autofree char *whole =
        g_strdup_printf("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                        "typedef %1$s T; typedef %1$s2 T2; typedef %1$s3 T3;\n"
                        "typedef %1$s4 T4; typedef %1$s8 T8; typedef %1$s16 T16;\n"
                        "#define EPSILON ((T)0x1p%2$d)\n%3$s",
                        precision->name, 1 - precision->digits, source);
    return fixture_program(whole, options);
}

cl_kernel numbered_kernel(cl_program program, size_t number) {
    g_autofree char *name = g_strdup_printf("f%zu", number);
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    assert_cl(status);
    return kernel;
}
