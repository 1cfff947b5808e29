/* Building from source: logs, options, languages, includes and the program's queries. */
#include "program/common.h"

#include <unistd.h>

static void expect_error(const char *source, const char *part) {
    expect_failure(source, NULL, CL_BUILD_PROGRAM_FAILURE, part);
}

TEST(errors_have_a_position) {
    expect_error("\n" STORING("nothing"), "<source>:2:43: error: use of undeclared identifier");
    expect_error("int absent(void);\n" STORING("absent()"),
                 "<source>:2:43: error: function 'absent' is used but not defined");
    expect_error("extern constant int absent;\n" STORING("absent"), "variable 'absent' is used");
    expect_error("int f(int x) { return x ? f(x - 1) : 0; }\n" STORING("f(*out)"),
                 "<source>:1:27: error: function 'f' is recursive");
    expect_error("kernel void run(void) { __asm__(\"nop\"); }", "no inline assembly");
    expect_error("__asm__(\"nop\"); kernel void run(void) {}", "no inline assembly");
    expect_error("struct Empty {}; kernel void run(struct Empty first, int second) {}",
                 "cannot take 'struct Empty first' as argument 0");
    expect_error("#error caf\xe9\n", "caf");
}

TEST(unreached_code_is_not_held_against_a_program) {
    assert_int_equal(
        run_source("int absent(void); int unused(void) { return absent(); }" STORING("4"), NULL),
        4);
}

TEST(inline_functions_need_no_other_definition) {
    const char *source = "inline int twice(int x) { return 2 * x; }" STORING("twice(21)");
    assert_int_equal(run_source(source, NULL), 42);
    assert_int_equal(run_source(source, "-cl-opt-disable"), 42);
    assert_int_equal(run_source(source, "-g"), 42);
}

TEST(options_come_in_many_spellings) {
    static const struct {
        const char *options;
        int expected;
    } cases[] = {
        {"-DX", 1},
        {"  -D X=2\t\r\n", 2},
        {"-DX=\"1 + 2\"", 3},
        {"\"-DX=2 + 2\"", 4},
        {"-D 'X=2 + 3'", 5},
        {"-DX=2\\ +\\ 4", 6},
        {"-DX=sizeof(\\\"abcdef\\\")", 7},
        {"-DX='a'", 'a'},
        {"-DX=1 -UX -DX=9", 9},
        {"-DX=8 -cl-nv-maxrregcount=8 -O3 -cl-strict-aliasing -cl-mad-enable -Werror", 8},
        {"-DX=__FAST_RELAXED_MATH__ -cl-fast-relaxed-math", 1},
        {"-DX=sizeof(1.0) -cl-single-precision-constant", 4},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_int_equal(run_source(STORING("X"), cases[i].options), cases[i].expected);
}

TEST(bad_options_are_named) {
    static const char *const options[] = {"-cl-fast", "stray", "-D", "-create-library", "-load"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        expect_failure(STORING("1"), options[i], CL_INVALID_BUILD_OPTIONS, options[i]);
    expect_failure(STORING("1"), "-cl-std=CL9.9", CL_INVALID_BUILD_OPTIONS, "CL9.9");
}

TEST(warnings_follow_the_options) {
    const char *source = "#warning mind\n" STORING("1");
    cl_program program = fixture_program(source, NULL);
    g_autofree char *log = fixture_build_log(program);
    assert_contains(log, "warning: mind");
    clReleaseProgram(program);
    assert_int_equal(run_source(source, "-w"), 1);
    expect_failure(source, "-Werror", CL_BUILD_PROGRAM_FAILURE, "error: mind");
    clReleaseProgram(fixture_program("kernel void k(global int *p) { global float *q = p; }", ""));
}

TEST(a_pragma_for_an_unsupported_extension_is_reported) {
    expect_failure("#pragma OPENCL EXTENSION cl_made_up : enable\n" STORING("1"), "-Werror",
                   CL_BUILD_PROGRAM_FAILURE, "cl_made_up");
}

TEST(argument_names_need_their_option) {
    for (int asked = 0; asked < 2; asked++) {
        cl_kernel kernel = fixture_kernel(STORING("1"), asked ? "-cl-kernel-arg-info" : "", "run");
        char name[8] = "";
        assert_cl_error(asked ? CL_SUCCESS : CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
                        clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, sizeof name, name, NULL));
        assert_string_equal(name, asked ? "out" : "");
        clReleaseKernel(kernel);
    }
}

TEST(every_language_version_builds) {
    const char *source = "#pragma OPENCL EXTENSION cl_khr_subgroup_ballot : enable\n"
                         "#if __OPENCL_VERSION__ != CL_VERSION_3_1 || !defined cl_khr_fp64 || "
                         "defined __SPIR__ || !__IMAGE_SUPPORT__\n#error\n#endif\n"
                         "#if __OPENCL_C_VERSION__ >= 300 && defined __opencl_c_pipes\n"
                         "#error\n#endif\n" STORING("__OPENCL_C_VERSION__");
    static const int versions[] = {100, 110, 120, 200, 300, 310};
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        g_autofree char *option =
            g_strdup_printf("-cl-std=CL%d.%d", versions[i] / 100, versions[i] / 10 % 10);
        assert_int_equal(run_source(source, option), versions[i]);
    }
    assert_int_equal(run_source(source, NULL), 120);
}

static int run_strings(cl_uint count, const char **strings, const size_t *lengths) {
    cl_program program = clCreateProgramWithSource(fixture.context, count, strings, lengths, NULL);
    assert_cl(clBuildProgram(program, 0, NULL, "-Werror", NULL, NULL));
    int result = run_program(program);
    clReleaseProgram(program);
    return result;
}

