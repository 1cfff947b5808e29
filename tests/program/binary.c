/* Program binaries. */
#include "abi/binary.h"

#include "program/common.h"

static GBytes *build_binary(const char *source) {
    cl_program program = fixture_program(source, NULL);
    GBytes *binary = fixture_binary(program);
    clReleaseProgram(program);
    return binary;
}

static cl_program rebuild(GBytes *binary, cl_int expected) {
    cl_int status;
    cl_program program = binary_program(binary, &status);
    assert_cl(status);
    assert_cl_error(expected, clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    return program;
}

TEST(building_from_a_binary_needs_no_compiler) {
    g_autoptr(GBytes) binary = build_binary(STORING("8"));
    clUnloadPlatformCompiler(fixture.platform);
    cl_program program = rebuild(binary, CL_SUCCESS);
    assert_int_equal(find_worker(), 0);
    assert_int_equal(run_program(program), 8);
    g_autoptr(GBytes) again = fixture_binary(program);
    assert_true(g_bytes_equal(binary, again));
    clReleaseProgram(program);
}

static void expect_invalid(const void *data, size_t size) {
    g_autoptr(GBytes) damaged = g_bytes_new(data, size);
    cl_int status;
    assert_null(binary_program(damaged, &status));
    assert_int_equal(status, CL_INVALID_BINARY);
}

TEST(any_damage_is_noticed) {
    size_t size;
    g_autofree char *data = g_bytes_unref_to_data(build_binary(STORING("9")), &size);
    for (size_t i = 0; i < size; i++) {
        data[i] ^= 1 << i % 8;
        expect_invalid(data, size);
        data[i] ^= 1 << i % 8;
        if (i > 0) expect_invalid(data, i);
    }
}

/* The binary as another compiler would have written it, with its own private summary. */
static GBytes *foreign_binary(const char *source, const char *other_module) {
    g_autoptr(GBytes) original = build_binary(source);
    Binary binary;
    assert_null(binary_read((Bytes){g_bytes_get_data(original, NULL), g_bytes_get_size(original)},
                            &binary));
    binary.compiler.low++;
    binary.summary = BYTES_OF("private");
    if (other_module) binary.module = (Bytes){other_module, strlen(other_module)};
    Writer writer = {0};
    binary_write(&writer, &binary);
    return g_bytes_new_take(writer.data, writer.size);
}

TEST(another_release_is_rebuilt_from_its_module) {
    g_autoptr(GBytes) binary = foreign_binary(STORING("10"), NULL);
    cl_program program = rebuild(binary, CL_SUCCESS);
    assert_int_equal(run_program(program), 10);
    clReleaseProgram(program);
}

TEST(an_unreadable_module_fails_the_build) {
    g_autoptr(GBytes) binary = foreign_binary(STORING("10"), "not bitcode.");
    cl_program program = rebuild(binary, CL_BUILD_PROGRAM_FAILURE);
    g_autofree char *log = fixture_build_log(program);
    assert_contains(log, "malformed");
    clReleaseProgram(program);
}
