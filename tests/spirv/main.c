/* The SPIR-V reader. Instructions are tested by the checks in cases/, in the form that assemble.h
 * describes, and whatever needs the host's help is tested here. */
#include "assemble.h"

#include <spirv/unified1/spirv.h>

typedef struct Checked {
    cl_program program;
    GPtrArray *checks;
} Checked;

static void checked_clear(Checked *checked) {
    clReleaseProgram(checked->program);
    g_ptr_array_unref(checked->checks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Checked, checked_clear)

static Checked checked_new(const char *text) {
    GPtrArray *checks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) module = assemble(text, checks);
    return (Checked){program_from_module(module), checks};
}

static void build(cl_program program, const char *options) {
    cl_int status = clBuildProgram(program, 0, NULL, options, NULL, NULL);
    g_autofree char *log = fixture_build_log(program);
    assert_string_equal(log, "");
    assert_cl(status);
}

static void build_and_check(Checked checked, const FixtureArgument *arguments, size_t count) {
    build(checked.program, NULL);
    run_checks(checked.program, checked.checks, arguments, count);
}

static void holds_checks_of_file(void **state) {
    if (g_str_equal(*state, "groups")) fixture_needs_cpu(); /* It asks for sub-groups of 16. */
    g_autofree char *path = g_strdup_printf(TEST_SOURCE_DIR "/cases/%s.spvasm", (char *)*state),
                    *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(Checked) checked = checked_new(text);
    build_and_check(checked, NULL, 0);
}

static void specialises_constants(void **state G_GNUC_UNUSED) {
    g_auto(Checked) checked =
        checked_new("@note OpDecorate %count SpecId 1\n"
                    "@note OpDecorate %scale SpecId 2\n"
                    "@note OpDecorate %enabled SpecId 3\n"
                    "@note OpDecorate %unset SpecId 4\n"
                    "@mode OpExecutionModeId %test LocalSizeId %items u32(1) u32(1)\n"
                    "@global %count = OpSpecConstant %u32 1\n"
                    "@global %scale = OpSpecConstant %f64 1\n"
                    "@global %enabled = OpSpecConstantFalse %bool\n"
                    "@global %unset = OpSpecConstant %u8 9\n"
                    "@global %items = OpSpecConstantOp %u32 IMul %count u32(4)\n"
                    "@global %rest = OpSpecConstantOp %f64 FRem %scale f64(2)\n"
                    "@global %both = OpSpecConstantComposite %f64x2 %scale %rest\n"
                    "@global %array = OpTypeArray %u32 %items\n"
                    "@global %shared_array = OpTypePointer Workgroup %array\n"
                    "@global %shared = OpVariable %shared_array Workgroup\n"
                    "%a = OpSizeOf %u32 %shared ; = u32(128)\n"
                    "%b = OpCopyObject %f64x2 %both ; = f64x2(2.5,0.5)\n"
                    "%c = OpSelect %u8 %enabled %unset u8(0) ; = u8(9)\n");
    cl_program program = checked.program;
    assert_cl(clSetProgramSpecializationConstant(program, 1, 4, &(cl_uint){8}));
    assert_cl(clSetProgramSpecializationConstant(program, 2, 8, &(cl_double){2.5}));
    assert_cl(clSetProgramSpecializationConstant(program, 3, 1, &(cl_uchar){2}));
    assert_cl_error(CL_INVALID_VALUE,
                    clSetProgramSpecializationConstant(program, 4, 4, &(cl_uint){0}));
    assert_cl_error(CL_INVALID_SPEC_ID,
                    clSetProgramSpecializationConstant(program, 5, 4, &(cl_uint){0}));
    build_and_check(checked, NULL, 0);
}

static cl_mem image_of(cl_channel_type type) {
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D_ARRAY, WORK_ITEMS, 2, .image_array_size = 3};
    cl_int status;
    cl_mem image = clCreateImage(fixture.context, CL_MEM_READ_WRITE,
                                 &(cl_image_format){CL_RGBA, type}, &shape, NULL, &status);
    assert_cl(status);
    assert_cl(clEnqueueFillImage(fixture.queue, image, (float[4]){0.5F, 1, 2, 3}, (size_t[3]){0},
                                 (size_t[]){WORK_ITEMS, 2, 3}, 0, NULL, NULL));
    return image;
}