TEST(source_builds_as_people_save_it) {
    static const char saved[] =
        "\xef\xbb\xbf// caf\xe9\r\n#define X \\\r\n 5\r\n" STORING("X") "//";
    assert_int_equal(run_strings(1, (const char *[]){saved}, (size_t[]){sizeof saved}), 5);
    assert_int_equal(run_strings(2, (const char *[]){"#define Y\n", saved}, (size_t[]){0, 0}), 5);

    size_t size;
    g_autofree char *wide = g_convert(STORING("6"), -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    assert_int_equal(run_strings(1, (const char *[]){wide}, &size), 6);
}

TEST(headers_are_found_in_odd_places) {
    g_free(write_file("my d\xc3\xa9p\xc3\xb4t/a.h",
                      "#pragma once\n#include \"../b.h\"\nint f(void) { return B; }", -1));
    g_free(write_file("b.h", "\xef\xbb\xbf#define B 7", -1));
    const char *source = "#include <a.h>\n#include \"./a.h\"\n" STORING("f()");
    g_autofree char *option = g_strdup_printf("-I \"%s/my d\xc3\xa9p\xc3\xb4t\"", fixture.folder);
    assert_int_equal(run_source(source, option), 7);

    assert_int_equal(chdir(fixture.folder), 0);
    assert_int_equal(run_source("#include \"b.h\"\n" STORING("B"), NULL), 7);
    assert_int_equal(chdir("/"), 0);
    expect_error("#include \"b.h\"\n" STORING("B"), "'b.h' file not found");
    expect_error("#include \"/dev/zero\"\n", "/dev/zero");
}

TEST(variants_of_a_program_share_its_variables) {
    const char *source =
        "int counts[2] = {10, 20}; global int *global last = &counts[1];\n"
        "kernel void add(void) { static int step = 5; counts[1] += step++; }\n" STORING("*last");
    cl_program program = fixture_program(source, "-cl-std=CL3.0");
    cl_program twin = fixture_program(source, "-cl-std=CL3.0");
    cl_kernel add = clCreateKernel(program, "add", NULL);
    fixture_launch(add, .global = {1});
    fixture_launch(add, .global = {1}, .offset = {3});
    assert_int_equal(run_program(program), 31);
    assert_int_equal(run_program(twin), 20);

    size_t size;
    assert_cl(clGetProgramBuildInfo(program, fixture.device,
                                    CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, sizeof size, &size,
                                    NULL));
    assert_int_equal(size, 20);
    clReleaseKernel(add);
    clReleaseProgram(twin);
    clReleaseProgram(program);
}

static void count_call(cl_program program G_GNUC_UNUSED, void *calls) { ++*(int *)calls; }

TEST(a_program_is_built_again_only_without_kernels) {
    cl_program program = source_program(STORING("X") "kernel void other(void) {}");
    char text[32];
    assert_cl_error(CL_INVALID_PROGRAM_EXECUTABLE,
                    clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof text, text, NULL));
    int calls = 0;
    assert_cl_error(CL_BUILD_PROGRAM_FAILURE,
                    clBuildProgram(program, 0, NULL, NULL, count_call, &calls));
    assert_cl(clBuildProgram(program, 1, &fixture.device, "-DX=1", count_call, &calls));
    assert_int_equal(calls, 2);
    assert_cl(clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof text, text, NULL));
    assert_string_equal(text, "run;other");

    cl_kernel kernel = clCreateKernel(program, "other", NULL);
    assert_cl_error(CL_INVALID_OPERATION, clBuildProgram(program, 0, NULL, "-DX=2", NULL, NULL));
    assert_int_equal(run_program(program), 1);
    clReleaseKernel(kernel);
    assert_cl(clBuildProgram(program, 0, NULL, "-DX=2", NULL, NULL));
    assert_int_equal(run_program(program), 2);
    assert_cl(clGetProgramBuildInfo(program, fixture.device, CL_PROGRAM_BUILD_OPTIONS, sizeof text,
                                    text, NULL));
    assert_string_equal(text, "-DX=2");
    clReleaseProgram(program);
}

TEST(kernels_know_their_attributes_and_memory) {
    cl_kernel kernel =
        fixture_kernel("__attribute__((vec_type_hint(ushort4), reqd_work_group_size(4, 2, 1)))\n"
                       "kernel void k(global int *p) { local int a[5], b[3]; a[*p] = b[*p]; }\n"
                       "kernel void other(global int *p) { local int c[100]; c[*p] = 0; }",
                       NULL, "k");
    char text[64];
    assert_cl(clGetKernelInfo(kernel, CL_KERNEL_ATTRIBUTES, sizeof text, text, NULL));
    assert_string_equal(text, "vec_type_hint(ushort4) reqd_work_group_size(4,2,1)");
    cl_ulong size;
    assert_cl(clGetKernelWorkGroupInfo(kernel, fixture.device, CL_KERNEL_LOCAL_MEM_SIZE,
                                       sizeof size, &size, NULL));
    assert_int_equal(size, 32);
    clReleaseKernel(kernel);
}

TEST(bad_arguments_make_no_program) {
    cl_int status;
    const char *text = "text", *none = NULL;
    assert_null(clCreateProgramWithSource(fixture.context, 1, &none, NULL, &status));
    assert_int_equal(status, CL_INVALID_VALUE);
    assert_null(clCreateProgramWithSource(fixture.context, 1, &text, &(size_t){SIZE_MAX}, &status));
    assert_int_equal(status, CL_OUT_OF_RESOURCES);
    assert_null(clCreateProgramWithIL(fixture.context, (char[32]){0}, 32, &status));
    assert_int_equal(status, CL_INVALID_VALUE);
}
