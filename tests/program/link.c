/* Separate compilation, embedded headers and libraries. */
#include "program/common.h"

static cl_program compile(const char *source) {
    cl_program program = source_program(source);
    assert_cl(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    return program;
}

/* Releases the two inputs. */
static cl_program link_pair(cl_program first, cl_program second, const char *options,
                            cl_int expected) {
    cl_int status;
    cl_program program = clLinkProgram(fixture.context, 0, NULL, options, 2,
                                       (cl_program[]){first, second}, NULL, NULL, &status);
    assert_int_equal(status, expected);
    clReleaseProgram(first);
    clReleaseProgram(second);
    return program;
}

static void expect_link_error(const char *first, const char *second, const char *part) {
    cl_program program = link_pair(compile(first), compile(second), NULL, CL_LINK_PROGRAM_FAILURE);
    g_autofree char *log = fixture_build_log(program);
    assert_contains(log, part);
    clReleaseProgram(program);
}

TEST(libraries_link_and_survive_as_binaries) {
    cl_program library =
        link_pair(compile("static int own(void) { return 1; } int one(void) { return own(); }"),
                  compile("static int own(void) { return 2; } constant int hundred = 100;"
                          "int two(void) { return own(); }"),
                  "-create-library", CL_SUCCESS);
    g_autoptr(GBytes) binary = fixture_binary(library);
    clReleaseProgram(library);
    library = binary_program(binary, &(cl_int){0});
    cl_program_binary_type type;
    assert_cl(clGetProgramBuildInfo(library, fixture.device, CL_PROGRAM_BINARY_TYPE, sizeof type,
                                    &type, NULL));
    assert_int_equal(type, CL_PROGRAM_BINARY_TYPE_LIBRARY);

    cl_program user = compile("int one(void), two(void); extern constant int hundred;" STORING(
        "hundred + 10 * one() + two()"));
    cl_program program = link_pair(user, library, NULL, CL_SUCCESS);
    assert_int_equal(run_program(program), 112);
    clReleaseProgram(program);
}

TEST(embedded_headers_win_over_those_on_disk) {
    g_free(write_file("lib/a.h", "#error", -1));
    g_autofree char *option = g_strdup_printf("-I%s", fixture.folder);
    cl_program headers[] = {source_program("#include \"../b.h\"\n#define A (B + 1)"),
                            source_program("#define B 4"), source_program("#error")};
    cl_program object = source_program("#include <lib/a.h>\n" STORING("A"));
    assert_cl(clCompileProgram(object, 0, NULL, option, 3, headers,
                               (const char *[]){"lib/a.h", "b.h", "b.h"}, NULL, NULL));
    cl_program program = link_pair(object, compile(""), NULL, CL_SUCCESS);
    assert_int_equal(run_program(program), 5);
    clReleaseProgram(program);
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) clReleaseProgram(headers[i]);
}

TEST(failed_links_have_a_log) {
    const char *user = "int f(void);" STORING("f()");
    expect_link_error(user, "", "function 'f' is used but not defined");
    expect_link_error(user, "float f(int x) { return x; }", "'f' is declared with other types");
    expect_link_error(STORING("1"), STORING("2"), "multiply defined");
}

TEST(bad_inputs_make_no_program) {
    assert_null(link_pair(compile(""), source_program(""), NULL, CL_INVALID_OPERATION));
    assert_null(link_pair(compile(""), compile(""), "-DX", CL_INVALID_LINKER_OPTIONS));
    assert_null(
        link_pair(compile(""), compile(""), "-enable-link-options", CL_INVALID_LINKER_OPTIONS));
}