static void uses_images(void **state G_GNUC_UNUSED) {
    g_auto(Checked) checked =
        checked_new("@global %image = OpTypeImage %void 2D 0 1 0 0 Unknown ReadWrite\n"
                    "@global %texture = OpTypeImage %void 2D 0 1 0 0 Unknown ReadOnly\n"
                    "@global %sampler = OpTypeSampler\n"
                    "@global %sampled = OpTypeSampledImage %texture\n"
                    "@global %bordered = OpConstantSampler %sampler Clamp 0 Linear\n"
                    "%signed = OpFunctionParameter %image\n"
                    "%unsigned = OpFunctionParameter %image\n"
                    "%floats = OpFunctionParameter %texture\n"
                    "%at = OpCompositeConstruct %u32x4 %id u32x3(1,2,0)\n"
                    "OpImageWrite %signed %at u32x4(-5,-200,200,3)\n"
                    "OpImageWrite %unsigned %at u32x4(-5,200,300,3)\n"
                    "OpBranch %written\n%written = OpLabel\n"
                    "%place = OpPhi %u32x4 %at %entry\n"
                    "%a = OpImageRead %u32x4 %signed %place ; = u32x4(-5,-128,127,3)\n"
                    "%b = OpImageRead %u32x4 %unsigned %place ; = u32x4(255,200,255,3)\n"
                    "%with = OpSampledImage %sampled %floats %bordered\n"
                    "%c = OpImageSampleExplicitLod %f32x4 %with f32x4(0,1,0,0) Lod f32(0) ; = "
                    "f32x4(0.25,0.5,1,1.5)\n"
                    "%d = OpImageQuerySizeLod %u64x3 %floats u32(0) ; = u64x3(32,2,3)\n"
                    "%e = OpImageQueryFormat %u32 %floats ; = u32(14)\n"
                    "%f = OpImageQueryOrder %u32 %floats ; = u32(5)\n");
    cl_mem images[] = {image_of(CL_SIGNED_INT8), image_of(CL_UNSIGNED_INT8), image_of(CL_FLOAT)};
    build_and_check(checked,
                    (FixtureArgument[]){VALUE(images[0]), VALUE(images[1]), VALUE(images[2])}, 3);
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++) assert_cl(clReleaseMemObject(images[i]));
}

static void describes_and_passes_arguments(void **state G_GNUC_UNUSED) {
    g_auto(Checked) checked =
        checked_new("@mode OpEntryPoint Kernel %test \"alias\" %global_id\n"
                    "@mode OpExecutionMode %test LocalSize 32 1 1\n"
                    "@note OpName %out \"results\"\n"
                    "@note OpDecorate %by_pointer FuncParamAttr ByVal\n"
                    "@global %record = OpTypeStruct %u8 %f64\n"
                    "@global %private_record = OpTypePointer Function %record\n"
                    "%by_pointer = OpFunctionParameter %private_record\n"
                    "%by_value = OpFunctionParameter %record\n"
                    "%field = OpAccessChain %private_f64 %by_pointer u32(1)\n"
                    "%a = OpLoad %f64 %field ; = f64(2.5)\n"
                    "%b = OpCompositeExtract %f64 %by_value 1 ; = f64(2.5)\n");
    struct {
        cl_uchar tag;
        cl_double value;
    } record = {1, 2.5};
    build_and_check(checked, (FixtureArgument[]){VALUE(record), VALUE(record)}, 2);

    cl_kernel kernel = clCreateKernel(checked.program, "alias", NULL);
    char name[16];
    size_t size[3];
    assert_cl(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, sizeof name, name, NULL));
    assert_string_equal(name, "results");
    assert_cl(clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof size,
                                       size, NULL));
    assert_int_equal(size[0], 32);
    assert_cl(clReleaseKernel(kernel));
}

static void needs_uniform_groups_only_when_asked(void **state G_GNUC_UNUSED) {
    g_auto(Checked) checked = checked_new("");
    for (int uniform = false; uniform <= true; uniform++) {
        build(checked.program, uniform ? "-cl-uniform-work-group-size" : NULL);
        cl_kernel kernel = clCreateKernel(checked.program, "test", NULL);
        fixture_arguments(kernel, VALUE((cl_mem){NULL}));
        assert_cl_error(uniform ? CL_INVALID_WORK_GROUP_SIZE : CL_SUCCESS,
                        clEnqueueNDRangeKernel(fixture.queue, kernel, 1, NULL, &(size_t){5},
                                               &(size_t){2}, 0, NULL, NULL));
        assert_cl(clFinish(fixture.queue));
        assert_cl(clReleaseKernel(kernel));
    }
}

