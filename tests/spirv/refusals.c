/* Modules that are invalid, damaged or not for Sorrel get a reason, and crash nothing. */
#include "assemble.h"
#include "checks.h"
#include "support/registry.h"

#include <spirv/unified1/spirv.h>

static void assert_refused(GBytes *module, const char *reason) {
    cl_program program = program_from_module(module);
    assert_cl_error(CL_BUILD_PROGRAM_FAILURE, clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    g_autofree char *log = fixture_build_log(program);
    if (!strstr(log, reason)) fail_msg("'%s' is not in the log: %s", reason, log);
    assert_cl(clReleaseProgram(program));
}

TEST(refuses_invalid_modules) {
    static const char *const cases[][2] = {
        {"%a = OpIAdd %u32 %id f32(1)", "module is invalid"},
        {"%a = OpIAdd %u32 %id %nowhere", "not been defined"},
        {"%a = OpExtInst %u32 %std printf %out", "must point to constant memory"},
        {"%a = OpGroupIAdd %u32 u32(1) Reduce %id", "only the Workgroup and Subgroup"},
        {"@mode OpExecutionMode %test SubgroupSize 8", "sub-groups of 8"},
        {"@global %a = OpSpecConstantOp %u32 CompositeExtract u32x2(1,2) 2", "out of range"},
        {"@global %a = OpVariable %input_u32 Input", "no such built-in"},
        {"@global %t = OpTypeImage %void 3D 1 0 0 0 Unknown ReadOnly", "type of image"},
        {"@note OpDecorate %v LinkageAttributes \"lost\" Import\n"
         "@global %v = OpVariable %global_u32 CrossWorkgroup\nOpStore %v %id",
         "'lost' is used but not defined"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) module = assemble(cases[i][0], NULL);
        assert_refused(module, cases[i][1]);
    }
}

TEST(refuses_damaged_modules) {
    static const struct {
        size_t position;
        uint32_t word;
        const char *reason;
    } cases[] = {
        {1, 0x10600, "SPIR-V 1.6"},
        {3, UINT32_MAX, "the limit is"},
        {3, 2, "module is invalid"},
        {5, UINT32_MAX, "module is invalid"},
        {10, SpvCapabilityDeviceEnqueue, "capability 19"},
    };
    g_autoptr(GBytes) sound = assemble("%a = OpPtrCastToGeneric %generic_u8 %out", NULL);
    gsize size = g_bytes_get_size(sound);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        uint32_t *words = g_memdup2(g_bytes_get_data(sound, NULL), size);
        words[cases[i].position] = cases[i].word;
        g_autoptr(GBytes) damaged = g_bytes_new_take(words, size);
        assert_refused(damaged, cases[i].reason);
    }
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(sound, 0, size - sizeof(uint32_t));
    assert_refused(cut, "module is invalid");
}

/* Small numbers are mostly valid ids, so many of these modules get past the validator. */
TEST(survives_random_damage) {
    enum { HEADER_WORDS = 5 };
    const char *asked = g_getenv("SORREL_TEST_ROUNDS");
    g_autofree char *sound = NULL;
    gsize size;
    assert_true(g_file_get_contents(BUILD_DIR "/tests/spirv/clang-O2.spv", &sound, &size, NULL));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int built = 0, rounds = asked ? (int)strtol(asked, NULL, 10) : 200;
    for (int round = 0; round < rounds; round++) {
        uint32_t *words = g_memdup2(sound, size);
        words[g_rand_int_range(random, HEADER_WORDS, size / sizeof *words)] +=
            g_rand_int_range(random, -12, 12);
        g_autoptr(GBytes) damaged = g_bytes_new_take(words, size);
        cl_program program = program_from_module(damaged);
        built += clBuildProgram(program, 0, NULL, NULL, NULL, NULL) == CL_SUCCESS;
        g_autofree char *log = fixture_build_log(program);
        if (strstr(log, "the compiler")) fail_msg("round %d: %s", round, log);
        assert_cl(clReleaseProgram(program));
    }
    assert_in_range(built, 1, rounds - 1);
}