static void links_with_source(void **state G_GNUC_UNUSED) {
    g_auto(Checked) checked =
        checked_new("@note OpDecorate %twice LinkageAttributes \"twice\" Import\n"
                    "@note OpDecorate %step LinkageAttributes \"step_size\" Export\n"
                    "@global %step = OpVariable %constant_u32 UniformConstant u32(5)\n"
                    "@global %twice_type = OpTypeFunction %u32 %u32\n"
                    "@function %twice = OpFunction %u32 None %twice_type %x = OpFunctionParameter "
                    "%u32 OpFunctionEnd\n"
                    "%a = OpFunctionCall %u32 %twice u32(1) ; = u32(11)\n");
    const char *source =
        "extern constant int step_size; int twice(int x) { return x + 2 * step_size; }";
    cl_program parts[] = {checked.program,
                          clCreateProgramWithSource(fixture.context, 1, &source, NULL, NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_cl(clCompileProgram(parts[i], 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    cl_int status;
    cl_program whole = clLinkProgram(fixture.context, 0, NULL, NULL, 2, parts, NULL, NULL, &status);
    assert_cl(status);
    run_checks(whole, checked.checks, NULL, 0);
    assert_cl(clReleaseProgram(whole));
    assert_cl(clReleaseProgram(parts[1]));
}

static void assert_refused(GBytes *module, const char *reason) {
    cl_program program = program_from_module(module);
    assert_cl_error(CL_BUILD_PROGRAM_FAILURE, clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    g_autofree char *log = fixture_build_log(program);
    if (!strstr(log, reason)) fail_msg("'%s' is not in the log: %s", reason, log);
    assert_cl(clReleaseProgram(program));
}

static void refuses_invalid_modules(void **state G_GNUC_UNUSED) {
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

static void refuses_damaged_modules(void **state G_GNUC_UNUSED) {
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
static void survives_random_damage(void **state G_GNUC_UNUSED) {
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

static void run_clang_case(cl_program program, float *results, size_t count) {
    cl_kernel kernel = clCreateKernel(program, "run", NULL);
    cl_mem out = fixture_buffer(NULL, count * sizeof *results);
    fixture_arguments(kernel, VALUE(out), LOCAL(WORK_ITEMS * sizeof(float)));
    fixture_launch(kernel, .global = {count}, .local = {WORK_ITEMS});
    fixture_read(out, results, count * sizeof *results);
    assert_cl(clReleaseMemObject(out));
    assert_cl(clReleaseKernel(kernel));
    assert_cl(clReleaseProgram(program));
}

static void runs_what_clang_emits_as_from_source(void **state G_GNUC_UNUSED) {
    enum { COUNT = 4 * WORK_ITEMS };
    float expected[COUNT], actual[COUNT];
    run_clang_case(
        fixture_program("#include \"" TEST_SOURCE_DIR "/cases/clang.cl\"", "-cl-std=CL3.0"),
        expected, COUNT);
    assert_true(expected[COUNT - 1] > 1);
    for (const char *level = "02"; *level; level++) {
        g_autofree char *path = g_strdup_printf(BUILD_DIR "/tests/spirv/clang-O%c.spv", *level);
        char *bytes;
        gsize size;
        assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        g_autoptr(GBytes) module = g_bytes_new_take(bytes, size);
        cl_program program = program_from_module(module);
        build(program, NULL);
        run_clang_case(program, actual, COUNT);
        assert_memory_equal(actual, expected, sizeof actual);
    }
}

#define CASE_FILE(name)                                             \
    {                                                               \
        #name, holds_checks_of_file, NULL, NULL, (char[]) { #name } \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE_FILE(arithmetic),
        CASE_FILE(composites),
        CASE_FILE(extended),
        CASE_FILE(flow),
        CASE_FILE(groups),
        cmocka_unit_test(specialises_constants),
        cmocka_unit_test(uses_images),
        cmocka_unit_test(describes_and_passes_arguments),
        cmocka_unit_test(needs_uniform_groups_only_when_asked),
        cmocka_unit_test(links_with_source),
        cmocka_unit_test(refuses_invalid_modules),
        cmocka_unit_test(refuses_damaged_modules),
        cmocka_unit_test(survives_random_damage),
        cmocka_unit_test(runs_what_clang_emits_as_from_source),
    };
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}
